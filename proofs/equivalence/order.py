"""The reference: the order of steps."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import product
from types import SimpleNamespace
from typing import Any, Final, NamedTuple, get_args

from crew import engine
from crew.constraints import Check, SetUp
from crew.constraints.agenda import Agenda, agenda_after, agenda_of, open_steps, step_is_open
from crew.constraints.rules import as_written, provided
from crew.constraints.sets import some
from crew.constraints.state import Task as SomeTask
from crew.constraints.verdict import still_open
from crew.engine import answers, assignment, attempt, passing, radio, roles, tricks
from crew.engine.state import OPEN, Step, Verdict
from crew.logic import Term, Var, all_of, and_, any_of, exactly, implies, not_
from crew.model import moves
from crew.model.cards import DECK
from crew.model.errors import IllegalMove
from crew.model.mission import Assignment, Mission, Role, TaskRules
from crew.model.moves import Move
from crew.model.record import Start
from crew.model.table import Table
from crew.model.tasks import Task
from proofs.equivalence.agreement import Agreement
from proofs.equivalence.positions import (
    STEP_AFTER,
    any_of_these,
    made,
    reading_only,
    reference_state,
    so_many,
    the_one,
)
from proofs.evaluator.operations import contains, way_by_way
from proofs.evaluator.values import Raised, Unread, Value, collection, fields_of, if_then
from proofs.theorem import Cases, theorem

_MOST_ROLES: Final = 2
_MOST_TASKS: Final = 3
_CARD, _OTHER = DECK[:2]

_MOVES: Final[dict[Step, tuple[Move, ...]]] = {
    Step.MOVE_TOKENS: (moves.Swap(_CARD, _OTHER), moves.Shift(_CARD, _OTHER)),
    Step.ROLES: (moves.Answer(0, "yes"), moves.Appoint(0, "role", 0)),
    Step.BIDS: (moves.Bid(0, 0),),
    Step.ASSIGN: (moves.Answer(0, "yes"), moves.Take(0, _CARD), moves.Assign(0, _CARD, 0)),
    Step.HAND_OVER: (moves.HandOver(0, _CARD, 1),),
    Step.DISTRESS: tuple(map(moves.Distress, moves.DIRECTIONS)),
    Step.PASS: (moves.Pass(0, _CARD),),
    Step.TRICKS: (moves.Radio(0, _CARD, None),),
    Step.EXCHANGE: (moves.Draw(0, _CARD),),
}
"""A move of each kind. What a kind's own rule says of it is left to the other theorems."""
_EVERY_KIND: Final = (
    *dict.fromkeys(m for some in _MOVES.values() for m in some),
    moves.Play(_CARD),
)


class _Shape(NamedTuple):
    """All that the order of the set-up depends on."""

    assign: Any
    move_tokens: Any
    hand_over: bool
    answers: bool
    bids: bool
    roles: int
    tasks: int
    owners_given: bool


class _Stage(NamedTuple):
    """How far an attempt has got in the reference."""

    step: Step
    open_roles: int
    bids_made: int
    free_tasks: int


def _shapes() -> Iterator[_Shape]:
    """Tokens are moved only before a draft, and a mission without tasks has no rules for them."""
    ways: list[tuple[str, str | None]] = [(way, None) for way in get_args(Assignment)]
    ways += [("draft", "swap"), ("draft", "shift")]
    flags = False, True
    for answering, bids, count in product(flags, flags, range(_MOST_ROLES + 1)):
        yield _Shape("draft", None, False, answering, bids, count, 0, False)
        for way, hand_over, tasks, given in product(ways, flags, range(1, _MOST_TASKS + 1), flags):
            yield _Shape(*way, hand_over, answering, bids, count, tasks, given)


def _agenda(table: Table, shape: _Shape, exchange_after: int | None = None) -> Agenda:
    mission = Mission(
        answers=("yes",) * shape.answers,
        bids="own" if shape.bids else None,
        roles=tuple(Role(str(n), "crew-picks") for n in range(shape.roles)),
        tasks=TaskRules(
            assign=shape.assign, move_tokens=shape.move_tokens, hand_over=shape.hand_over
        ),
        exchange_after=exchange_after,
    )
    tasks = (SomeTask({}, (), {}),) * shape.tasks
    return agenda_of(
        SetUp(replace(table, mission=mission), (), (), tasks, {}, ()), shape.owners_given
    )


def _stages(table: Table) -> Iterator[tuple[_Shape | None, _Stage, Agenda]]:
    """Every stage that moves can reach, with the constraints' agenda there.

    A move changes the stage as its own theorem proves. From the distress signal on, the shape is
    left open. Under a faulty rule moves could go on for ever, so only the starts are tried.
    """
    allowed = cache(lambda agenda: [m for m in _EVERY_KIND if step_is_open(agenda, m)])
    for shape in _shapes():
        free = 0 if shape.owners_given or shape.assign == "random" else shape.tasks
        waiting = [(_Stage(Step.MOVE_TOKENS, shape.roles, 0, free), _agenda(table, shape))]
        seen = set(waiting)
        while waiting:
            stage, agenda = waiting.pop()
            yield shape, stage, agenda
            for move in allowed(open_steps(agenda)) if as_written() else ():
                ends_step = not isinstance(move, moves.Answer)
                then = _after(shape, stage, move), agenda_after(agenda, move, ends_step)
                if then[0].step < Step.PASS and then not in seen:
                    seen.add(then)
                    waiting.append(then)
    for exchange_after in None, *range(1, table.tricks):
        agenda = agenda_after(
            _agenda(table, next(_shapes()), exchange_after), moves.Distress("left"), True
        )
        yield None, _Stage(Step.PASS, 0, 0, 0), agenda
        agenda = agenda_after(agenda, moves.Pass(0, _CARD), True)
        for trick in range(1, table.tricks + 1):
            yield None, _Stage(Step.TRICKS, 0, 0, 0), agenda
            agenda = agenda_after(agenda, moves.Play(_CARD), True)
            if trick == exchange_after:
                yield None, _Stage(Step.EXCHANGE, 0, 0, 0), agenda
                agenda = agenda_after(agenda, moves.Draw(0, _CARD), True)


def _after(shape: _Shape, stage: _Stage, move: Move) -> _Stage:
    if isinstance(move, moves.Answer):
        return stage._replace(step=Step.ROLES if stage.open_roles else Step.ASSIGN)
    given_out = stage.free_tasks if shape.assign == "decision" else 1
    return _Stage(
        STEP_AFTER[type(move)],
        stage.open_roles - isinstance(move, moves.Appoint),
        stage.bids_made + isinstance(move, moves.Bid),
        stage.free_tasks - given_out * isinstance(move, moves.Take | moves.Assign),
    )


def _any_stage(table: Table) -> tuple[Value, dict[str, dict[Any, Term]], list[Term]]:
    """The reference's state, with a variable for each value of a shape's or a stage's fields."""
    options = {name: {getattr(s, name): None for s in _shapes()} for name in _Shape._fields}
    counts = {"open_roles": _MOST_ROLES, "bids_made": table.seats, "free_tasks": _MOST_TASKS}
    every: dict[str, Any] = {
        **options,
        "step": Step,
        **{n: range(most + 1) for n, most in counts.items()},
    }
    has, given = {}, []
    for name, values in every.items():
        has[name], just_one = any_of_these(name, values)
        given.append(just_one)
    is_set = SimpleNamespace(**{name: the_one(terms) for name, terms in has.items()})

    def some_of(name: str, size: int, within: list[Term]) -> list[Term]:
        chosen = [
            and_(there, own) for there, own in zip(within, some(name, size=size), strict=True)
        ]
        given.extend(implies(term, exactly(chosen, number)) for number, term in has[name].items())
        return chosen

    to_pick = some_of("roles", _MOST_ROLES, [True] * _MOST_ROLES)
    drawn = some_of("tasks", _MOST_TASKS, [True] * _MOST_TASKS)
    still_open, free = (
        some_of("open_roles", _MOST_ROLES, to_pick),
        some_of("free_tasks", _MOST_TASKS, drawn),
    )
    a_given_one = Var("a_role_is_given")
    picked = [
        (there, Role(str(n), "crew-picks")) for n, there in enumerate([*to_pick, a_given_one])
    ]
    filled = [*map(and_, to_pick, map(not_, still_open)), a_given_one]
    table = reading_only(
        table,
        answers=collection(tuple, [(is_set.answers, "yes")]),
        bids=if_then(is_set.bids, "own", None),
        roles=collection(tuple, picked),
        tasks=SimpleNamespace(
            assign=is_set.assign, move_tokens=is_set.move_tokens, hand_over=is_set.hand_over
        ),
    )

    def tasks(unowned: list[Term]) -> Value:
        each = (made(Task, owner=if_then(is_free, None, 0)) for is_free in unowned)
        return collection(tuple, zip(drawn, each, strict=True))

    seats = [(is_filled, (str(n), 0)) for n, is_filled in enumerate(filled)]
    start = made(
        Start,
        roles=collection(tuple, seats[-1:]),
        tasks=tasks([not_(is_set.owners_given)] * _MOST_TASKS),
    )
    position = reference_state(
        table,
        start=start,
        step=is_set.step,
        roles=collection(tuple, seats),
        tasks=tasks(free),
        bids=so_many(tuple(has["bids_made"].values()), [Unread()] * table.seats),
        hands=(Unread(),),
        trick=(),
        verdict=if_then(
            Var("decided"),
            made(Verdict, if_then(Var("won"), "won", "lost"), 1, None, "", None),
            OPEN,
        ),
    )
    return position, has, given


@theorem("setup.order", "verdict.final")
def the_reference_keeps_the_same_order(table: Table) -> Cases:
    """At every stage of an attempt, the reference and the constraints are open to the same kinds of
    move, and to none after the verdict.

    It is proved for every way of setting up, with up to two roles to pick and three tasks.
    """
    position, has, given = _any_stage(table)
    term = cache(lambda part: all_of(has[name][value] for name, value in part._asdict().items()))
    by_open_steps: dict[Agenda, list[Term]] = defaultdict(list)
    for shape, stage, agenda in _stages(table):
        there = and_(term(shape), term(stage)) if shape else has["step"][stage.step]
        by_open_steps[open_steps(agenda)].append(there)
    at = {steps: any_of(stages) for steps, stages in by_open_steps.items()}

    def only_where(way: str) -> Any:
        refusal = Raised(IllegalMove("setup.order", f"this mission has no {way}."))
        return lambda state, _: if_then(has["move_tokens"][way], state, refusal)

    rules = [tricks.play, radio.send, answers.answer, roles.appoint, roles.bid, passing.pass_card]
    rules += [assignment._take, assignment._decide, assignment._distribute, assignment.hand_over]
    both = Agreement(
        {
            **dict.fromkeys([*rules, passing.draw_card], lambda state, *_: state),
            assignment.swap: only_where("swap"),
            assignment.shift: only_where("shift"),
            attempt._worth_trying: lambda _, step: way_by_way(_MOVES.__getitem__)(step),
            tricks.next_player: lambda _: 0,
            tricks.playable: lambda *_: frozenset([_CARD]),
        }
    )
    listed = both.result(engine.legal_moves, position)
    for move in _EVERY_KIND:
        checks = [
            c
            for steps, there in at.items()
            for c in provided(there, [step_is_open.check(steps, move)])
        ]
        after = {"step": fields_of(position)["step"]}
        after = {"distress": move.direction} if isinstance(move, moves.Distress) else after
        legal = both.move(position, move, [*checks, still_open.check(Var("decided"))], after)
        both.same(f"Whether {move} is listed as legal", contains(listed, move), legal)
    for seat in -1, table.seats:
        no_seat = [Check("setup.order", False), still_open.check(Var("decided"))]
        both.move(position, moves.Radio(seat, _CARD, None), no_seat, {})
    yield both.case([*given, any_of(at.values())])
