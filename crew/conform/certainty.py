"""Whether an early verdict is certain."""

from math import inf
from typing import Final

from crew import engine
from crew.conform import blame
from crew.conform.objections import Objection
from crew.conform.plain import TRICKS_ALONE
from crew.engine import History, State
from crew.model.moves import Play
from crew.model.record import Record, Result

_SECONDS_A_QUESTION: Final = 2.0


class Certainty:
    """The reference tries each end of the trick, and then a solver works while `seconds` last."""

    def __init__(
        self, distress: bool, seconds: float = inf, seconds_each: float = _SECONDS_A_QUESTION
    ) -> None:
        self.distress, self._left, self.seconds_each = distress, seconds, seconds_each
        self.unproved = 0
        """Early verdicts that the solver was not asked about, or could not decide."""

    def objection(self, whole: History, length: int, claimed: Result) -> Objection | None:
        """Why a verdict after so many moves of a game is wrong, if it is."""
        game = whole.cut(length)
        result = game.state.verdict.result
        what = f"The engine says {claimed}, and the attempt is {result}."
        if game.state.table.mission == TRICKS_ALONE and result != claimed:
            what = f"The engine says {claimed} of a game that has only tricks."
            what += " Some are still to come." if game.state.tricks_to_come else ""
            return Objection(
                blame.only("deal.leftover" if game.state.tricks else "verdict.won"), what
            )
        if result != "open":
            return None if result == claimed else Objection(blame.for_verdict(game, claimed), what)
        ending: Record | None = whole.to_verdict().record
        if whole.state.verdict.result in (claimed, "open"):
            ending = self._other_ending(game, claimed)
        if not ending:
            return None
        verdict, rest = engine.replay(ending).state.verdict, map(str, ending.moves[length:])
        what += f" It can still be {verdict.result}, by: {', '.join(rest)}."
        return Objection(blame.for_verdict(game, claimed, verdict.rule), what)

    def _other_ending(self, game: History, claimed: Result) -> Record | None:
        if game.state.trick and _trick_decides(game.state, claimed):
            return None
        from crew.analysis.solve.verdict import solve_within
        from crew.constraints import Search
        from crew.generate.solving import solved_game
        from crew.logic import TimeLimit, Unknown

        limit = TimeLimit(min(self.seconds_each, self._left))
        answer: object = Unknown()
        if self._left > 0 and claimed == "lost":
            verdict, win, *_ = solve_within(game.record, self.distress, limit)
            answer = answer if verdict == "unknown" else win
        elif self._left > 0:
            with limit.enforced():
                search = Search.of(game.record, distress=self.distress)
                answer = solved_game(search, "lost", limit=limit)
        self._left -= limit.spent
        self.unproved += isinstance(answer, Unknown)
        return answer if isinstance(answer, Record) else None


def _trick_decides(state: State, claimed: Result) -> bool:
    if not state.trick:
        return state.verdict.result == claimed
    cards = engine.legal_cards(state)
    return all(_trick_decides(engine.apply(state, Play(card)), claimed) for card in cards)
