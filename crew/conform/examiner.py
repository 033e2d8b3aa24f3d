"""Asking an engine about one game, and deciding whether its replies are wrong.

A verdict may come later than the reference's, or earlier if it is certain. So the examiner finds
the first moment at which the engine is no longer `open`, and judges that reply.
"""

from bisect import bisect_left
from collections.abc import Collection, Iterable
from dataclasses import replace
from random import Random
from typing import Any

from crew.conform import blame, objections, readings, set_up
from crew.conform.answers import check_shape
from crew.conform.certainty import Certainty
from crew.conform.features import knows
from crew.conform.findings import Data, Engine, Finding, Trouble, answer_of
from crew.conform.objections import Objection
from crew.conform.plain import TRICKS_ALONE, game_data
from crew.conform.views import to_view
from crew.engine import History, Replay
from crew.generate.play import Player
from crew.model.moves import Move
from crew.model.record import Record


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
        game, record = history.cut(length), history.up_to(length, move)
        if not (illegal := game.then(move).illegal) or set_up.may_differ(game, move):
            return None
        if (reply := self.ask(record))["result"] == "illegal":
            return None
        replies = _Replies(self, history)
        if (earlier := replies.probe([length])) or replies.reply(length)["result"] != "open":
            return earlier
        suspects, what, *_ = objections.to_acceptance(game, [move], illegal)
        right = answer_of(Replay(game.state, length, illegal))
        return Finding("verdict", blame.heeding(suspects, game, reply), what, record, right, reply)

    def view(self, history: History, length: int, seat: int) -> Finding | None:
        """A seat's view, unless the order of the set-up bears on it."""
        game = history.cut(length)
        may_differ = self.has_another_order or set_up.is_under_way(game.state)
        if may_differ and set_up.has_two_threads(game.states[0]):
            return None
        reply = self.ask(game.record, "view", seat=seat)
        if not (objection := to_view(game, seat, reply["view"])):
            return None
        suspects, what, _, right = objection
        return Finding("view", suspects, what, game.record, right, reply, op="view")

    def to_lists(self, game: History, reply: Data) -> Objection | None:
        """What is wrong with the legal cards or moves of an open game."""

        def counts(move: Move) -> bool:
            return knows(self.features, move) and not set_up.may_differ(game, move)

        if reply.get("legal") is not None and (objection := objections.to_cards(game, reply)):
            return objection
        lists_moves = "moves" in self.features and "moves" in reply
        return objections.to_moves(game, reply, counts) if lists_moves else None

    def excused(self, finding: Finding) -> Finding:
        """The finding with any other reading under which the reference gives the same reply."""
        record, got, right = finding.record, finding.got, finding.expected
        if not (record and got and right) or finding.op == "solve":
            return finding

        def is_right(read_so: Record) -> bool:
            game = History.of(read_so)
            if finding.kind == "verdict":
                return bool(
                    got["result"] == ("illegal" if game.illegal else game.state.verdict.result)
                )
            if finding.kind == "view":
                return not (game.illegal or to_view(game, right["seat"], got["view"]))
            return not (game.illegal or self.to_lists(game, got))

        ruling = readings.excusing(record, is_right, any_move=finding.kind != "verdict")
        return replace(finding, ruling=ruling)


class _Replies:
    """The engine's replies after each move of one game."""

    def __init__(self, examiner: Examiner, history: History) -> None:
        self.examiner, self.history = examiner, history
        self._replies: dict[int, Data] = {}
        self._two_threads = set_up.has_two_threads(history.states[0])

    def reply(self, length: int) -> Data:
        if length not in self._replies:
            state = self.history.states[length]
            reply = self.examiner.ask(self.history.up_to(length))
            if reply["result"] == "illegal" and self._two_threads:
                reply = self._in_another_order(length) or reply
            ended = not state.tricks_to_come and reply["result"] != "illegal"
            alone = ended and state.table.mission == TRICKS_ALONE
            self._replies[length] = reply | {"result": "won"} if alone else reply
        return self._replies[length]

    def _in_another_order(self, length: int) -> Data | None:
        """The reply of an engine that takes the set-up otherwise, once all of it is made."""
        rest = set_up.rest_of(self.history.states[length])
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
            if finding := self._open(length):
                return self._at_trick_start(length) or finding
            still_open = length
        return None

    def _first_not_open(self, low: int, high: int) -> int:
        def closed(length: int) -> bool:
            return bool(self.reply(length)["result"] != "open")

        return bisect_left(range(high), True, low, key=closed)

    def _wrong(self, length: int, objection: Objection | None) -> Finding | None:
        if not objection:
            return None
        game, reply = self.history.cut(length), self.reply(length)
        right = answer_of(Replay(game.state, length)) | (objection.right or {})
        suspects = blame.heeding(objection.suspects, game, reply)
        return Finding(objection.kind, suspects, objection.what, game.record, right, reply)

    def _open(self, length: int) -> Finding | None:
        """Judge a reply of `open`."""
        game, reply = self.history.cut(length), self.reply(length)
        if reply["result"] != "open":
            return None
        if game.state.verdict.result == "open":
            self.examiner.without_legal += reply.get("legal") is None
            return self._wrong(length, self.examiner.to_lists(game, reply))
        if game.state.tricks_to_come:
            return None
        what = "The engine has no verdict after the last trick."
        return self._wrong(length, Objection(blame.for_verdict(game, "open"), what))

    def _at_trick_start(self, length: int) -> Finding | None:
        """What was already wrong as the trick began, and would explain what follows."""
        return self._open(max(0, length - len(self.history.states[length].trick)))

    def _closed(self, length: int) -> Finding | None:
        """Judge the engine's first reply that is not `open`."""
        history, result, before = self.history, self.reply(length)["result"], length - 1
        if result == history.states[length].verdict.result:
            return None
        if length and (cause := self._at_trick_start(before) or self._open(before)):
            return cause
        if result != "illegal":
            return self._wrong(length, self.examiner.certainty.objection(history, length, result))
        if not length:
            what = "The engine refuses a proper deal."
            return self._wrong(0, Objection(blame.only("deal.hands"), what))
        game, move = history.cut(before), history.moves[before]
        return self._wrong(length, objections.to_refusal(game, move, self.reply(before)))

    def _stands(self, decided: int, last: int) -> Finding | None:
        """A verdict is not taken back, although the engine may refuse to play on after it."""
        first, later = self.reply(decided)["result"], self.reply(last)["result"]
        state = self.history.states[last]
        if later in (first, "illegal") or (later == "open" and state.tricks_to_come):
            return None
        what = f"The engine says {first} after move {decided}, and {later} after move {last}."
        return self._wrong(last, Objection(blame.only("verdict.final"), what))
