"""Asking an engine about one game, and deciding whether its replies are wrong.

A verdict may come later than the reference's, or earlier if it is certain. So the examiner finds
the first moment at which the engine is no longer `open`, and judges that reply.
"""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator
from random import Random
from typing import Any, Final

from crew import engine, files
from crew.conform import blame
from crew.conform.certainty import Certainty
from crew.conform.features import feature_of
from crew.conform.findings import Data, Engine, Finding, Trouble, game_data
from crew.conform.server import view_data
from crew.engine import History, Replay, State
from crew.files import Node
from crew.files.node import every
from crew.files.spelling import card_words, read_card, read_move
from crew.generate.offers import broken_by
from crew.generate.play import Player
from crew.model.cards import in_order
from crew.model.errors import InputError
from crew.model.moves import Move, as_listed
from crew.model.record import Record
from crew.model.wording import counted, listed, plain
from crew.render.verdicts import outcome_data

_RESULTS: Final = ("open", "won", "lost", "illegal")
_UNORDERED: Final = ("hand", "face_up", "covering", "legal_moves")


class Examiner:
    """Puts questions to one engine, and counts them, and what it could not check."""

    def __init__(self, asked: Engine, features: Collection[str], proofs_a_mission: int = 4) -> None:
        self.engine, self.features = asked, features
        self.requests = 0
        self.without_legal = 0
        self.certainty = Certainty("distress" in features, proofs_a_mission)

    def ask(self, record: Record, **request: Any) -> Data:
        """The engine's reply about a game. Trouble carries the game."""
        self.requests += 1
        try:
            reply = self.engine.ask({"op": "judge", "game": game_data(record)} | request)
            _check_shape(reply, request.get("op", "judge"), self.features)
        except Trouble as trouble:
            trouble.record = record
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
        record = history.up_to(length, move)
        if (reply := self.ask(record))["result"] == "illegal":
            return None
        replies = _Replies(self, history)
        if (earlier := replies.probe([length])) or replies.reply(length)["result"] != "open":
            return earlier
        expected = _expected(engine.replay(record))
        what = f"The engine accepts an illegal move: {expected['reason']}"
        return Finding("verdict", expected["rule"], what, record, expected, reply)

    def view(self, history: History, length: int, seat: int) -> Finding | None:
        """Whatever keys the engine gives of a seat's view must match the reference's."""
        record, view = history.up_to(length), view_data(history.states[length], seat)
        got = self.ask(record, op="view", seat=seat)["view"]
        for path, right, wrong in _differences(view, got, []):
            place, shown = ".".join(path), plain(files.as_line(wrong)[:200])
            what = f"In seat {seat}'s view, {place} is {files.as_line(right)}, not {shown}."
            expected, given = ({"seat": seat, path[0]: data[path[0]]} for data in (view, got))
            return Finding("view", blame.for_view(path), what, record, expected, given)
        return None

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

    def reply(self, length: int) -> Data:
        if length not in self._replies:
            self._replies[length] = self.examiner.ask(self.history.up_to(length))
        return self._replies[length]

    def probe(self, lengths: list[int]) -> Finding | None:
        still_open = -1
        for length in lengths:
            state, result = self.history.states[length], self.reply(length)["result"]
            if result != "open":
                if result != state.verdict.result:
                    length = self._first_not_open(still_open + 1, length)
                return self._closed(length) or self._stands(length, lengths[-1])
            if finding := self._open(length):
                trick_start = max(0, length - len(state.trick))
                return self._open(trick_start) or finding
            still_open = length
        return None

    def _first_not_open(self, low: int, high: int) -> int:
        def closed(length: int) -> bool:
            return bool(self.reply(length)["result"] != "open")

        return bisect_left(range(high), True, low, key=closed)

    def _wrong_verdict(self, length: int, rule: str, what: str) -> Finding:
        expected = _expected(Replay(self.history.states[length], length))
        return Finding(
            "verdict", rule, what, self.history.up_to(length), expected, self.reply(length)
        )

    def _open(self, length: int) -> Finding | None:
        """Judge a reply of `open`."""
        state, reply = self.history.states[length], self.reply(length)
        if reply["result"] != "open":
            return None
        if state.verdict.result == "open":
            return self._cards(length, state, reply) or self._moves(length, state, reply)
        if state.tricks_to_come:
            return None
        what = "The engine has no verdict after the last trick."
        return self._wrong_verdict(length, blame.for_verdict(state, reply), what)

    def _cards(self, length: int, state: State, reply: Data) -> Finding | None:
        if reply.get("legal") is None:
            self.examiner.without_legal += 1
            return None
        right, given = engine.legal_cards(state), in_order(_legal(reply))
        if right == given:
            return None
        what = _differing(right, given)
        expected = {"result": "open", "turn": engine.turn(state), "legal": list(map(str, right))}
        rule = blame.for_cards(state, given)
        return Finding("legal", rule, what, self.history.up_to(length), expected, reply)

    def _moves(self, length: int, state: State, reply: Data) -> Finding | None:
        features = self.examiner.features
        if "moves" not in features:
            return None
        right, given = (
            [move for move in moves if feature_of(move) in (None, *features)]
            for moves in (engine.legal_moves(state), _moves(reply))
        )
        if not (disputed := sorted(set(right).symmetric_difference(given), key=str)):
            return None
        rule = broken_by(state, disputed[0]) or blame.for_refusal(state, disputed[0], {})
        expected = {"result": "open", "moves": list(map(str, right))}
        what = _differing(right, given)
        return Finding("moves", rule, what, self.history.up_to(length), expected, reply)

    def _closed(self, length: int) -> Finding | None:
        """Judge the engine's first reply that is not `open`."""
        history, reply = self.history, self.reply(length)
        state, result = history.states[length], reply["result"]
        if result == state.verdict.result:
            return None
        if length and (cause := self._cause(length - 1)):
            return cause
        if result == "illegal" and not length:
            return self._wrong_verdict(0, "deal.hands", "The engine refuses a proper deal.")
        if result == "illegal":
            move = history.moves[length - 1]
            rule = blame.for_refusal(history.states[length - 1], move, reply)
            return self._wrong_verdict(length, rule, f'The engine refuses the legal move "{move}".')
        what = f"The engine says {result}, and the attempt is {state.verdict.result}."
        if state.verdict.result != "open":
            return self._wrong_verdict(length, blame.for_verdict(state, reply), what)
        ending: Record | None = history.up_to(history.decided_at or 0)
        if (final := history.state.verdict.result) in (result, "open"):
            ending = self.examiner.certainty.other_ending(
                history.up_to(length), result, final == result
            )
        if not ending:
            return None
        verdict = engine.replay(ending).state.verdict
        rule = blame.for_verdict(state, reply) if result == "lost" else str(verdict.rule)
        rest = ", ".join(map(str, ending.moves[length:]))
        what += f" It can still be {verdict.result}, by: {rest}."
        return self._wrong_verdict(length, rule, what)

    def _cause(self, length: int) -> Finding | None:
        """Wrong legal cards in the same trick, which would explain what follows them."""
        trick_start = max(0, length - len(self.history.states[length].trick))
        return self._open(trick_start) or self._open(length)

    def _stands(self, decided: int, last: int) -> Finding | None:
        """A verdict is not taken back, although the engine may refuse to play on after it."""
        first, later = self.reply(decided)["result"], self.reply(last)["result"]
        state = self.history.states[last]
        if later in (first, "illegal") or (later == "open" and state.tricks_to_come):
            return None
        what = f"The engine says {first} after move {decided}, and {later} after move {last}."
        return self._wrong_verdict(last, "verdict.final", what)


def _expected(outcome: Replay) -> Data:
    data = outcome_data(outcome)
    keys = ("result", "trick", "rule", "move", "reason")
    return {key: data[key] for key in keys if data[key] is not None}


def _differing(right: Collection[object], given: Collection[object]) -> str:
    extra = [item for item in given if item not in right][:10]
    missing = [item for item in right if item not in given][:10]
    parts = [f"wrongly allows {listed(extra)}"] * bool(extra)
    parts += [f"does not allow {listed(missing)}"] * bool(missing)
    return f"The engine {', and '.join(parts)}."


def _legal(reply: Data) -> set[Any]:
    return set(every(Node(reply["legal"], label="legal").items(card_words), read_card))


def _moves(reply: Data) -> list[Move]:
    moves = every(Node(reply.get("moves"), label="moves").items(), lambda n: read_move(n, 5))
    return list(map(as_listed, moves))


def _check_shape(reply: Data, op: str, features: Collection[str]) -> None:
    if reply.get("error") and reply.get("result") not in _RESULTS:
        error = str(reply["error"])[:500]
        raise Trouble("error", f"The engine replied with an error: {plain(error)}")
    try:
        if op == "view":
            if "hand" not in Node(reply.get("view"), label="view").entries():
                raise InputError('view: it needs "hand".')
        elif reply.get("result") not in _RESULTS:
            raise Node(reply.get("result"), label="result").unwanted(listed(_RESULTS, "or"))
        elif reply["result"] == "open":
            if reply.get("legal") is not None:
                _legal(reply)
            if "moves" in features:
                _moves(reply)
    except InputError as error:
        raise Trouble("bad-reply", f"The reply cannot be used: {error.faults[0]}") from None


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
