"""A solver's claims, held to `solve`. Neither side's "unknown" is an answer."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from crew.conform import readings
from crew.conform.answers import line_in
from crew.conform.auditor import Logged, audited
from crew.conform.certainty import Certainty
from crew.conform.findings import Data, Finding
from crew.engine import History
from crew.model.moves import Distress
from crew.model.record import Record

if TYPE_CHECKING:
    from crew.analysis.solve import Solution


@dataclass
class Claims:
    certainty: Certainty
    """It also says whether the solver may send the signal, and how long a claim may take."""
    checked: int = 0
    unknown: int = 0
    """The solver did not know."""
    undecided: int = 0
    """We did not."""

    def _solved(self, game: Record) -> "Solution":
        from crew.analysis.solve import solve

        return solve(game, distress=self.certainty.distress, seconds=self.certainty.seconds_each)

    def _shows_a_win(self, game: Record, played: History) -> bool:
        """Whether a line goes on from the game as it stands to a win, by the means allowed."""
        before, line = played.moves[: len(game.moves)], played.moves[len(game.moves) :]
        allowed = self.certainty.distress or not any(isinstance(move, Distress) for move in line)
        return allowed and before == game.moves and played.state.verdict.result == "won"

    def check(self, game: Record, said: Data, solution: "Solution | None" = None) -> Finding | None:
        """What is wrong with the `verdict` on a legal game, whose `solution` may be known.

        The moves that a solver gives are held to the rules as a log would be.
        """
        if (claimed := said["verdict"]) == "unknown":
            self.unknown += 1
            return None
        if claimed == "winnable" and (line := line_in(said)):
            played = Logged.of(replace(game, moves=(*game.moves, *line)), {"result": "won"})
            if wrong := audited(played, self.certainty):
                self.checked += 1
                what = f"The solver's line does not win. {wrong.what}"
                return replace(wrong, what=what, got=said, op="solve")
            if self._shows_a_win(game, played.history):
                self.checked += 1
                return None
        verdict, win, *_ = solution or self._solved(game)
        if verdict == "unknown":
            self.undecided += 1
            return None
        self.checked += 1
        if verdict == claimed:
            return None

        def is_right(read_so: Record) -> bool:
            return not History.of(read_so).illegal and self._solved(read_so).verdict == claimed

        what = f"The solver says {claimed}, and with open hands the game is {verdict}."
        finding = Finding("missed-win" if win else "false-win", None, what, game, op="solve")
        return replace(
            finding,
            expected={"verdict": verdict},
            got=said,
            ruling=readings.excusing(game, is_right, any_move=False),
            win=win,
            distress=self.certainty.distress,
        )
