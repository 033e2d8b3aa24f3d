"""One attempt, played by the reference and the constraints side by side."""

from dataclasses import replace
from itertools import zip_longest
from typing import get_args

from crew import constraints, engine, files
from crew.engine import bids, jarvis
from crew.engine.tricks import next_player
from crew.generate import offers
from crew.model.errors import IllegalMove
from crew.model.moves import Draw, Move, Play, Radio
from crew.model.record import Record
from tests.agreement import views
from tests.agreement.known import members, seats_in

KINDS = get_args(Move)


class Disagreement(AssertionError):
    """The two sides differ at the end of `record`, or on its last move."""

    def __init__(self, record, what, reference, constraints):
        self.note = f"{what}: the reference says {reference}, the constraints say {constraints}"
        self.record = replace(record, labels={"note": self.note})
        super().__init__(f"{self.note}\n{files.as_line(files.record_data(record))}")


class Pair:
    """Both sides after the same moves. Making one raises `Disagreement` unless they agree."""

    def __init__(self, start):
        self.start, self.moves = start, []
        self.states = [engine.begin(start)]
        """The reference's state before each move, and the present one."""
        self.offers = [{}]
        """For each state, the moves that were offered in it and the clause that refused each."""
        self.known_game = constraints.KnownGame.of(start)
        self.kinds_allowed_before = set()
        self._compare()

    @property
    def state(self):
        return self.states[-1]

    @property
    def record(self):
        return Record(self.start, tuple(self.moves))

    @property
    def is_open(self):
        return self.state.verdict.result == "open"

    def expect(self, what, reference, constraints, *offered):
        if reference != constraints:
            record = Record(self.start, (*self.moves, *offered))
            raise Disagreement(record, what, _spelt(reference), _spelt(constraints))

    def offer(self, move):
        """Try any move without making it. Give the clause that refuses it, or None."""
        if move not in self.offers[-1]:
            self.offers[-1][move] = self._refusal(move)
        return self.offers[-1][move]

    def _refusal(self, move):
        broken = self.known_game.broken(move)
        try:
            engine.apply(self.state, move)
        except IllegalMove as illegal:
            if illegal.rule not in broken:
                self.expect(f"{move} breaks", {illegal.rule}, broken, move)
            return illegal.rule
        self.expect(f"{move} breaks", frozenset(), broken, move)
        listed = Play(move.card) if isinstance(move, Play) else move
        self.expect(f"{move} is listed as legal", listed in self.legal, True, move)
        return None

    def probes(self, chance):
        """Moves worth offering: near misses, and all of a set-up kind when it is first allowed."""
        state, kinds = self.state, list(dict.fromkeys(map(type, self.legal)))
        models = [chance.choice([m for m in self.legal if type(m) is kind]) for kind in kinds]
        yield from offers.near(state, [*models, *self.moves[-1:]], chance)
        yield offers.any_move(state, chance.choice(KINDS), chance)
        for signal in sorted(state.signals, key=str) if Draw in kinds else ():
            yield Draw(state.left_of(signal.seat), signal.card)
        for kind in kinds:
            if kind not in self.kinds_allowed_before | {Play, Radio}:
                yield from offers.every_move(state, kind)

    def make(self, move):
        """Make a legal move, or one of `moves_past_the_verdict`."""
        self.offer(move)
        try:
            state = engine.play_on(self.state, move)
        except IllegalMove as illegal:
            self.expect(f"{move} breaks", {illegal.rule}, set(), move)
        self.known_game = self.known_game.play_on(move)
        self.kinds_allowed_before.update(map(type, self.legal))
        self.states.append(state)
        self.offers.append({})
        self.moves.append(move)
        self._compare()

    def moves_past_the_verdict(self):
        """The moves with which a log may run on after the attempt is decided."""
        undecided = replace(self.known_game, verdict=constraints.Verdict())
        return [] if self.is_open else sorted(undecided.legal_moves(), key=str)

    def _compare(self):
        self._compare_tricks()
        self._compare_setup()
        self._compare_verdict()
        self._compare_legal_moves()
        seat = len(self.moves) % self.start.table.seats
        for field, shown, known in views.fields(self.state, self.known_game, self.moves, seat):
            self.expect(f"{field} in the view of seat {seat}", shown, known)

    def _compare_tricks(self):
        state, known_game = self.state, self.known_game
        if state.tricks and not state.trick:
            trick, theirs = state.tricks[-1], known_game.tricks[-1]
            self.expect("the winning card", {trick.won_with}, members(theirs.best))
            self.expect("the winner", [trick.winner], seats_in(theirs.winner))
        self.expect("the leader", [state.leader], seats_in(known_game.state.leader))
        self.expect("the next to play", next_player(state), known_game.turn)
        for seat, hand in enumerate(known_game.state.hands):
            held = members(hand) - members(known_game.plays[seat])
            self.expect(f"the cards of seat {seat}", jarvis.cards_of(state, seat), held)

    def _compare_setup(self):
        state, setup = self.state, self.known_game.setup
        self.expect("the commander", [state.commander], seats_in(setup.commander))
        filled = {name: seats_in(seat) for name, seat in setup.roles.items()}
        self.expect("the roles", {name: [seat] for name, seat in state.roles}, filled)
        made = bids.bids_for(state) if state.table.mission.bids else {}
        by_seat = [made.get(seat, 0) for seat in state.seats]
        self.expect("the bids", by_seat, [sum(steps) for steps in setup.bids])
        by_role = {role: sum(steps) for role, steps in setup.role_bids.items()}
        self.expect("the bids of roles", bids.bids_of(state), by_role)
        for task, theirs in zip(state.tasks, setup.tasks, strict=True):
            owner, token = {task.owner} - {None}, {task.token} - {None}
            self.expect(f"the owner of {task.card}", owner, set(seats_in(theirs.owner)))
            self.expect(f"the token of {task.card}", token, members(theirs.token))

    def _compare_verdict(self):
        ours, theirs = self.state.verdict, self.known_game.verdict
        self.expect("the verdict", (ours.result, ours.trick), (theirs.result, theirs.trick))
        if ours.result == "lost" and ours.rule not in theirs.broken:
            self.expect("the loss breaks", {ours.rule}, theirs.broken)

    def _compare_legal_moves(self):
        self.legal = engine.legal_moves(self.state)
        ours, theirs = frozenset(self.legal), self.known_game.legal_moves()
        self.expect("legal on one side only", ours - theirs, theirs - ours)
        self.expect("the number of legal moves", len(self.legal), len(theirs))
        self.expect("there is a move or a verdict", bool(ours) or not self.is_open, True)


def compared(record, offers=()):
    """Compare the two sides along a game file, whose last move may be an illegal one.

    `offers` has further moves to try in each state.
    """
    pair = Pair(record.start)
    for move, others in zip_longest(record.moves, offers):
        for other in others or ():
            pair.offer(other)
        if move is None or (pair.offer(move) and move not in pair.moves_past_the_verdict()):
            break
        pair.make(move)
    return pair


def _spelt(value):
    if isinstance(value, set | frozenset):
        return ", ".join(sorted(map(str, value))) or "none"
    return value
