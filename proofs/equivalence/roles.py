"""The reference: answers, roles and bids."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations_with_replacement, product
from typing import get_args

from crew.constraints import SetUp, roles
from crew.constraints import bids as bidding
from crew.constraints.deal import OPEN_DEAL, dealt
from crew.constraints.free import free_setup
from crew.constraints.jarvis import columns_are_dealt
from crew.constraints.rules import provided
from crew.constraints.sets import Choice, some
from crew.engine import bids as reference_bids
from crew.engine import passing
from crew.engine.state import Said, Step
from crew.logic import Term, Var, all_of, and_, any_of, exactly, iff, not_, or_
from crew.model.cards import DECK
from crew.model.mission import Bidding, LeftOf, Mission, Picker, RadioRules, Role, TaskRules
from crew.model.moves import Answer, Appoint, Bid, Pass
from crew.model.record import Start
from crew.model.table import Table
from proofs.counting import in_steps
from proofs.equivalence.agreement import WITHOUT_ANSWERS, Agreement, in_step
from proofs.equivalence.invariant import each_card_is_in_one_hand, is_sound
from proofs.equivalence.positions import (
    any_of_these,
    cards_of,
    changed,
    ending_with,
    made,
    number_of,
    reading_only,
    reference_state,
    roles_of,
    so_many,
    tasks_of,
    the_one,
)
from proofs.evaluator.operations import equal, looked_up
from proofs.evaluator.values import Value, collection, count, fields_of
from proofs.tables import CREWS, FIVE, FOUR, JARVIS, THREE, playing, under_each
from proofs.theorem import Cases, theorem

_PICKERS: Sequence[Picker] = get_args(Picker)


def _any_seat(name: str, table: Table, *more: int | None) -> tuple[Value, Choice, Term]:
    taken, just_one = any_of_these(name, [*range(table.seats), *more])
    return the_one(taken), tuple(taken[seat] for seat in range(table.seats)), just_one


def _setup(table: Table) -> SetUp:
    return free_setup(table, jarvis=dealt(table, OPEN_DEAL).jarvis)


@theorem(
    "role.pick",
    "role.different",
    "jarvis.voice",
    at=under_each("self-pick", [JARVIS, THREE, FOUR, FIVE]),
)
def the_reference_fills_the_same_roles(table: Table) -> Cases:
    """The reference and the constraints let the same picker give an open role to the same seats.

    It is proved for one to three open roles of every mix of kinds, beside a role that follows a
    card, with no seat taken or up to two. With JARVIS, any open role may be the silent one.
    """
    for size, filled in sorted(
        {(n, min(most, table.seats - n)) for n in (1, 2, 3) for most in (0, 2)}
    ):
        both, given = Agreement({**in_step(Step.ROLES), **WITHOUT_ANSWERS}), list[Term]()
        for kinds in combinations_with_replacement(_PICKERS, size):
            waiting = tuple(Role(f"open {place}", kind) for place, kind in enumerate(kinds))
            one_of_a_kind = list({role.filled_by: role.name for role in waiting}.values())
            for silent in [None, *one_of_a_kind * (table.variant == "jarvis")]:
                given = _appointments(both, table, waiting, filled, silent)
        yield both.case(given, f"{size} open, {filled} filled")


def _appointments(
    both: Agreement, table: Table, waiting: tuple[Role, ...], filled: int, silent: str | None
) -> list[Term]:
    others = (
        *(Role(f"filled {n}", "crew-picks") for n in range(filled)),
        Role("tied", LeftOf(DECK[0])),
    )
    whole = _setup(replace(table, mission=Mission(roles=others)))
    table = reading_only(
        table, "self_pick", roles=(*waiting, *others), radio=RadioRules(silent=silent)
    )
    setup = replace(whole, table=table)
    seat, picker, one_picker = _any_seat("picker", table, None)
    member, named, one_member = _any_seat("member", table, -1, table.seats)
    position = reference_state(table, roles_of(setup), jarvis=setup.jarvis)
    for name in [*(role.name for role in waiting), "tied"]:
        checks = [
            *provided(any_of(picker), roles.appoint_checks(setup, name, picker, named)),
            *provided(not_(any_of(picker)), roles.appoint_checks(setup, name, None, named)),
        ]
        move, after = made(Appoint, seat, name, member), roles.after_appointing(setup, name, named)
        legal = both.move(position, move, checks, roles_of(after))
        both.holds("each role has one seat", is_sound(after), legal)
        both.is_listed(position, Step.ROLES, move, legal)
        both.has_the_turn(position, seat, name == waiting[0].name and legal)
    return [is_sound(setup), one_picker, one_member]


def every_kind_of_role(table: Table) -> tuple[Role, ...]:
    """A role that is picked, and one that follows each card of the deck."""
    return Role("picked", "crew-picks"), *(Role(f"left of {c}", LeftOf(c)) for c in table.deck)


@theorem("role.left-of", at=under_each("collector-fixed", CREWS))
def the_reference_moves_the_same_roles_after_a_distress(table: Table) -> Cases:
    """Once the cards of a distress signal have moved, the reference and the constraints have every
    role in the same seat, whichever card it follows, and whether or not a position gave it."""
    state = dealt(table, OPEN_DEAL)
    mission = Mission(roles=(*every_kind_of_role(table), Role("given", LeftOf(DECK[0]))))
    setup = replace(
        _setup(replace(table, mission=mission)),
        table=reading_only(table, "collector_fixed", roles=mission.roles),
        given_roles=frozenset(["given"]),
    )
    fixed = roles_of(replace(setup, roles={"given": setup.roles["given"]}))["roles"]
    position = reference_state(
        setup.table,
        roles_of(setup),
        start=made(Start, roles=fixed, jarvis=setup.jarvis),
        step=Step.PASS,
        passes=frozenset(Pass(seat, DECK[seat]) for seat in range(1, table.seats)),
        hands=(frozenset(DECK[:1]),) * table.seats,
        distress="left",
    )
    moved = changed(position, **cards_of(state))
    both = Agreement({passing._all_at_once: lambda *_: moved})
    both.show(position=moved)
    after = roles.setup_after_passes(setup, state.hands)
    then = both.result(passing.pass_card, position, Pass(0, DECK[0]))
    both.same_state(then, {**fields_of(moved), **roles_of(after)})
    both.holds("each role has one seat", is_sound(after))
    yield both.case([each_card_is_in_one_hand(state), columns_are_dealt(state), is_sound(setup)])


def _questions() -> Iterator[Mission]:
    for size in 1, 2:
        for kinds in combinations_with_replacement(_PICKERS, size):
            asked = tuple(Role(f"open {place}", kind) for place, kind in enumerate(kinds))
            yield Mission(title=" and ".join(kinds), answers=("good", "bad"), roles=asked)
    for way in "decision", "distribution":
        yield Mission(title=way, tasks=TaskRules(count=3, assign=way))


@theorem("setup.answer", "jarvis.voice")
def the_reference_takes_the_same_answers(table: Table) -> Cases:
    """Whenever a question is put, about roles or about a task, the reference and the constraints
    let the same seats answer with the same words."""
    for mission in _questions():
        setup = replace(_setup(replace(table, mission=mission)), roles={})
        narrow = reading_only(setup.table, "answers", "roles", "tasks.assign")
        owned = [any_of(task.owner) for task in setup.tasks]
        about, step = (count(owned), Step.ASSIGN) if owned else (None, Step.ROLES)
        question = roles.ABOUT_TASKS if owned else roles.about_roles(narrow)
        seat, speaker, one_seat = _any_seat("seat", table)
        words, one_word = any_of_these("says", ["yes", "no", "good", "bad", "other"])
        given = [is_sound(setup), one_seat, one_word, not owned or not_(all_of(owned))]

        earlier, answered = [], list[Term]([False] * table.seats)
        for who, nth in product(range(table.seats), range(2)):
            subject, one_subject = any_of_these(f"about({who}, {nth})", [None, *range(3)])
            spoke = Var(f"spoke({who}, {nth})")
            earlier.append((spoke, made(Said, who, about=the_one(subject))))
            answered[who] = or_(answered[who], and_(spoke, equal(the_one(subject), about)))
            given.append(one_subject)
        checks = [
            check
            for word, says in words.items()
            for check in provided(
                says, roles.answer_checks(setup, question, tuple(answered), speaker, word)
            )
        ]
        answers, start = collection(tuple, earlier), made(Start, roles=(), jarvis=setup.jarvis)
        position = reference_state(
            narrow, roles_of(setup), tasks_of(setup), start=start, answers=answers
        )
        after = {
            "step": step,
            "answers": ending_with(answers, made(Said, seat, the_one(words), about)),
        }
        both, move = Agreement(in_step(step)), made(Answer, seat, the_one(words))
        both.is_listed(position, step, move, both.move(position, move, checks, after))
        yield both.case(given, mission.title)


def same_bids(both: Agreement, position: Value, setup: SetUp) -> Term:
    """Each seat is bound to the same number on both sides, and the same seat bids next."""
    numbers = both.result(reference_bids.bids_for, position)
    bound = (
        and_(in_steps(steps), equal(looked_up(numbers, seat, 0), number_of(steps)))
        for seat, steps in enumerate(setup.bids)
    )
    bidder = both.result(reference_bids.next_bidder, position)
    return all_of(
        [*bound, *(iff(equal(bidder, seat), turn) for seat, turn in enumerate(setup.turn))]
    )


@theorem(
    "setup.bid", at=playing(*(Mission(title=f"{way} bids", bids=way) for way in get_args(Bidding)))
)
def the_reference_takes_the_same_bids(table: Table) -> Cases:
    """At any point of the bidding, the reference and the constraints let the same seat bid the same
    numbers, and bind the same seat to them."""
    setup = replace(_setup(table), table=reading_only(table, "bids"))
    made_so_far = some("bids_made", size=table.seats)
    earlier = [any_of_these(f"bid({n})", range(table.tricks + 1)) for n in range(table.seats - 1)]
    bids = so_many(made_so_far, [the_one(number) for number, _ in earlier])
    seat, bidder, one_seat = _any_seat("seat", table)
    number, one_number = any_of_these("bids", range(-1, table.tricks + 3))
    too_many = table.tricks + 1
    steps = [any_of(g for n, g in number.items() if n < 0 or n > step) for step in range(too_many)]

    position = reference_state(setup.table, commander=the_one(setup.commander), bids=bids)
    both, move = Agreement(in_step(Step.BIDS)), made(Bid, seat, the_one(number))
    after = {"bids": ending_with(bids, the_one(number))}
    legal = both.move(position, move, [bidding.bids_in_turn.check(setup, bidder, steps)], after)
    both.is_listed(position, Step.BIDS, move, legal)
    both.has_the_turn(position, seat, legal)
    then = changed(position, **after)
    both.holds(
        "the bids bind the same seats",
        same_bids(both, then, bidding.after_bid(setup, bidder, steps)),
        legal,
    )
    given = [
        is_sound(setup),
        exactly(made_so_far, 1),
        one_seat,
        one_number,
        *(one for _, one in earlier),
    ]
    yield both.case([*given, same_bids(both, position, setup)])
