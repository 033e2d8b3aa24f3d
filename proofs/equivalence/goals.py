"""The reference: goals, from one trick to the next."""

import operator
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count as from_zero
from itertools import product
from typing import Any, NamedTuple

from crew.constraints import Score, SetUp, obeyed, tallies, tasks, verdict
from crew.constraints.score import Counted, Standing
from crew.constraints.sets import Number, one_card, overlap, some, some_cards
from crew.engine import goals as reference
from crew.engine import tallies as counting
from crew.engine.state import Progress
from crew.logic import Term, Var, all_of, and_, exactly, implies, not_
from crew.model.goals import (
    AfterEveryTrick,
    AllBut,
    AllOf,
    AnyOf,
    AtTheEnd,
    PlainClaim,
    Rival,
    SeatBySeat,
    SeatNumber,
    Tally,
    UntilTasksDone,
    WonBy,
)
from crew.model.table import Table
from proofs.equivalence.agreement import Agreement
from proofs.equivalence.open_sets import open_sets, the_seats
from proofs.equivalence.positions import made, reference_state, tasks_of, the_set
from proofs.equivalence.standings import any_past, is_open, stands_alike
from proofs.evaluator.operations import binary, by_place, length, members
from proofs.evaluator.values import Value, choose, collection, count, fields_of, if_then, tuple_of
from proofs.fault import miswritten
from proofs.free import free_trick
from proofs.open_figures import any_tally, name_of
from proofs.open_goals import ANY_SEATS, setup_with, standing_in
from proofs.tables import THREE
from proofs.theorem import Case, Cases, theorem


@theorem(
    "verdict.won",
    faulty={
        "one-safe-part-makes-all-safe": miswritten(
            reference._all_of, '"open" in', '"safe" not in', "Open parts do not hold a goal up."
        ),
        "any-of-is-never-open": miswritten(
            reference._any_of, '"open" in standings', "False", "The last part decides a goal."
        ),
        "a-claim-lapses-too-soon": miswritten(
            reference._until_tasks_done, "if not", "if", "Only open tasks end a claim."
        ),
        "a-goal-has-no-past": miswritten(
            reference.after_trick, "state.goals)", "())", "A goal forgets how it stood."
        ),
    },
)
def the_reference_judges_goals_in_the_same_way(table: Table) -> Cases:
    """If tallies and comparisons agree, then after a trick every goal is lost, safe or open alike
    in the reference and in the constraints, and both carry the same on to the next trick.

    It is one step, from the start or from any standings that agree, for all of several claims, any
    of them, one for each of any seats, and one that lapses, each also inside one that lapses. A
    combination reads only how its parts stand, so each comparison in it has small figures of its
    own, which let it stand in any way. There are up to four parts of mixed kinds, or one for each
    trick. Any of no claims is not covered, nor is a longer list in a file. There are two tasks or
    none, and the trick loses no task: otherwise the verdict does not depend on the goals. That what
    was safe in the constraints stays so is taken from `a_combination_ends_as_it_was_judged`. A
    claim for each seat is proved for every crew. The others do not read the crew, and are proved
    for three.
    """
    for (name, claim), is_first in product(_goals(table), (False, True)):
        when = "the first trick" if is_first else "a later trick"
        setup = setup_with(table, claim, UntilTasksDone(claim), tasks=0 if name == "none" else 2)
        yield _one_more_trick(setup, is_first, name, f"{name}, {when}")


def _goals(table: Table) -> Iterator[tuple[str, PlainClaim]]:
    names, seats = from_zero(), range(table.seats)

    def one(*tests: WonBy) -> PlainClaim:
        return AtTheEnd(any_tally(next(names), *tests), 1, 1)

    def level() -> PlainClaim:
        return AfterEveryTrick(any_tally(next(names)), Rival(any_tally(next(names))))

    def each_seat(claim: Callable[[SeatNumber], PlainClaim], among: Any = ANY_SEATS) -> PlainClaim:
        return SeatBySeat(among, tuple(claim(SeatNumber(seat)) for seat in seats))

    if table == THREE:
        mixed = one(), level(), UntilTasksDone(AllOf((one(), level()))), AnyOf((one(), level()))
        for kind, word in (AllOf, "all"), (AnyOf, "any"):
            for parts in mixed, mixed[1:2], tuple(one() for _ in range(table.tricks)):
                yield f"{word} of {len(parts)}", kind(parts)
        yield "none", AllOf((AllOf(()), one(), level()))
        yield (
            "each seat and each other",
            each_seat(lambda s: each_seat(lambda _: level(), AllBut(s))),
        )
    yield "each seat's own", each_seat(lambda seat: one(WonBy(seat)))
    yield "each seat", each_seat(lambda _: UntilTasksDone(level()))


class _Past(NamedTuple):
    """How a claim stood before the trick, on both sides."""

    standing: Standing
    progress: Value


def _parts(claim: PlainClaim, setup: SetUp) -> list[tuple[Term, PlainClaim]]:
    """The claims that it combines, each with whether the reference keeps track of it."""
    match claim:
        case SeatBySeat(among, claims):
            return list(zip(tallies.seats_in(among, setup), claims, strict=True))
        case AllOf(claims) | AnyOf(claims):
            return [(True, part) for part in claims]
        case UntilTasksDone():
            return [(True, claim.claim)]
    return []


def _any_past(claim: PlainClaim, shape: Standing, setup: SetUp, name: str) -> _Past:
    """Once a claim that lapses is decided, its part need no longer agree."""

    def parts(name: str) -> tuple[tuple[Standing, ...], Value]:
        each = enumerate(zip(_parts(claim, setup), shape.parts, strict=True))
        pasts = [(kept, _any_past(c, own, setup, f"{name}.{n}")) for n, ((kept, c), own) in each]
        progress = collection(tuple, ((kept, past.progress) for kept, past in pasts))
        return tuple(past.standing for _, past in pasts), progress

    (standing, stood), (standings, progress) = any_past(shape, name), parts(name)
    if isinstance(claim, UntilTasksDone):
        progress = if_then(is_open(standing), progress, parts(f"{name} left")[1])
    return _Past(standing._replace(parts=standings), made(Progress, stood, progress))


def _added(tally: Tally, *_: object) -> Counted:
    return {1: Var(f"added({name_of(tally)})")}


def _room(tally: Tally) -> Number:
    return some("room", "shared" if tally.tests[1:] else name_of(tally), size=2)


def _one_more_trick(setup: SetUp, is_first: bool, goal: str, name: str) -> Case:
    table, trick = setup.table, free_trick(setup.table, 1)
    played = some_cards("played", among=table.deck)
    done = tuple(overlap(task.card, played) for task in setup.tasks)
    counted: dict[Tally, Counted] = {t: {0: Var(f"counted({name_of(t)})")} for t in table.tallies}
    before = Score(1, played, done, not is_first and all_of(done), counted, {})
    given = [and_(one_card(t.card), tasks.nobody_else_wins(t, trick)) for t in setup.tasks]
    with (
        standing_in(tallies, rooms=lambda tally, *_: [_room(tally)]),
        standing_in(verdict, added=_added),
    ):
        shapes = verdict.judge(setup, before, trick).score.goals
        pairs = [] if is_first else list(zip(table.claims, shapes, strict=True))
        pasts = {n: _any_past(claim, shapes[n], setup, n) for claim, n in pairs}
        before = replace(before, goals={n: past.standing for n, past in pasts.items()})
        score = verdict.judge(setup, before, trick).score

    def sizes(score: Score) -> Value:
        return tuple_of(count(each.values()) for each in score.tallies.values())

    both = Agreement(
        {
            **open_sets(setup),
            counting.counted: lambda _, tally, so_far: binary(
                operator.add, so_far, _added(tally)[1]
            ),
            counting.room: lambda _, tally: count(_room(tally)),
        }
    )
    stood = tuple_of(past.progress for past in pasts.values())
    position = reference_state(
        table, tasks_of(setup), gone=the_set(score.played), tallies=sizes(before), goals=stood
    )
    both.show(goals=f"{goal}, and the same until the tasks are done", position=position)
    both.show(seats=the_seats(setup.holder(ANY_SEATS.role)), tallies_afterwards=sizes(score))
    both.show(rooms=tuple_of(count(_room(tally)) for tally in table.tallies))
    then = both.result(reference.after_trick, position)
    progress = both.evaluator.attribute(then, "goals")
    both.same_state(then, {**fields_of(position), "tallies": sizes(score), "goals": progress})

    def compare(
        claim: PlainClaim, found: Value, was: Standing, now: Standing, name: str, when: Term
    ) -> None:
        """What was taken for granted of the past holds again."""
        stands_alike(both, name, both.evaluator.attribute(found, "standing"), now, when)
        if isinstance(claim, AfterEveryTrick | UntilTasksDone):
            given.append(implies(and_(when, was.safe), now.safe))
        if isinstance(claim, UntilTasksDone):
            given.append(implies(and_(when, before.tasks_over), not_(is_open(was))))
            both.holds(f"{name} is decided", not_(is_open(now)), and_(when, score.tasks_over))
            when = and_(when, is_open(was))
        parts, kept = _parts(claim, setup), [kept for kept, _ in _parts(claim, setup)]
        listed = both.evaluator.attribute(found, "parts")
        both.same(f"The number of parts of {name}", length(listed), count(kept), when)
        in_turn = by_place(members(listed))
        for n, (is_kept, part) in enumerate(parts):
            own = choose((exactly(kept[:n], place), p) for place, (_, p) in enumerate(in_turn))
            earlier = was.parts[n] if was.parts else Standing()
            compare(part, own, earlier, now.parts[n], f"{name}.{n}", and_(when, is_kept))

    both.same("The number of goals", length(progress), len(score.goals))
    for claim, (_, found), n in zip(table.claims, members(progress), score.goals, strict=False):
        now = score.goals[n]
        compare(claim, found, before.goals.get(n, Standing()), now, f"goal {n}", True)
        both.possible(now.safe, not_(obeyed(now.checks)))
    both.possible(is_open(score.goals["0"]))
    return both.case(given, name)
