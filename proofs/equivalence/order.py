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
from crew.constraints.sets import same, some
from crew.constraints.state import Task as SomeTask
from crew.constraints.verdict import still_open
from crew.engine import answers, assignment, attempt, bids, passing, radio, roles, tricks
from crew.engine.state import OPEN, Step, Verdict
from crew.logic import Term, Var, all_of, and_, any_of, exactly, iff, implies, not_
from crew.model import moves
from crew.model.cards import DECK
from crew.model.errors import IllegalMove
from crew.model.mission import Assignment, Mission, Role, RoleBid, TaskRules
from crew.model.moves import Move
from crew.model.record import Start
from crew.model.rulings import READINGS, Rulings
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
from proofs.faults import FAULTY_RULES
from proofs.theorem import Cases, theorem

_MOST_ROLES: Final = 2
_MOST_TASKS: Final = 3
_TIMINGS: Final = READINGS["hand-over-timing"]
_CARD, _OTHER = DECK[:2]
_PICKED: Final = tuple(Role(str(n), "crew-picks") for n in range(_MOST_ROLES + 1))
"""The last is one that a position may give."""
_DRAFTED: Final = Role("plain", "draft"), Role("barred", "draft-not-commander")
_ROLE_BIDS: Final = tuple(RoleBid(role.name, "open") for role in _DRAFTED)

_MOVES: Final[dict[Step, tuple[Move, ...]]] = {
    Step.MOVE_TOKENS: (moves.Swap(_CARD, _OTHER), moves.Shift(_CARD, _OTHER)),
    Step.ROLES: (moves.Answer(0, "yes"), moves.Appoint(0, "role", 0)),
    Step.DRAFT: (moves.Draft(0, None),),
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
    bids: Any
    """By every seat, for so many roles, or none."""
    roles: int
    drafts: bool
    tasks: int
    owners_given: bool


class _Stage(NamedTuple):
    """How far an attempt has got in the reference."""

    step: Step
    open_roles: int
    undrafted: bool
    bids_made: int
    free_tasks: int


class _Later(NamedTuple):
    """The same once the set-up has only its optional steps left, and what they depend on."""

    step: Step
    timing: str
    hand_over: bool
    owners_given: bool
    handed_over: bool = False
    in_a_trick: bool = False
    after_a_trick: bool = False


def _shapes() -> Iterator[_Shape]:
    """Tokens are moved only before a draft, and a mission without tasks has no rules for them."""
    ways: list[tuple[str, str | None]] = [(way, None) for way in get_args(Assignment)]
    ways += [("draft", "swap"), ("draft", "shift")]
    flags = False, True
    counts = range(_MOST_ROLES + 1)
    for answering, bidding, to_pick, drafts in product(flags, ["own", *counts], counts, flags):
        before_tasks = answering, bidding, to_pick, drafts
        yield _Shape("draft", None, False, *before_tasks, 0, False)
        for way, hand_over, tasks, given in product(ways, flags, range(1, _MOST_TASKS + 1), flags):
            yield _Shape(*way, hand_over, *before_tasks, tasks, given)


def _agenda(table: Table, shape: _Shape, exchange_after: int | None = None) -> Agenda:
    mission = Mission(
        answers=("yes",) * shape.answers,
        bids="own" if shape.bids == "own" else None,
        role_bids=() if shape.bids == "own" else _ROLE_BIDS[: shape.bids],
        roles=(*_PICKED[: shape.roles], *_DRAFTED),
        tasks=TaskRules(
            assign=shape.assign, move_tokens=shape.move_tokens, hand_over=shape.hand_over
        ),
        exchange_after=exchange_after,
    )
    tasks = (SomeTask({}, (), {}),) * shape.tasks
    given = {role.name: (True,) for role in _DRAFTED[shape.drafts :]}
    setup = SetUp(replace(table, mission=mission), (), (), tasks, given, ())
    return agenda_of(setup, shape.owners_given)


def _stages_of_the_set_up(table: Table) -> dict[tuple[_Stage, Agenda], list[_Shape]]:
    """Each stage that moves can reach with the steps that are open there, and in which shapes.

    Under a faulty rule moves could go on for ever, so only the starts are tried.
    """
    allowed = cache(lambda steps: [m for m in _EVERY_KIND if step_is_open(steps, m)])

    @cache
    def reached(stage: _Stage, agenda: Agenda, at_once: bool) -> list[tuple[_Stage, Agenda]]:
        found = [(stage, steps := open_steps(agenda))]
        for move in allowed(steps) if as_written() else ():
            for then, ends_step in _after(stage, move, at_once):
                later = then, agenda_after(table.rulings, agenda, move, ends_step)
                if then.step < Step.PASS and later != (stage, agenda):
                    found += reached(*later, at_once)
        return list(dict.fromkeys(found))

    shapes = defaultdict(list)
    for shape in _shapes():
        free = 0 if shape.owners_given or shape.assign == "random" else shape.tasks
        first = _Stage(Step.MOVE_TOKENS, shape.roles, shape.drafts, 0, free)
        for each in reached(first, _agenda(table, shape), shape.assign == "decision"):
            shapes[each].append(shape)
    return shapes


def _later_stages(table: Table) -> Iterator[tuple[_Later, Agenda]]:
    """Each stage from the distress signal or the first move of the tricks on, with its agenda.

    Of the shape, only whether there is a hand-over still matters.
    """
    flags, exchanges = (False, True), (None, *range(1, table.tricks))
    for timing, allowed, given, exchange_after in product(_TIMINGS, flags, flags, exchanges):
        rulings = Rulings().updated({"hand-over-timing": timing})
        shape = _Shape("random", None, allowed, False, 0, 0, False, 1, given)
        first = _Later(Step.HAND_OVER, timing, allowed, given)
        seen = [(first, 0, _agenda(table, shape, exchange_after))]
        for stage, finished, agenda in seen:
            if stage.step >= Step.PASS:
                yield stage, agenda
            for move in (m for m in _EVERY_KIND if step_is_open.written(agenda, m)):
                for then, ends_step in _later(stage, move, finished + 1 == exchange_after):
                    tricks = finished + (ends_step and isinstance(move, moves.Play))
                    after = then, tricks, agenda_after(rulings, agenda, move, ends_step)
                    seen += [after] * (tricks < table.tricks and after not in seen)


def _later(stage: _Later, move: Move, exchanges: bool) -> list[tuple[_Later, bool]]:
    """Like `_after`. The trick that is under way may be the one that an exchange follows."""
    then = stage._replace(step=STEP_AFTER[type(move)])
    match move:
        case moves.HandOver():
            return [(stage._replace(step=max(stage.step, then.step), handed_over=True), True)]
        case moves.Play():
            step = Step.EXCHANGE if exchanges else Step.TRICKS
            over = stage._replace(step=step, in_a_trick=False, after_a_trick=True)
            return [(then._replace(in_a_trick=True), False), (over, True)]
        case moves.Pass() | moves.Draw():
            return [(then, False), (stage._replace(step=Step.TRICKS), True)]
    return [(then, isinstance(move, moves.Distress))]


def _after(stage: _Stage, move: Move, at_once: bool) -> list[tuple[_Stage, bool]]:
    """The stages that a move can lead to, as its own theorem proves, and if it ends its step."""
    if isinstance(move, moves.Answer):
        return [(stage._replace(step=Step.ROLES if stage.open_roles else Step.ASSIGN), False)]
    given_out = stage.free_tasks if at_once else 1
    then = _Stage(
        STEP_AFTER[type(move)],
        stage.open_roles - isinstance(move, moves.Appoint),
        stage.undrafted,
        stage.bids_made + isinstance(move, moves.Bid),
        stage.free_tasks - given_out * isinstance(move, moves.Take | moves.Assign),
    )
    if isinstance(move, moves.Draft):
        return [(then, False), (then._replace(undrafted=False), True)]
    return [(then, True)]


def _any_stage(table: Table) -> tuple[Value, dict[str, dict[Any, Term]], list[Term]]:
    """The reference's state, with a variable for each value of a shape's or a stage's fields."""
    options = dict(
        zip(_Shape._fields, map(dict.fromkeys, zip(*_shapes(), strict=True)), strict=True)
    )
    counts = {"open_roles": _MOST_ROLES, "bids_made": table.seats, "free_tasks": _MOST_TASKS}
    every: dict[str, Any] = {
        **options,
        "step": Step,
        "timing": _TIMINGS,
        **dict.fromkeys(["undrafted", "handed_over", "in_a_trick", "after_a_trick"], (False, True)),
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
    drafted, given_too, undrafted = (
        some(n, size=len(_DRAFTED)) for n in ("drafted", "given", "free")
    )
    given.append(iff(has["undrafted"][True], same(drafted, undrafted)))
    in_the_mission = zip([*to_pick, a_given_one, *drafted], [*_PICKED, *_DRAFTED], strict=True)
    filled = [*map(and_, to_pick, map(not_, still_open)), a_given_one]
    table = reading_only(
        table,
        answers=collection(tuple, [(is_set.answers, "yes")]),
        hand_over_timing=is_set.timing,
        bids=if_then(has["bids"]["own"], "own", None),
        role_bids=so_many(tuple(has["bids"][n] for n in range(_MOST_ROLES + 1)), _ROLE_BIDS),
        roles=collection(tuple, in_the_mission),
        tasks=SimpleNamespace(
            assign=is_set.assign, move_tokens=is_set.move_tokens, hand_over=is_set.hand_over
        ),
    )

    def tasks(unowned: list[Term]) -> Value:
        each = (made(Task, owner=if_then(is_free, None, 0)) for is_free in unowned)
        return collection(tuple, zip(drawn, each, strict=True))

    seats = [(is_filled, (str(n), 0)) for n, is_filled in enumerate(filled)]
    taken = [(not_(is_free), (r.name, 0)) for is_free, r in zip(undrafted, _DRAFTED, strict=True)]
    taken_before = [(and_(g, h), role) for g, (h, role) in zip(given_too, taken, strict=True)]
    start = made(
        Start,
        roles=collection(tuple, [seats[-1], *taken_before]),
        tasks=tasks([not_(is_set.owners_given)] * _MOST_TASKS),
    )
    position = reference_state(
        table,
        start=start,
        step=is_set.step,
        roles=collection(tuple, [*seats, *taken]),
        tasks=tasks(free),
        bids=so_many(tuple(has["bids_made"].values()), [Unread()] * table.seats),
        hands=(Unread(),),
        handed_over=is_set.handed_over,
        trick=collection(tuple, [(has["in_a_trick"][True], Unread())]),
        tricks=collection(tuple, [(has["after_a_trick"][True], Unread())]),
        verdict=if_then(
            Var("decided"),
            made(Verdict, if_then(Var("won"), "won", "lost"), 1, None, "", None),
            OPEN,
        ),
    )
    return position, has, given


@theorem(
    "setup.order",
    "verdict.final",
    faulty={
        name: FAULTY_RULES[name] for name in ("hand-over-is-never-late", "hand-over-is-always-late")
    },
)
def the_reference_keeps_the_same_order(table: Table) -> Cases:
    """At every stage of an attempt, the reference and the constraints are open to the same kinds of
    move, and to none after the verdict.

    It is proved for every way of setting up, with up to two roles to pick, two to draft, two bids
    for roles and three tasks, and for both readings of `hand-over-timing`.
    """
    position, has, given = _any_stage(table)
    term = cache(lambda part: all_of(has[name][value] for name, value in part._asdict().items()))
    by_open_steps: dict[Agenda, list[Term]] = defaultdict(list)
    for (stage, steps), shapes in _stages_of_the_set_up(table).items():
        by_open_steps[steps].append(and_(term(stage), any_of(map(term, shapes))))
    for later, steps in dict.fromkeys((s, open_steps(each)) for s, each in _later_stages(table)):
        by_open_steps[steps].append(term(later))
    at = {steps: any_of(stages) for steps, stages in by_open_steps.items()}

    def only_where(way: str) -> Any:
        refusal = Raised(IllegalMove("setup.order", f"this mission has no {way}."))
        return lambda state, _: if_then(has["move_tokens"][way], state, refusal)

    rules = [tricks.play, radio.send, answers.answer, roles.appoint, roles.draft, bids.bid]
    rules += [assignment._take, assignment._decide, assignment._distribute, assignment.hand_over]
    both = Agreement(
        {
            **dict.fromkeys(
                [*rules, passing.pass_card, passing.draw_card], lambda state, *_: state
            ),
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
