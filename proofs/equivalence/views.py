"""The reference: what each seat may know."""

from collections.abc import Callable
from typing import Any, Final

from crew.engine import assignment, attempt, passing, radio, roles, steps
from crew.engine.state import Step
from crew.engine.view import SeenSeat, _acts_for, _seen_bids, _seen_seat, _seen_tasks, chooses, view
from crew.logic import Term, Var, all_of, and_, iff, implies, not_, or_
from crew.model import moves
from crew.model.cards import DECK, Card
from crew.model.table import Table
from proofs.equivalence.agreement import Agreement, alike
from proofs.equivalence.positions import changed, made
from proofs.equivalence.secrets import AMONG_TASKS, Position, Public, any_moves, any_option
from proofs.evaluator import Evaluator
from proofs.evaluator.operations import contains, equal, truth
from proofs.evaluator.values import (
    Unread,
    Value,
    collection,
    fields_of,
    items_of,
    kind_of,
    tuple_of,
)
from proofs.fault import miswritten
from proofs.tables import FIVE, FOUR, THREE
from proofs.theorem import Cases, theorem

_SEATS: Final = (THREE, FOUR, FIVE)
"""Three seats stand for JARVIS and the challenge as well: see `Public`."""
_VIEW_AND_RULES: Final = "{} in the view, {} by the rules"
_TWO_POSITIONS: Final = "{} in one position, {} in the other"


@theorem(
    "view.hands",
    "view.last-trick",
    at=_SEATS,
    faulty={
        "every-hand-lies-face-up": miswritten(
            _seen_seat, "seat == state.start", "seat != state.start", "Players' hands are shown."
        ),
        "a-passed-card-is-seen-too-soon": miswritten(
            view, "len(passed) ==", "len(passed) <=", "A card is seen before all have chosen."
        ),
        "the-first-trick-stays-on-view": miswritten(
            view, "tricks[-1]", "tricks[0]", "The first trick is shown, and not the latest."
        ),
        "everyone-chooses-for-jarvis": miswritten(
            _acts_for, " and seat == state.commander", "", "Both players get JARVIS's moves."
        ),
        "a-seat-joins-in-the-bid-for-itself": miswritten(
            chooses,
            "own and seat ==",
            "own and -1 ==",
            "The crew's bid is offered to every player.",
        ),
    },
)
def a_view_shows_just_the_cards_that_its_seat_may_know(table: Table) -> Cases:
    """A view shows its seat's own cards, what lies face up and the latest trick, and nothing else
    of any hand, column, pass, draw or earlier trick.

    Each field equals what the rules let the seat know, so positions that agree on that have equal
    views. That takes in how many cards and tricks each seat has, and the cards that this seat gave
    and, once all have moved, got. Of one legal move of each kind, it offers those that the seat has
    a say in. Bids, tasks, the turn and which moves are legal are left to the next four theorems.
    Roles, answers and the verdict with its reason count as public, and are shown as they stand.

    All five theorems hold under every ruling, for missions with up to ten tasks, two roles, two
    bids for roles and three words to answer with, and for two rounds of a draft. Three seats
    include JARVIS in any seat, and the challenge. They take for granted that no card is in two
    hands, that JARVIS is not the commander, that the steps before the present one are complete,
    that a round of passes or draws ends with its last card, that a role tied to a card is filled,
    that bids come after the roles, and that secret tasks get their owners in drawing order and
    have no token moves. Nothing else is assumed, so a counterexample need not be reachable.
    """
    public = Public(table)
    position, turn, tasks, bid = Position(public, "the"), Unread(), Unread(), Unread()
    legal = [(Var(f"legal({n})"), move) for n, move in enumerate(any_moves(table))]
    stand_ins: dict[Any, Callable[..., Value]] = {
        attempt.turn: lambda _: turn,
        attempt.legal_moves: lambda _: collection(tuple, legal),
        _seen_tasks: lambda _: tasks,
        str: lambda move: move,
    }
    both = Agreement(stand_ins, _VIEW_AND_RULES)
    both.show(**position.told("hands", "columns", "signals", "commander", "tricks"))
    seats = [position.known_of_seat(seat, bid) for seat in public.seats]
    for seat, known in enumerate(seats):
        for name, part in fields_of(both.result(_seen_seat, position.state, seat, bid)).items():
            both.same(f"Of seat {seat}, '{name}'", part, fields_of(known)[name])
    stand_ins[_seen_seat] = lambda state, seat, _: seats[seat] if state is position.state else None
    moved = "distress", "passes", "draws", "leader", "trick", "tricks"
    both.show(**position.told("hands", "commander", "roles", "bids", *moved))
    for seat in public.seats:
        known = position.known_to(seat) | {"seats": tuple_of(seats), "tasks": tasks, "turn": turn}
        known["legal_moves"] = public.offered(seat, legal)
        for name, part in fields_of(both.result(view, position.state, seat)).items():
            if name != "bids":
                both.same(f"For seat {seat}, '{name}'", part, known[name])
    both.possible(
        all_of([*public.has_passed, *public.has_drawn, *public.has_signalled, *public.finished]),
        all_of(there for there, _ in public.tops),
    )
    yield both.case(public.given)


@theorem(
    "view.bid",
    at=_SEATS,
    faulty={
        "a-secret-bid-is-shown": miswritten(
            _seen_bids, 'way != "secret"', 'way != "hidden"', "Everyone sees a secret bid."
        ),
        "the-crews-bid-is-hidden": miswritten(
            _seen_bids, 'way != "secret"', 'way == "open"', "The others forget their own bid."
        ),
        "a-secret-bid-lies-at-its-seat": miswritten(
            view,
            "_by_seat(state, seen_bids)",
            "_by_seat(state, tuple(bids.bids_of(state).items()))",
            "A secret bid is left out of the list, but shown with its seat.",
        ),
    },
)
def a_view_shows_just_the_bids_that_its_seat_may_know(table: Table) -> Cases:
    """A view shows every open bid, and a secret one only to its own seat or, for JARVIS's, to the
    commander. Beside each seat it shows the last of these that binds it.

    No other part of a view depends on a secret bid, though a verdict may. The limits are those of
    the theorem about a view's cards.
    """
    public = Public(table)
    position = Position(public, "the")
    left_out = dict.fromkeys([attempt.turn, attempt.legal_moves, _seen_tasks], lambda _: ())
    only_the_bid = {_seen_seat: lambda state, seat, bid: made(SeenSeat, bid=bid)}
    both = Agreement({**left_out, **only_the_bid}, _VIEW_AND_RULES)
    both.show(**position.told("commander", "roles", "bids"))
    for seat in public.seats:
        seen = fields_of(both.result(view, position.state, seat))
        for_roles, for_seats = position.bids_known_to(seat)
        both.same(f"For seat {seat}, the bids for roles", seen["bids"], for_roles)
        for other, (_, its) in enumerate(items_of(seen["seats"])):
            both.same(
                f"For seat {seat}, seat {other}'s bid", fields_of(its)["bid"], for_seats[other]
            )
    there, last = public.role_bids[-1]
    both.possible(all_of([there, public.bids_made, equal(fields_of(last)["way"], "secret")]))
    yield both.case(public.given)


@theorem(
    "view.tasks",
    at=_SEATS,
    faulty={
        "one-task-too-many-is-revealed": miswritten(
            _seen_tasks, "place < revealed", "place <= revealed", "The next task is shown too."
        ),
        "a-task-is-revealed-before-the-roles": miswritten(
            _seen_tasks, "Step.ASSIGN in", "Step.TRICKS not in", "A distribution begins too soon."
        ),
    },
)
def a_view_shows_just_the_tasks_that_are_revealed(table: Table) -> Cases:
    """A view shows each task's owner, its token and whether it is done, and shows its card exactly
    when the task has been revealed.

    In a decision a task is revealed when it has an owner. In a distribution the next one is too,
    once roles and bids are settled. The earlier tricks are any at all, and nothing shows of them
    but which tasks are done. The limits are those of the theorem about a view's cards.
    """
    public = Public(table)
    position, both = Position(public, "the"), Agreement(sides=_VIEW_AND_RULES)
    both.show(**position.told("tasks", "step", "roles", "bids", "tricks"))
    both.show(earlier_tricks=collection(tuple, position.older))
    seen = items_of(both.result(_seen_tasks, position.state))
    both.same("Which tasks lie there", tuple_of(there for there, _ in seen), tuple_of(public.drawn))
    for n, ((there, task), known) in enumerate(zip(seen, position.known_of_tasks(), strict=False)):
        for name, part in fields_of(task).items():
            both.same(f"Of task {n + 1}, '{name}'", part, fields_of(known)[name], there)
    one_by_one = and_(public.revealed[1], not_(public.revealed[2]))
    both.possible(not_(public.revealed[0]), and_(one_by_one, public.free[1]))
    yield both.case(public.given)


def _two_positions(table: Table) -> tuple[Position, Position, Value, list[Term]]:
    """Two positions, any seat, and whose hands it sees. These and the revealed tasks are alike."""
    public = Public(table)
    one, other = Position(public, "one"), Position(public, "other")
    seat = any_option("seat", public.seats)
    sees = [or_(equal(seat, each), equal(public.jarvis, each)) for each in public.seats]
    public.given += map(implies, sees, map(equal, one.hands, other.hands))
    public.given += map(implies, public.revealed, map(alike, one.task_cards, other.task_cards))
    return one, other, seat, sees


def _differ(one: Position, other: Position) -> Term:
    """An example in which secrets really differ."""
    hands = not_(all_of(map(equal, one.hands, other.hands)))
    return and_(hands, not_(equal(one.task_cards[1], other.task_cards[1])))


@theorem(
    at=_SEATS,
    faulty={
        "a-face-down-card-can-be-passed": miswritten(
            passing.pass_card,
            "state.hands[move.seat]",
            "jarvis.cards_of(state, move.seat)",
            "The commander can tell JARVIS's face-down cards by trying to pass them.",
        )
    },
)
def no_secret_decides_whether_a_seat_may_make_its_move(table: Table) -> Cases:
    """A move that a seat has a say in is legal in both of two positions or in neither, if they have
    the same cards in that seat's hand and face up.

    Other hands, face-down cards and tasks, secret bids, earlier tricks, and all cards that were
    passed, drawn or shown may differ. Also, while a task is face down only a distribution allows a
    move that names a task. A refusal's words are not compared. The functions that only make the
    next state, by giving out tasks, moving cards or following them with roles, are taken to refuse
    nothing. Playing a card is in the next theorem, and the limits are those of the theorem about a
    view's cards.
    """
    one, other, seat, _ = _two_positions(table)
    next_state = assignment._with_tasks, passing._all_at_once, roles.follow_cards
    public, going_on = one.public, dict.fromkeys(next_state, lambda state, *_: state)
    with_the_same_tasks = changed(other.state, tasks=fields_of(one.state)["tasks"])
    both = Agreement(going_on, _TWO_POSITIONS)
    for move in any_moves(table):
        if kind_of(move) not in (moves.Draw, moves.Play):
            # `may_name` leaves these kinds only positions whose tasks are all revealed.
            twin = with_the_same_tasks if kind_of(move) in AMONG_TASKS else other.state
            legal, also_legal = (both.result(attempt._is_legal, s, move) for s in (one.state, twin))
            both.show(
                **one.told(name="One position") | other.told(name="The other"), seat=seat, move=move
            )
            both.holds("this legal move names only revealed tasks", public.may_name(move), legal)
            its_own = public.has_a_say(seat, move)
            both.same("Whether the move is legal", legal, also_legal, its_own)
            both.possible(*[and_(its_own, legal)] * (kind_of(move) in (moves.Assign, moves.Radio)))
    both.possible(_differ(one, other))
    yield both.case(public.given)


@theorem(
    at=_SEATS,
    faulty={
        "the-leaders-cards-are-offered": miswritten(
            attempt.legal_cards,
            "tricks.next_player(state)",
            "state.leader",
            "Whoever is to play is offered the leader's cards.",
        )
    },
)
def no_secret_changes_the_moves_that_a_seat_is_offered(table: Table) -> Cases:
    """Two positions with the same cards in a seat's hand and face up have the same turn, and list
    the same legal moves for that seat in the same order.

    The same secrets may differ as in the theorem before, whose answer it takes for whether a move
    other than a card is legal. A card's true marks are any that depend on its hand alone, and a
    move's spelling, with the order of a swap's two cards, is left open. The limits are those of the
    theorem about a view's cards.
    """
    one, other, seat, sees = _two_positions(table)
    public, states = one.public, (one.state, other.state)
    tried: dict[Value, list[tuple[Term, Value]]] = {state: [] for state in states}

    def is_legal(state: Value, move: Value) -> Term:
        legal = Var(f"legal({states.index(state)}, {len(tried[state])})")
        tried[state].append((legal, move))
        public.given.append(implies(legal, public.may_name(move)))
        return legal

    def true_marks(hand: Value, card: Card, *_: Value) -> Value:
        whose = [*one.hands, *other.hands].index(hand)
        return collection(tuple, [(Var(f"true({whose}, {card}, {m})"), m) for m in moves.MARKS])

    open_steps = [Evaluator().call(steps.open_steps, state) for state in states]
    each_once = collection(list, [(contains(open_steps[0], step), step) for step in Step])
    stand_ins: dict[Any, Callable[..., Value]] = {
        attempt._is_legal: is_legal,
        radio.true_marks: true_marks,
        steps.open_steps: lambda _: each_once,
        moves.Swap: lambda *cards: made(moves.Swap, *cards, None),
    }
    both = Agreement(stand_ins, _TWO_POSITIONS)
    both.show(**one.told(name="One position") | other.told(name="The other"), seat=seat)
    for own in open_steps:
        both.holds("the same steps are open, in their order", equal(own, each_once))
    both.same("The turn", *(both.result(attempt.turn, state) for state in states))
    offers = [public.offered(seat, items_of(both.result(attempt.legal_moves, s))) for s in states]
    both.same("The moves on offer", *offers)
    for (legal, move), (also_legal, twin) in zip(*tried.values(), strict=True):
        if kind_of(move) is not moves.Draw:
            its_own = and_(public.has_a_say(seat, move), alike(move, twin))
            public.given.append(implies(its_own, iff(legal, also_legal)))
    for seen, *hands in zip(sees, one.hands, other.hands, strict=True):
        marks = (alike(*(true_marks(hand, card) for hand in hands)) for card in DECK)
        public.given.append(implies(seen, all_of(marks)))
    both.possible(and_(_differ(one, other), truth(offers[0])))
    yield both.case(public.given)
