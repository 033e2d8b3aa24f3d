"""Any position, as what is public and what is secret, and what the rules let each seat know."""

from collections.abc import Iterable, Sequence
from functools import cache, partial
from itertools import pairwise
from types import SimpleNamespace
from typing import Any, Final, cast, get_args

from crew.constraints.sets import some
from crew.engine.state import Said, State, Step, Trick, Verdict
from crew.engine.view import SeenSeat, SeenTask
from crew.logic import (
    Term,
    Var,
    all_of,
    and_,
    any_of,
    at_most,
    if_else,
    implies,
    none_of,
    not_,
    or_,
)
from crew.model import moves
from crew.model.cards import DECK, Seat
from crew.model.goals import COMMANDER, CREW
from crew.model.mission import (
    Assignment,
    Bidding,
    BidWay,
    Drafting,
    LeftOf,
    Picker,
    Role,
    RoleBid,
    TokenMove,
)
from crew.model.record import Column, Result, Start
from crew.model.rulings import READINGS
from crew.model.table import Table
from crew.model.tasks import TOKENS, Task
from proofs.equivalence.positions import Parts, made, reference_state, the_set
from proofs.evaluator.operations import contains, equal, first, length, looked_up, set_of, union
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
from proofs.tables import CHALLENGE, JARVIS, MOST_TASKS, THREE

_ROLES: Final = ("first", "second")
_BIDDERS: Final = (COMMANDER, *_ROLES)
_WORDS: Final = ("yes", "no", "maybe")
AMONG_TASKS: Final = (moves.Swap, moves.Shift, moves.Take, moves.HandOver)


def any_option(name: str, options: Iterable[Any]) -> Value:
    """One of the options, found by halving. It needs no premise, so it is free until it is read."""

    def ways(guard: Term, rest: Sequence[Any], depth: int) -> Guarded:
        if len(rest) == 1:
            return [(guard, rest[0])]
        bit, half = Var(f"{name}({depth})"), len(rest) // 2
        lower = ways(and_(guard, not_(bit)), rest[:half], depth + 1)
        return [*lower, *ways(and_(guard, bit), rest[half:], depth + 1)]

    return Either(ways(True, list(options), 0))


def _any_trick(name: str, seats: range) -> Value:
    cards = tuple_of(any_option(f"{name}_card_{place}", DECK) for place in seats)
    leader, winner = (any_option(f"{name}_{part}", seats) for part in ("leader", "winner"))
    return made(Trick, leader, cards, winner, any_option(f"{name}_won_with", DECK))


def any_moves(table: Table) -> list[Value]:
    """Any move of each kind, by any seat and with any cards."""
    seat, other = (any_option(name, range(table.seats)) for name in ("mover", "receiver"))
    card, second = (any_option(name, DECK) for name in ("named", "also_named"))
    or_none = partial(if_then, Var("unnamed"), None)
    return [
        made(moves.Swap, card, second, None),
        made(moves.Shift, card, second, None),
        made(moves.Answer, seat, any_option("word", _WORDS)),
        made(moves.Appoint, or_none(seat), any_option("appointed", _ROLES), other),
        made(moves.Draft, seat, or_none(any_option("drafted", _ROLES))),
        made(moves.Bid, or_none(seat), any_option("bids", range(table.tricks + 1))),
        made(moves.Take, seat, card),
        made(moves.Assign, seat, or_none(card), other),
        made(moves.HandOver, seat, card, other),
        made(moves.Distress, any_option("direction", moves.DIRECTIONS), None),
        made(moves.Pass, seat, card),
        made(moves.Radio, seat, card, any_option("marked", [None, *moves.MARKS])),
        made(moves.Draw, seat, card),
        made(moves.Play, card, None),
    ]


class Public:
    """What everyone knows: the mission, the rulings, and what has been done in the open.

    Of three seats any may be JARVIS's, and there may be only the challenge's number of tricks. The
    table has no deck to read and no card need be anywhere, so the challenge's deals are included.
    """

    def __init__(self, table: Table) -> None:
        self.given: list[Term] = []
        self._has_a_say = cache(self._says)
        self.seats, is_three = range(table.seats), table.seats == THREE.seats
        self.jarvis = any_option("jarvis", [None, *self.seats]) if is_three else None
        self.has_jarvis = not_(equal(self.jarvis, None))
        self.tricks = if_then(is_three and Var("challenge"), CHALLENGE.tricks, table.tricks)
        self.commander, self.leader = (
            any_option(name, self.seats) for name in ("commander", "leader")
        )
        self.step, self.dead_zone = any_option("step", Step), Var("dead_zone")
        self.assign = any_option("assign", get_args(Assignment))
        self.in_secret = contains(("decision", "distribution"), self.assign)
        self.move_tokens = any_option("move_tokens", [None, *get_args(TokenMove)])
        self.bidding = any_option("bidding", [None, *get_args(Bidding)])
        self.has_bid = self._first_few("bid", table.seats)
        self.role_bids = [
            (
                there,
                made(
                    RoleBid,
                    any_option(f"bid_for_{n}", _BIDDERS),
                    any_option(f"way_{n}", get_args(BidWay)),
                ),
            )
            for n, there in enumerate(self._first_few("role_bid", len(_ROLES)))
        ]
        self.distress = any_option("distress", [None, *moves.DIRECTIONS])
        self.has_passed, self.has_drawn, self.has_signalled = (
            some(name, size=table.seats) for name in ("has_passed", "has_drawn", "has_signalled")
        )
        self.trick = self._several("on_the_table", table.seats - 1, DECK)
        played = cases_of(length(self.trick))
        self.to_play = choose((guard, self.left_of(self.leader, n)) for guard, n in played)
        self.tops = [
            (and_(self.has_jarvis, Var(f"covered({n})")), any_option(f"face_up_{n}", DECK))
            for n in range(JARVIS.jarvis_columns * is_three)
        ]
        self.finished = self._first_few("finished", table.tricks)
        self.last_trick = _any_trick("last", self.seats)
        self.drawn = self._first_few("task_drawn", MOST_TASKS)
        self.owners = [any_option(f"owner_{n}", [None, *self.seats]) for n in range(MOST_TASKS)]
        self.tokens = [any_option(f"token_{n}", [None, *TOKENS]) for n in range(MOST_TASKS)]
        self.free = [and_(d, equal(o, None)) for d, o in zip(self.drawn, self.owners, strict=True)]
        self.roles, self.filled = (some(name, size=len(_ROLES)) for name in ("role", "filled"))
        self.holders = {name: any_option(name, self.seats) for name in _ROLES}
        ways = [*get_args(Picker), *get_args(Drafting), made(LeftOf)]
        self.pickers = [any_option(f"{name}_picker", ways) for name in _ROLES]
        self.roles_filled = all_of(map(implies, self.roles, self.filled))
        for_roles = all_of(map(implies, (there for there, _ in self.role_bids), self.has_bid))
        self.bids_made = if_else(equal(self.bidding, None), for_roles, self.has_bid[-1])
        self.revealed = list(map(self._is_revealed, range(MOST_TASKS)))
        self.table, self.parts = self._table(table.tricks), self._parts()
        self.given += self._invariants()

    def left_of(self, seat: Value, places: int = 1) -> Value:
        return choose((guard, (way + places) % len(self.seats)) for guard, way in ways_of(seat))

    def mover(self, move: Value) -> Value:
        return self.to_play if kind_of(move) is moves.Play else fields_of(move)["seat"]

    def holder(self, bid: Value) -> Value:
        """The seat of the role that a bid is for."""
        filled = zip(self.filled, self.holders.items(), strict=True)
        seats = {name: if_then(is_filled, seat, None) for is_filled, (name, seat) in filled}
        seats[COMMANDER] = self.commander
        return choose((guard, seats[role]) for guard, role in ways_of(fields_of(bid)["role"]))

    def acts_for(self, seat: Value, other: Value) -> Term:
        """A seat acts for itself, and the commander for JARVIS."""
        for_jarvis = [self.has_jarvis, equal(other, self.jarvis), equal(seat, self.commander)]
        return or_(equal(other, seat), all_of(for_jarvis))

    def has_a_say(self, seat: Value, move: Value) -> Term:
        """Every player has a say in the crew's moves, but none in the crew's bid for them."""
        return self._has_a_say(seat, self.mover(move), kind_of(move) is moves.Bid)

    def _says(self, seat: Value, mover: Value, is_a_bid: bool) -> Term:
        its_turn = map(and_, [True, *self.has_bid], map(not_, self.has_bid))
        is_for_them = is_a_bid and any_of(
            all_of([there, is_next, equal(seat, self.holder(bid))])
            for (there, bid), is_next in zip(self.role_bids, its_turn, strict=False)
        )
        for_all = and_(equal(mover, None), none_of([equal(seat, self.jarvis), is_for_them]))
        return or_(self.acts_for(seat, mover), for_all)

    def offered(self, seat: Value, legal: Guarded) -> Value:
        """The moves in which a seat has a say. A draw is left to chance."""
        chosen = [(guard, move) for guard, move in legal if kind_of(move) is not moves.Draw]
        return collection(tuple, [(and_(g, self.has_a_say(seat, m)), m) for g, m in chosen])

    def may_name(self, move: Value) -> Term:
        """While a task is face down, a move names a task only in a distribution."""
        if kind_of(move) is moves.Assign:
            return or_(equal(fields_of(move)["card"], None), not_(equal(self.assign, "decision")))
        return kind_of(move) not in AMONG_TASKS or all_of(self.revealed)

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
        return collection(tuple, [(term, any_option(f"{name}_{n}", options)) for n, term in there])

    def _table(self, most_tricks: int) -> Table:
        each_role = map(partial(made, Role), _ROLES, self.pickers)
        mission = SimpleNamespace(
            answers=collection(tuple, [(Var(f"may_say({word})"), word) for word in _WORDS]),
            bids=self.bidding,
            role_bids=collection(tuple, self.role_bids),
            roles=collection(tuple, zip(self.roles, each_role, strict=True)),
            tasks=SimpleNamespace(
                assign=self.assign, move_tokens=self.move_tokens, hand_over=Var("hand_over")
            ),
            radio=SimpleNamespace(
                dead_zone=self.dead_zone,
                from_trick=any_option("radio_opens", range(1, most_tricks + 3)),
                silent=any_option("silent", [None, CREW, COMMANDER, *_ROLES]),
            ),
        )
        rulings = {
            name.replace("-", "_"): any_option(name, each) for name, each in READINGS.items()
        }
        table = SimpleNamespace(mission=mission, rulings=SimpleNamespace(**rulings))
        table.seats, table.tricks = len(self.seats), self.tricks
        table.players = if_then(self.has_jarvis, table.seats - 1, table.seats)
        return cast(Table, table)

    def _parts(self) -> Parts:
        seated = list(map(tuple_of, self.holders.items()))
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
            "handed_over": Var("handed_over"),
            "draft_turns": any_option("draft_turns", range(2 * len(self.seats))),
            "verdict": made(Verdict, any_option("result", get_args(Result))),
        } | {
            name: getattr(self, name)
            for name in ("commander", "leader", "step", "distress", "trick")
        }

    def _invariants(self) -> Iterable[Term]:
        """What the theorems take for granted of a mission, and of how far an attempt has got."""
        roles = list(zip(self.roles, self.pickers, self.filled, strict=True))

        def only_open(*kinds: object) -> Term:
            ways = [way for kind in kinds for way in get_args(kind)]
            return all_of(implies(g, or_(filled, contains(ways, way))) for g, way, filled in roles)

        yield only_open(Picker, Drafting)
        ends = {Step.ROLES: only_open(Drafting), Step.DRAFT: only_open(), Step.BIDS: self.bids_made}
        for step, is_done in {**ends, Step.ASSIGN: none_of(self.free)}.items():
            yield implies(contains([later for later in Step if later > step], self.step), is_done)
        yield not_(and_(equal(self.step, Step.PASS), all_of(self.has_passed)))
        yield not_(and_(equal(self.step, Step.EXCHANGE), all_of(self.has_drawn)))
        yield not_(equal(self.commander, self.jarvis))
        yield implies(self.in_secret, equal(self.move_tokens, None))
        yield implies(self.has_bid[0], self.roles_filled)
        for there, bid in self.role_bids:
            known = contains(
                collection(list, zip([True, *self.roles], _BIDDERS, strict=True)),
                fields_of(bid)["role"],
            )
            yield implies(there, and_(known, equal(self.bidding, None)))
        for there, (before, free) in zip(self.drawn[1:], pairwise(self.free), strict=True):
            yield implies(all_of([self.in_secret, there, before]), free)


class Position:
    """What is public, and secrets of its own: the cards and bids that a seat may not know."""

    def __init__(self, public: Public, name: str) -> None:
        self.public, seats = public, public.seats

        def cards(what: str, number: int = len(seats)) -> list[Value]:
            return [any_option(f"{name}_{what}_{n}", DECK) for n in range(number)]

        def named(kind: type, have: Iterable[Term], *parts: Iterable[Value]) -> Value:
            each = map(partial(made, kind), seats, *parts)
            return collection(frozenset, zip(have, each, strict=True))

        held = [{card: Var(f"{name}_holds({s}, {card})") for card in DECK} for s in seats]
        public.given += [at_most((hand[card] for hand in held), 1) for card in DECK]
        self.hands, self.task_cards = list(map(the_set, held)), cards("task", MOST_TASKS)
        self.passed, self.drew, self.shown = map(cards, ["passed", "drew", "shown"])
        self.marks = [any_option(f"{name}_mark_{seat}", [None, *moves.MARKS]) for seat in seats]
        numbers = range(len(public.finished) + 1)
        self.bids = [any_option(f"bid_{n}", numbers) for n in seats]
        for n, (there, bid) in enumerate(public.role_bids):
            is_secret = and_(there, equal(fields_of(bid)["way"], "secret"))
            self.bids[n] = if_then(is_secret, any_option(f"{name}_bid_{n}", numbers), self.bids[n])
        columns = list(zip(public.tops, cards("face_down", len(public.tops)), strict=True))
        self.face_down = set_of(frozenset, [(there, down) for (there, _), down in columns])
        older = enumerate(public.finished[1:])
        self.older = [(there, _any_trick(f"{name}_trick_{n}", seats)) for n, there in older]
        self.tricks = [*self.older, (public.finished[0], public.last_trick)]
        tasks = map(partial(made, Task), self.task_cards, public.owners, public.tokens)
        self.state = reference_state(
            public.table,
            public.parts,
            hands=tuple_of(self.hands),
            bids=collection(tuple, zip(public.has_bid, self.bids, strict=True)),
            columns=collection(tuple, [(g, made(Column, up, down)) for (g, up), down in columns]),
            tasks=collection(tuple, zip(public.drawn, tasks, strict=True)),
            passes=named(moves.Pass, public.has_passed, self.passed),
            draws=named(moves.Draw, public.has_drawn, self.drew),
            signals=named(moves.Radio, public.has_signalled, self.shown, self.marks),
            tricks=collection(tuple, self.tricks),
            jarvis=public.jarvis,
        )

    def known_to(self, seat: Seat) -> Parts:
        """What a seat may know besides the seats, tasks and bids, under a view's names."""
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

    def bids_known_to(self, seat: Seat) -> tuple[Value, list[Value]]:
        """What a seat may know of each bid for a role, and of the number that binds each seat."""
        public, for_roles, binding = self.public, [], []
        for n, (is_made, number) in enumerate(zip(public.has_bid, self.bids, strict=True)):
            bound = public.left_of(public.commander, n)
            bound = if_then(equal(public.bidding, "left-neighbour"), public.left_of(bound), bound)
            binding.append((and_(is_made, not_(equal(public.bidding, None))), bound, number))
        for (there, bid), is_made, number in zip(
            public.role_bids, public.has_bid, self.bids, strict=False
        ):
            (role, way), holder = fields_of(bid).values(), public.holder(bid)
            may_know = or_(not_(equal(way, "secret")), public.acts_for(seat, holder))
            for_roles.append(
                (and_(there, is_made), tuple_of([role, if_then(may_know, number, None)]))
            )
            binding.append((all_of([there, is_made, may_know]), holder, number))
        return collection(tuple, for_roles), [
            first([(and_(g, equal(bound, each)), n) for g, bound, n in reversed(binding)], None)
            for each in public.seats
        ]

    def known_of_seat(self, seat: Seat, bid: Value) -> Value:
        """What everyone may know of a seat, and beside it a bid."""
        public, hand = self.public, self.hands[seat]
        is_jarvis, has_signalled = equal(seat, public.jarvis), public.has_signalled[seat]
        on_show = and_(has_signalled, contains(hand, self.shown[seat]))
        is_red = and_(has_signalled, or_(public.dead_zone, not_(on_show)))
        face_up = [(and_(is_jarvis, held), card) for held, card in items_of(hand)]
        tops = set_of(set, public.tops)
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
            bid=bid,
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
            "bids_for_roles": collection(tuple, public.role_bids),
            "dead_zone": public.dead_zone,
            "seat_of_jarvis": public.jarvis,
        }
        return mission | {name: "", f"{name}, in full": state}
