"""Asking an engine about one game, and deciding whether its replies are wrong.

A verdict may come later than the reference's, or earlier if it is certain. So the examiner finds
the first moment at which the engine is no longer `open`, and judges that reply.
"""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from random import Random
from typing import Any, Final

from crew import engine, files
from crew.conform import blame, readings, set_up
from crew.conform.answers import check_shape, legal_in, moves_in
from crew.conform.blame import Suspects
from crew.conform.certainty import Certainty
from crew.conform.features import feature_of, knows
from crew.conform.findings import Data, Engine, Finding, Trouble, answer_of, differing, out_of_turn
from crew.conform.plain import TRICKS_ALONE, game_data
from crew.conform.server import view_data
from crew.engine import History, Replay, State
from crew.generate.dealing import random_set_up
from crew.generate.offers import broken_by
from crew.generate.play import Player
from crew.model.cards import Seat, in_order
from crew.model.errors import InputError
from crew.model.moves import Move
from crew.model.record import Record
from crew.model.wording import counted, plain

_NO_VERDICT: Final = "The engine has no verdict after the last trick."
_UNORDERED: Final = ("hand", "face_up", "covering", "legal_moves")


class Examiner:
    """Puts questions to one engine, and counts them, and what it could not check."""

    def __init__(self, asked: Engine, features: Collection[str], proof_seconds: float) -> None:
        self.engine, self.features = asked, features
        self.requests = 0
        self.without_legal = 0
        self.has_another_order = False
        self.certainty = Certainty("distress" in features, proof_seconds)

    def ask(self, record: Record, op: str = "judge", **more: Any) -> Data:
        """The engine's reply about a game. Trouble carries the game."""
        self.requests += 1
        reply = None
        try:
            reply = self.engine.ask({"op": op, "game": game_data(record), **more})
            check_shape(reply, op, self.features)
        except Trouble as trouble:
            trouble.record, trouble.reply = record, reply
            raise
        return reply

    def examine(self, history: History, lengths: Iterable[int]) -> Finding | None:
        """The first disagreement that shows after these numbers of moves, or at the end."""
        return _Replies(self, history).probe(sorted({*lengths, len(history.moves)}))

    def examine_end(self, history: History, chance: Random) -> Finding | None:
        """One request, unless the engine is late or wrong: then the game is played out."""
        replies, length = _Replies(self, history), len(history.moves)
        if replies.reply(length)["result"] == "open" and history.state.verdict.result != "open":
            replies.history = Player(chance).play_out(history)
        return replies.probe([length, len(replies.history.moves)])

    def offer(self, history: History, length: int, move: Move) -> Finding | None:
        """An illegal move is refused, unless the engine had reached its verdict before it."""
        record, rule = history.up_to(length, move), broken_by(history.states[length], move)
        in_any_order = isinstance(move, set_up.AboutRoles) and rule != "setup.order"
        two_threads = set_up.has_two_threads(history.states[0])
        if not rule or (two_threads and feature_of(move) == "setup" and not in_any_order):
            return None
        if (reply := self.ask(record))["result"] == "illegal":
            return None
        replies = _Replies(self, history)
        if (earlier := replies.probe([length])) or replies.reply(length)["result"] != "open":
            return earlier
        game, expected = history.cut(length), answer_of(engine.replay(record))
        suspects = blame.heeding(blame.for_acceptance(game, move, rule), game, reply)
        what = f"The engine accepts an illegal move: {expected['reason']}"
        return Finding("verdict", suspects, what, record, expected, reply)

    def view(self, history: History, length: int, seat: int) -> Finding | None:
        """Whatever keys the engine gives of a seat's view must match the reference's."""
        if self.has_another_order and set_up.has_two_threads(history.states[0]):
            return None
        record, view = history.up_to(length), view_data(history.states[length], seat)
        reply = self.ask(record, "view", seat=seat)
        for path, right, wrong in _differences(view, reply["view"], []):
            place, shown = ".".join(path), plain(files.as_line(wrong)[:200])
            what = f"In seat {seat}'s view, {place} is {files.as_line(right)}, not {shown}."
            expected, got = ({"seat": seat, path[0]: v[path[0]]} for v in (view, reply["view"]))
            suspects = blame.for_view(game := history.cut(length), path)
            if path == ["legal_moves"] and (move := _a_disputed_move(game, right, wrong)):
                suspects = blame.for_moves(game, move)
            return Finding("view", suspects, what, record, expected, got, reply)
        return None

    def known_moves(self, moves: Iterable[Move]) -> list[Move]:
        return [move for move in moves if knows(self.features, move)]

    def excused(self, finding: Finding) -> Finding:
        """The finding with any other reading under which the reference gives the same reply."""
        record, got = finding.record, finding.got
        if not (record and got and finding.kind in ("verdict", "legal", "moves")):
            return finding

        def is_right(read_so: Record) -> bool:
            state, _, illegal = engine.replay(read_so)
            if finding.kind == "verdict" or illegal:
                return bool(got["result"] == ("illegal" if illegal else state.verdict.result))
            if finding.kind == "legal":
                return legal_in(got) == set(engine.legal_cards(state))
            return {*self.known_moves(moves_in(got))} == {
                *self.known_moves(engine.legal_moves(state))
            }

        ruling = readings.excusing(record, is_right, any_move=finding.kind == "moves")
        return replace(finding, ruling=ruling)

    def skipped(self) -> list[str]:
        positions = counted(self.without_legal, "position")
        unproved = self.certainty.unproved
        counts = {
            f'the legal cards of {positions}, for want of "legal"': self.without_legal,
            f"the proof that {unproved} of the early verdicts are certain": unproved,
        }
        return [sentence for sentence, count in counts.items() if count]


class _Replies:
    """The engine's replies after each move of one game."""

    def __init__(self, examiner: Examiner, history: History) -> None:
        self.examiner, self.history = examiner, history
        self._replies: dict[int, Data] = {}
        self._two_threads = set_up.has_two_threads(history.states[0])

    def reply(self, length: int) -> Data:
        if length not in self._replies:
            state, reply = (
                self.history.states[length],
                self.examiner.ask(self.history.up_to(length)),
            )
            if reply["result"] == "illegal" and self._two_threads:
                reply = self._in_another_order(length) or reply
            ended = not state.tricks_to_come and reply["result"] != "illegal"
            alone = ended and state.table.mission == TRICKS_ALONE
            self._replies[length] = reply | {"result": "won"} if alone else reply
        return self._replies[length]

    def _in_another_order(self, length: int) -> Data | None:
        """The reply of an engine that takes the set-up otherwise, once all of it is made."""
        state = self.history.states[length]
        rest = random_set_up(state, Random(0))[1] if set_up.is_under_way(state) else []
        for record in set_up.orders(self.history.up_to(length, *rest))[1:]:
            if (reply := self.examiner.ask(record))["result"] != "illegal":
                self.examiner.has_another_order = True
                return {"result": "open", "legal": []} if rest else reply
        return None

    def probe(self, lengths: list[int]) -> Finding | None:
        still_open = -1
        for length in lengths:
            state, result = self.history.states[length], self.reply(length)["result"]
            if result != "open":
                if result != state.verdict.result:
                    length = self._first_not_open(still_open + 1, length)
                return self._closed(length) or self._stands(length, lengths[-1])
            if self._open(length):
                return self._cause(length)
            still_open = length
        return None

    def _first_not_open(self, low: int, high: int) -> int:
        def closed(length: int) -> bool:
            return bool(self.reply(length)["result"] != "open")

        return bisect_left(range(high), True, low, key=closed)

    def _wrong(
        self, kind: Any, length: int, suspects: Suspects, what: str, **expected: Any
    ) -> Finding:
        game, reply = self.history.cut(length), self.reply(length)
        right = answer_of(Replay(game.state, length)) | expected
        return Finding(kind, blame.heeding(suspects, game, reply), what, game.record, right, reply)

    def _turn(self, length: int) -> Seat | None:
        """Who is to play in the engine's eyes, if its reply tells."""
        state, reply = self.history.states[length], self.reply(length)
        if reply["result"] != "open":
            return None
        holder, turn = blame.holder_of(state, legal_in(reply)), reply.get("turn")
        return turn if holder is None and type(turn) is int and turn in state.seats else holder

    def _open(self, length: int) -> Finding | None:
        """Judge a reply of `open`."""
        state, reply = self.history.states[length], self.reply(length)
        if reply["result"] != "open":
            return None
        if state.verdict.result == "open":
            return self._cards(length, state, reply) or self._moves(length, state, reply)
        if state.tricks_to_come:
            return None
        suspects = blame.for_verdict(self.history.cut(length), "open")
        return self._wrong("verdict", length, suspects, _NO_VERDICT)

    def _cards(self, length: int, state: State, reply: Data) -> Finding | None:
        if reply.get("legal") is None:
            self.examiner.without_legal += 1
            return None
        right, given = engine.legal_cards(state), in_order(legal_in(reply))
        if right == given:
            return None
        suspects = blame.for_cards(self.history.cut(length), given, self._turn(length))
        what = out_of_turn(state, self._turn(length)) or differing(right, given)
        legal = list(map(str, right))
        return self._wrong("legal", length, suspects, what, turn=engine.turn(state), legal=legal)

    def _moves(self, length: int, state: State, reply: Data) -> Finding | None:
        in_any_order = self._two_threads and set_up.is_under_way(state)
        if "moves" not in self.examiner.features or in_any_order:
            return None
        right, given = map(self.examiner.known_moves, (engine.legal_moves(state), moves_in(reply)))
        if not (disputed := sorted(set(right).symmetric_difference(given), key=str)):
            return None
        suspects = blame.for_moves(self.history.cut(length), disputed[0])
        what = differing(right, given)
        return self._wrong("moves", length, suspects, what, moves=list(map(str, right)))

    def _closed(self, length: int) -> Finding | None:
        """Judge the engine's first reply that is not `open`."""
        history, result = self.history, self.reply(length)["result"]
        if result == history.states[length].verdict.result:
            return None
        if length and (cause := self._cause(length - 1)):
            return cause
        if result == "illegal" and not length:
            suspects = blame.only("deal.hands")
            return self._wrong("verdict", 0, suspects, "The engine refuses a proper deal.")
        if result == "illegal":
            game, move = history.cut(length - 1), history.moves[length - 1]
            suspects = blame.for_refusal(game, move, self._turn(length - 1))
            suspects = blame.heeding(suspects, game, self.reply(length - 1))
            what = f'The engine refuses the legal move "{move}".'
            what = f"{what} {out_of_turn(game.state, self._turn(length - 1))}".strip()
            return self._wrong("verdict", length, suspects, what)
        objection = self.examiner.certainty.objection(history, length, result)
        return objection and self._wrong("verdict", length, *objection)

    def _cause(self, length: int) -> Finding | None:
        """What is wrong with an open reply, or already was as its trick began."""
        trick_start = max(0, length - len(self.history.states[length].trick))
        return self._open(trick_start) or self._open(length)

    def _stands(self, decided: int, last: int) -> Finding | None:
        """A verdict is not taken back, although the engine may refuse to play on after it."""
        first, later = self.reply(decided)["result"], self.reply(last)["result"]
        state = self.history.states[last]
        if later in (first, "illegal") or (later == "open" and state.tricks_to_come):
            return None
        what = f"The engine says {first} after move {decided}, and {later} after move {last}."
        return self._wrong("verdict", last, blame.only("verdict.final"), what)


def _a_disputed_move(game: History, right: list[str], given: object) -> Move | None:
    """One that is wrongly listed for a seat or left out, unless it is only another seat's."""
    try:
        disputed = {*moves_in({"moves": right})}.symmetric_difference(moves_in({"moves": given}))
    except InputError:
        return None
    legal = engine.legal_moves(game.state)
    return min((m for m in disputed if str(m) in right or m not in legal), key=str, default=None)


def _differences(right: Any, given: Any, path: list[str]) -> Iterator[tuple[list[str], Any, Any]]:
    """Where a view differs from the reference's, among the keys that both have."""
    if isinstance(right, dict) and isinstance(given, dict) and path != ["roles"]:
        for key in (key for key in right if key in given):
            yield from _differences(right[key], given[key], [*path, key])
    elif isinstance(right, list) and isinstance(given, list) and path[-1] in _UNORDERED:
        if sorted(right) != sorted(map(str, given)):
            yield path, right, given
    elif isinstance(right, list) and isinstance(given, list) and len(right) == len(given):
        for place, pair in enumerate(zip(right, given, strict=True)):
            yield from _differences(*pair, [*path, str(place)])
    elif right != given:
        yield path, right, given
