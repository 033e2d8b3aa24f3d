"""The reference: answers, and the roles that are picked or tied to a card."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations_with_replacement, product
from typing import get_args

from crew.constraints import SetUp, roles
from crew.constraints.deal import OPEN_DEAL, dealt
from crew.constraints.free import free_setup
from crew.constraints.jarvis import columns_are_dealt
from crew.constraints.rules import provided
from crew.engine import passing
from crew.engine.state import Said, Step
from crew.logic import Term, Var, all_of, and_, any_of, not_, or_
from crew.model.cards import DECK
from crew.model.mission import LeftOf, Mission, Picker, RadioRules, Role, TaskRules
from crew.model.moves import Answer, Appoint, Pass
from crew.model.record import Start
from crew.model.table import Table
from proofs.equivalence.agreement import WITHOUT_ANSWERS, Agreement, in_step
from proofs.equivalence.invariant import each_card_is_in_one_hand, is_sound
from proofs.equivalence.positions import (
    any_of_these,
    any_seat,
    cards_of,
    changed,
    ending_with,
    made,
    reading_only,
    reference_state,
    roles_of,
    tasks_of,
    the_one,
)
from proofs.evaluator.operations import equal
from proofs.evaluator.values import collection, count, fields_of
from proofs.tables import CREWS, FIVE, FOUR, JARVIS, THREE, under_each
from proofs.theorem import Cases, theorem

_PICKERS: Sequence[Picker] = get_args(Picker)
_UNDRAFTED = Role("undrafted", "draft-not-commander")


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

    It is proved for one to three open roles of every mix of kinds, with no seat taken or up to
    two. Beside them are a role that follows a card, and two drafted roles, of which one has a seat.
    With JARVIS, any open role may be the silent one.
    """
    for size, filled in sorted(
        {(n, min(most, table.seats - n)) for n in (1, 2, 3) for most in (0, 2)}
    ):
        both, given = Agreement({**in_step(Step.ROLES), **WITHOUT_ANSWERS}), list[Term]()
        for kinds in combinations_with_replacement(_PICKERS, size):
            waiting = tuple(Role(f"open {place}", kind) for place, kind in enumerate(kinds))
            one_of_a_kind = list({role.filled_by: role.name for role in waiting}.values())
            for silent in [None, *one_of_a_kind * table.has_jarvis]:
                given = _appointments(both, table, waiting, filled, silent)
        yield both.case(given, f"{size} open, {filled} filled")


def _appointments(
    both: Agreement, table: Table, waiting: tuple[Role, ...], filled: int, silent: str | None
) -> list[Term]:
    others = (
        *(Role(f"filled {n}", "crew-picks") for n in range(filled)),
        Role("tied", LeftOf(DECK[0])),
        Role("drafted", "draft"),
    )
    whole = _setup(replace(table, mission=Mission(roles=others)))
    table = reading_only(
        table, "self_pick", roles=(*waiting, *others, _UNDRAFTED), radio=RadioRules(silent=silent)
    )
    setup = replace(whole, table=table)
    seat, picker, one_picker = any_seat("picker", table, None)
    member, named, one_member = any_seat("member", table, -1, table.seats)
    position = reference_state(table, roles_of(setup), jarvis=setup.jarvis)
    for name in [
        *(role.name for role in waiting),
        *["tied", _UNDRAFTED.name] * (len(waiting) == 1),
    ]:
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
    """A role that is picked, two that are drafted, and two that follow each card of the deck."""
    chosen = Role("picked", "crew-picks"), _UNDRAFTED, Role("drafted", "draft")
    ties = (LeftOf(card, places) for card in table.deck for places in (1, 0))
    return *chosen, *(Role(str(tie), tie) for tie in ties)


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
            yield Mission(
                title=" and ".join(kinds), answers=("good", "bad"), roles=(*asked, _UNDRAFTED)
            )
    for way in "decision", "distribution":
        yield Mission(title=way, roles=(_UNDRAFTED,), tasks=TaskRules(count=3, assign=way))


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
        seat, speaker, one_seat = any_seat("seat", table)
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
