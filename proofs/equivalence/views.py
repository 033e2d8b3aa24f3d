"""The reference: what each seat may know.

A position is what is public, and secrets. `_Public` and `_Position.known_to` say which is which.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from itertools import pairwise
from types import SimpleNamespace
from typing import Any, Final, cast, get_args

from crew.constraints.sets import some
from crew.engine import assignment, attempt, passing, radio, roles, steps
from crew.engine.state import Said, State, Step, Trick, Verdict
from crew.engine.view import SeenSeat, SeenTask, _seen_seat, _seen_tasks, chooses, view
from crew.logic import Term, Var, all_of, and_, any_of, at_most, iff, implies, none_of, not_, or_
from crew.model import moves
from crew.model.cards import DECK, Card, Seat
from crew.model.goals import COMMANDER
from crew.model.mission import Assignment, Bidding, LeftOf, Picker, Role, TokenMove
from crew.model.record import Column, Result, Start
from crew.model.rulings import READINGS
from crew.model.table import JARVIS_COLUMNS, Table
from crew.model.tasks import TOKENS, Task
from proofs.equivalence.agreement import Agreement, alike
from proofs.equivalence.positions import Parts, changed, made, reference_state, the_set
from proofs.evaluator import Evaluator
from proofs.evaluator.operations import contains, equal, length, looked_up, set_of, truth, union
from proofs.evaluator.values import (
    Either,
    Guarded,
    Unread,
    Value,
    cases_of,
    choose,
    collection,
    count,
    fields_of,
    if_then,
    items_of,
    kind_of,
    tuple_of,
    ways_of,
)
from proofs.fault import miswritten
from proofs.tables import CHALLENGE, FIVE, FOUR, MOST_TASKS, THREE
from proofs.theorem import Cases, theorem

_SEATS: Final = (THREE, FOUR, FIVE)
"""Three seats stand for JARVIS and the challenge as well: see `_Public`."""
_ROLES: Final = ("first", "second")
_WORDS: Final = ("yes", "no", "maybe")
_AMONG_TASKS: Final = (moves.Swap, moves.Shift, moves.Take, moves.HandOver)
_VIEW_AND_RULES: Final = "{} in the view, {} by the rules"
_TWO_POSITIONS: Final = "{} in one position, {} in the other"


def _any(name: str, options: Iterable[Any]) -> Value:
    """One of the options, found by halving. It needs no premise, so it is free until it is read."""

    def ways(guard: Term, rest: Sequence[Any], depth: int) -> Guarded:
        if len(rest) == 1:
            return [(guard, rest[0])]
        bit, half = Var(f"{name}({depth})"), len(rest) // 2
        lower = ways(and_(guard, not_(bit)), rest[:half], depth + 1)
        return [*lower, *ways(and_(guard, bit), rest[half:], depth + 1)]

    return Either(ways(True, list(options), 0))


def _any_trick(name: str, seats: range) -> Value:
    cards = tuple_of(_any(f"{name}_card_{place}", DECK) for place in seats)
    leader, winner = (_any(f"{name}_{part}", seats) for part in ("leader", "winner"))
    return made(Trick, leader, cards, winner, _any(f"{name}_won_with", DECK))


def _any_moves(table: Table) -> list[Value]:
    """Any move of each kind, by any seat and with any cards."""
    seat, other = (_any(name, range(table.seats)) for name in ("mover", "receiver"))
    card, second = (_any(name, DECK) for name in ("named", "also_named"))
    or_none = partial(if_then, Var("unnamed"), None)
    return [
        made(moves.Swap, card, second, None),
        made(moves.Shift, card, second, None),
        made(moves.Answer, seat, _any("word", _WORDS)),
        made(moves.Appoint, or_none(seat), _any("appointed", _ROLES), other),
        made(moves.Bid, seat, _any("bids", range(table.tricks + 1))),
        made(moves.Take, seat, card),
        made(moves.Assign, seat, or_none(card), other),
        made(moves.HandOver, seat, card, other),
        made(moves.Distress, _any("direction", moves.DIRECTIONS), None),
        made(moves.Pass, seat, card),
        made(moves.Radio, seat, card, _any("marked", [None, *moves.MARKS])),
        made(moves.Draw, seat, card),
        made(moves.Play, card, None),
    ]


class _Public:
    """What everyone knows: the mission, the rulings, and what has been done in the open.

    Of three seats any may be JARVIS's, and there may be only the challenge's number of tricks. The
    table has no deck to read and no card need be anywhere, so the challenge's deals are included.
    """

    def __init__(self, table: Table) -> None:
        self.given: list[Term] = []
        self.seats, is_three = range(table.seats), table.seats == THREE.seats
        self.jarvis = _any("jarvis", [None, *self.seats]) if is_three else None
        self.has_jarvis = not_(equal(self.jarvis, None))
        self.tricks = if_then(is_three and Var("challenge"), CHALLENGE.tricks, table.tricks)
        self.commander, self.leader = (_any(name, self.seats) for name in ("commander", "leader"))
        self.step, self.dead_zone = _any("step", Step), Var("dead_zone")
        self.assign = _any("assign", get_args(Assignment))
        self.in_secret = contains(("decision", "distribution"), self.assign)
        self.move_tokens = _any("move_tokens", [None, *get_args(TokenMove)])
        self.bidding = _any("bidding", [None, *get_args(Bidding)])
        self.bids = self._several("bid", table.seats, range(table.tricks + 1))
        self.distress = _any("distress", [None, *moves.DIRECTIONS])
        self.has_passed, self.has_drawn, self.has_signalled = (
            some(name, size=table.seats) for name in ("has_passed", "has_drawn", "has_signalled")
        )
        self.trick = self._several("on_the_table", table.seats - 1, DECK)
        played = cases_of(length(self.trick))
        self.to_play = choose((guard, self.left_of(self.leader, n)) for guard, n in played)
        self.tops = [
            (and_(self.has_jarvis, Var(f"covered({n})")), _any(f"face_up_{n}", DECK))
            for n in range(JARVIS_COLUMNS * is_three)
        ]
        self.finished = self._first_few("finished", table.tricks)
        self.last_trick = _any_trick("last", self.seats)
        self.drawn = self._first_few("task_drawn", MOST_TASKS)
        self.owners = [_any(f"owner_{n}", [None, *self.seats]) for n in range(MOST_TASKS)]
        self.tokens = [_any(f"token_{n}", [None, *TOKENS]) for n in range(MOST_TASKS)]
        self.free = [and_(d, equal(o, None)) for d, o in zip(self.drawn, self.owners, strict=True)]
        self.roles, self.filled = (some(name, size=len(_ROLES)) for name in ("role", "filled"))
        self.pickers = [_any(f"{r}_picker", [*get_args(Picker), made(LeftOf)]) for r in _ROLES]
        self.roles_filled = all_of(map(implies, self.roles, self.filled))
        self.bids_made = or_(equal(self.bidding, None), items_of(self.bids)[-1][0])
        self.revealed = list(map(self._is_revealed, range(MOST_TASKS)))
        self.table, self.parts = self._table(table.tricks), self._parts()
        self.given += self._invariants()

    def left_of(self, seat: Value, places: int = 1) -> Value:
        return choose((guard, (way + places) % len(self.seats)) for guard, way in ways_of(seat))

    def mover(self, move: Value) -> Value:
        return self.to_play if kind_of(move) is moves.Play else fields_of(move)["seat"]

    def has_a_say(self, seat: Value, mover: Value) -> Term:
        """A seat makes its own moves, a player those of the crew, and the commander JARVIS's."""
        for_all = and_(equal(mover, None), not_(equal(seat, self.jarvis)))
        for_jarvis = and_(equal(mover, self.jarvis), equal(seat, self.commander))
        return any_of([equal(mover, seat), for_all, for_jarvis])

    def offered(self, seat: Value, legal: Guarded) -> Value:
        """The moves in which a seat has a say. A draw is left to chance."""
        says = cache(partial(self.has_a_say, seat))
        chosen = [(guard, move) for guard, move in legal if kind_of(move) is not moves.Draw]
        return collection(tuple, [(and_(g, says(self.mover(m))), m) for g, m in chosen])

    def may_name(self, move: Value) -> Term:
        """While a task is face down, a move names a task only in a distribution."""
        if kind_of(move) is moves.Assign:
            return or_(equal(fields_of(move)["card"], None), not_(equal(self.assign, "decision")))
        return kind_of(move) not in _AMONG_TASKS or all_of(self.revealed)

    def _is_revealed(self, task: int) -> Term:
        """A secret task is revealed once it has an owner, or is the next in a distribution."""
        its_turn = [self.roles_filled, self.bids_made, none_of(self.free[:task])]
        is_next = and_(equal(self.assign, "distribution"), all_of(its_turn))
        return any_of([not_(self.in_secret), not_(self.free[task]), is_next])

    def _first_few(self, name: str, most: int) -> tuple[Term, ...]:
        there = some(name, size=most)
        self.given += [implies(later, earlier) for earlier, later in pairwise(there)]
        return there

    def _several(self, name: str, most: int, options: Iterable[Any]) -> Value:
        there = enumerate(self._first_few(name, most))
        return collection(tuple, [(term, _any(f"{name}_{n}", options)) for n, term in there])

    def _table(self, most_tricks: int) -> Table:
        each_role = map(partial(made, Role), _ROLES, self.pickers)
        mission = SimpleNamespace(
            answers=collection(tuple, [(Var(f"may_say({word})"), word) for word in _WORDS]),
            bids=self.bidding,
            roles=collection(tuple, zip(self.roles, each_role, strict=True)),
            tasks=SimpleNamespace(
                assign=self.assign, move_tokens=self.move_tokens, hand_over=Var("hand_over")
            ),
            radio=SimpleNamespace(
                dead_zone=self.dead_zone,
                from_trick=_any("radio_opens", range(1, most_tricks + 3)),
                silent=_any("silent", [None, COMMANDER, *_ROLES]),
            ),
        )
        rulings = {name.replace("-", "_"): _any(name, each) for name, each in READINGS.items()}
        table = SimpleNamespace(mission=mission, rulings=SimpleNamespace(**rulings))
        table.seats, table.tricks = len(self.seats), self.tricks
        table.players = if_then(self.has_jarvis, table.seats - 1, table.seats)
        return cast(Table, table)

    def _parts(self) -> Parts:
        seated = [tuple_of([name, _any(name, self.seats)]) for name in _ROLES]
        answers = (
            (Var(f"answered({seat}, {about})"), made(Said, seat, Unread(), about))
            for about in (None, *range(MOST_TASKS))
            for seat in self.seats
        )
        given = collection(tuple, zip(some("given", size=len(_ROLES)), seated, strict=True))
        owned = collection(tuple, [(Var("owners_given"), made(Task, owner=0))])
        return {
            "start": made(Start, jarvis=self.jarvis, roles=given, tasks=owned),
            "roles": collection(tuple, zip(self.filled, seated, strict=True)),
            "answers": collection(tuple, answers),
            "verdict": made(Verdict, _any("result", get_args(Result))),
        } | {
            name: getattr(self, name)
            for name in ("commander", "leader", "step", "bids", "distress", "trick")
        }

    def _invariants(self) -> Iterable[Term]:
        """What the theorems take for granted of a mission, and of how far an attempt has got."""
        ends = {Step.ROLES: self.roles_filled, Step.BIDS: self.bids_made}
        for step, is_done in {**ends, Step.ASSIGN: none_of(self.free)}.items():
            yield implies(contains([later for later in Step if later > step], self.step), is_done)
        yield not_(and_(equal(self.step, Step.PASS), all_of(self.has_passed)))
        yield not_(and_(equal(self.step, Step.EXCHANGE), all_of(self.has_drawn)))
        yield not_(equal(self.commander, self.jarvis))
        yield implies(self.in_secret, equal(self.move_tokens, None))
        for there, picker, filled in zip(self.roles, self.pickers, self.filled, strict=True):
            yield implies(there, or_(filled, contains(get_args(Picker), picker)))
        for there, (before, free) in zip(self.drawn[1:], pairwise(self.free), strict=True):
            yield implies(all_of([self.in_secret, there, before]), free)


class _Position:
    """What is public, and secrets of its own: every card that some seat may not know."""

    def __init__(self, public: _Public, name: str) -> None:
        self.public, seats = public, public.seats

        def cards(what: str, number: int = len(seats)) -> list[Value]:
            return [_any(f"{name}_{what}_{n}", DECK) for n in range(number)]

        def named(kind: type, have: Iterable[Term], *parts: Iterable[Value]) -> Value:
            each = map(partial(made, kind), seats, *parts)
            return collection(frozenset, zip(have, each, strict=True))

        held = [{card: Var(f"{name}_holds({s}, {card})") for card in DECK} for s in seats]
        public.given += [at_most((hand[card] for hand in held), 1) for card in DECK]
        self.hands, self.task_cards = list(map(the_set, held)), cards("task", MOST_TASKS)
        self.passed, self.drew, self.shown = map(cards, ["passed", "drew", "shown"])
        self.marks = [_any(f"{name}_mark_{seat}", [None, *moves.MARKS]) for seat in seats]
        columns = list(zip(public.tops, cards("face_down", len(public.tops)), strict=True))
        self.face_down = set_of(frozenset, [(there, down) for (there, _), down in columns])
        older = enumerate(public.finished[1:])
        self.older = [(there, _any_trick(f"{name}_trick_{n}", seats)) for n, there in older]
        self.tricks = [*self.older, (public.finished[0], public.last_trick)]
        tasks = map(partial(made, Task), self.task_cards, public.owners, public.tokens)
        self.state = reference_state(
            public.table,
            public.jarvis,
            public.parts,
            hands=tuple_of(self.hands),
            columns=collection(tuple, [(g, made(Column, up, down)) for (g, up), down in columns]),
            tasks=collection(tuple, zip(public.drawn, tasks, strict=True)),
            passes=named(moves.Pass, public.has_passed, self.passed),
            draws=named(moves.Draw, public.has_drawn, self.drew),
            signals=named(moves.Radio, public.has_signalled, self.shown, self.marks),
            tricks=collection(tuple, self.tricks),
        )

    def known_to(self, seat: Seat) -> Parts:
        """What a seat may know besides the seats and the tasks, under a view's names."""
        public = self.public
        left, right = public.left_of(seat), public.left_of(seat, -1)
        coming = if_then(equal(public.distress, "left"), self.passed[right], self.passed[left])
        sees_draws = and_(all_of(public.has_drawn), not_(equal(seat, public.jarvis)))
        in_the_open = "commander", "roles", "answers", "distress", "leader", "trick", "verdict"
        return {name: public.parts[name] for name in in_the_open} | {
            "seat": seat,
            "hand": collection(tuple, items_of(self.hands[seat])),
            "jarvis": public.jarvis,
            "passed": if_then(public.has_passed[seat], self.passed[seat], None),
            "received": if_then(all_of(public.has_passed), coming, None),
            "drew": if_then(sees_draws, self.drew[seat], None),
            "drawn_away": if_then(sees_draws, self.drew[left], None),
            "last_trick": if_then(public.finished[0], public.last_trick, None),
        }

    def known_of_seat(self, seat: Seat) -> Value:
        """What everyone may know of a seat."""
        public, hand = self.public, self.hands[seat]
        is_jarvis, has_signalled = equal(seat, public.jarvis), public.has_signalled[seat]
        on_show = and_(has_signalled, contains(hand, self.shown[seat]))
        is_red = and_(has_signalled, or_(public.dead_zone, not_(on_show)))
        face_up = [(and_(is_jarvis, held), card) for held, card in items_of(hand)]
        tops = set_of(set, public.tops)
        bidder = if_then(equal(public.bidding, "left-neighbour"), public.left_of(seat, -1), seat)
        bids = [
            (and_(there, equal(public.left_of(public.commander, n), bidder)), bid)
            for n, (there, bid) in enumerate(items_of(public.bids))
        ]
        return made(
            SeenSeat,
            cards=length(union(hand, if_then(is_jarvis, self.face_down, frozenset()))),
            tricks=count(and_(g, equal(fields_of(t)["winner"], seat)) for g, t in self.tricks),
            token=if_then(is_jarvis, None, if_then(is_red, "red", "green")),
            shown=if_then(on_show, self.shown[seat], None),
            mark=if_then(on_show, self.marks[seat], None),
            reminder=on_show,
            face_up=collection(tuple, face_up),
            covering=collection(tuple, [(and_(g, contains(tops, c)), c) for g, c in face_up]),
            bid=choose([*bids, (none_of(guard for guard, _ in bids), None)]),
        )

    def known_of_tasks(self) -> Iterable[Value]:
        """What everyone may know of each task. It is done when its owner has won its card."""
        public = self.public
        won = [
            (there, tuple_of([card, fields_of(trick)["winner"]]))
            for there, trick in self.tricks
            for _, card in items_of(fields_of(trick)["cards"])
        ]
        tasks = self.task_cards, public.revealed, public.owners, public.tokens
        for card, revealed, owner, token in zip(*tasks, strict=True):
            done = equal(looked_up(collection(dict, won), card, "nobody"), owner)
            yield made(SeenTask, if_then(revealed, card, None), owner, token, done)

    def told(self, *parts: str, name: str = "The position") -> Parts:
        """What a counterexample prints: these parts of the state, or all."""
        public, whole = self.public, fields_of(self.state)
        state = made(State, **{part: whole[part] for part in parts or whole})
        mission = {
            "way_of_assigning": public.assign,
            "bidding": public.bidding,
            "dead_zone": public.dead_zone,
            "seat_of_jarvis": public.jarvis,
        }
        return mission | {name: "", f"{name}, in full": state}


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
            chooses, " and seat == state.commander", "", "Both players get JARVIS's moves."
        ),
    },
)
def a_view_shows_just_the_cards_that_its_seat_may_know(table: Table) -> Cases:
    """A view shows its seat's own cards, what lies face up and the latest trick, and nothing else
    of any hand, column, pass, draw or earlier trick.

    Each field equals what the rules let the seat know, so positions that agree on that have equal
    views. That takes in how many cards and tricks each seat has, and the cards that this seat gave
    and, once all have moved, got. Of one legal move of each kind, it offers those that the seat has
    a say in. The tasks, the turn and which moves are legal are left to the next three theorems.
    Roles, answers and the verdict with its reason count as public, and are shown as they stand.

    All four theorems hold under every ruling, for missions with up to ten tasks, two roles and
    three words to answer with. Three seats include JARVIS in any seat, and the challenge. They take
    for granted that no card is in two hands, that JARVIS is not the commander, that the steps
    before the present one are complete, that a round of passes or draws ends with its last card,
    that a role tied to a card is filled, and that secret tasks get their owners in drawing order
    and have no token moves. Nothing else is assumed, so a counterexample need not be reachable.
    """
    public = _Public(table)
    position, turn, tasks = _Position(public, "the"), Unread(), Unread()
    legal = [(Var(f"legal({n})"), move) for n, move in enumerate(_any_moves(table))]
    stand_ins = {
        attempt.turn: lambda _: turn,
        attempt.legal_moves: lambda _: collection(tuple, legal),
        _seen_tasks: lambda _: tasks,
        str: lambda move: move,
    }
    both = Agreement(stand_ins, _VIEW_AND_RULES)
    both.show(**position.told("hands", "columns", "signals", "commander", "bids", "tricks"))
    seats = list(map(position.known_of_seat, public.seats))
    for seat, known in enumerate(seats):
        for name, part in fields_of(both.result(_seen_seat, position.state, seat)).items():
            both.same(f"Of seat {seat}, '{name}'", part, fields_of(known)[name])
    moved = "distress", "passes", "draws", "leader", "trick", "tricks"
    both.show(**position.told("hands", "commander", *moved))
    for seat in public.seats:
        known = position.known_to(seat) | {"seats": tuple_of(seats), "tasks": tasks, "turn": turn}
        known["legal_moves"] = public.offered(seat, legal)
        for name, part in fields_of(both.result(view, position.state, seat)).items():
            both.same(f"For seat {seat}, '{name}'", part, known[name])
    both.possible(
        all_of([*public.has_passed, *public.has_drawn, *public.has_signalled, *public.finished]),
        all_of(there for there, _ in public.tops),
    )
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
    public = _Public(table)
    position, both = _Position(public, "the"), Agreement(sides=_VIEW_AND_RULES)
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


def _two_positions(table: Table) -> tuple[_Position, _Position, Value, list[Term]]:
    """Two positions, any seat, and whose hands it sees. These and the revealed tasks are alike."""
    public = _Public(table)
    one, other = _Position(public, "one"), _Position(public, "other")
    seat = _any("seat", public.seats)
    sees = [or_(equal(seat, each), equal(public.jarvis, each)) for each in public.seats]
    public.given += map(implies, sees, map(equal, one.hands, other.hands))
    public.given += map(implies, public.revealed, map(alike, one.task_cards, other.task_cards))
    return one, other, seat, sees


def _differ(one: _Position, other: _Position) -> Term:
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

    Other hands, face-down cards and tasks, earlier tricks, and all cards that were passed, drawn or
    shown may differ. Also, while a task is face down only a distribution allows a move that names a
    task. A refusal's words are not compared. The functions that only make the next state, by giving
    out tasks, moving cards or following them with roles, are taken to refuse nothing. Playing a
    card is in the next theorem, and the limits are those of the theorem about a view's cards.
    """
    one, other, seat, _ = _two_positions(table)
    next_state = assignment._with_tasks, passing._all_at_once, roles.follow_cards
    public, going_on = one.public, dict.fromkeys(next_state, lambda state, *_: state)
    with_the_same_tasks = changed(other.state, tasks=fields_of(one.state)["tasks"])
    both = Agreement(going_on, _TWO_POSITIONS)
    for move in _any_moves(table):
        if kind_of(move) not in (moves.Draw, moves.Play):
            # `may_name` leaves these kinds only positions whose tasks are all revealed.
            twin = with_the_same_tasks if kind_of(move) in _AMONG_TASKS else other.state
            legal, also_legal = (both.result(attempt._is_legal, s, move) for s in (one.state, twin))
            both.show(
                **one.told(name="One position") | other.told(name="The other"), seat=seat, move=move
            )
            both.holds("this legal move names only revealed tasks", public.may_name(move), legal)
            its_own = public.has_a_say(seat, public.mover(move))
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
    says = cache(partial(public.has_a_say, seat))
    for (legal, move), (also_legal, twin) in zip(*tried.values(), strict=True):
        if kind_of(move) is not moves.Draw:
            its_own = and_(says(public.mover(move)), alike(move, twin))
            public.given.append(implies(its_own, iff(legal, also_legal)))
    for seen, *hands in zip(sees, one.hands, other.hands, strict=True):
        marks = (alike(*(true_marks(hand, card) for hand in hands)) for card in DECK)
        public.given.append(implies(seen, all_of(marks)))
    both.possible(and_(_differ(one, other), truth(offers[0])))
    yield both.case(public.given)
