"""Holding one recorded game, or one solver's claim, to what its engine said of it."""

from collections import Counter
from dataclasses import replace
from typing import TYPE_CHECKING

from crew import engine
from crew.conform import blame, readings, set_up
from crew.conform.answers import legal_in, moves_in
from crew.conform.blame import Suspects
from crew.conform.certainty import Certainty
from crew.conform.findings import ClaimKind, Data, Finding, answer_of, differing, out_of_turn
from crew.engine import History, Replay
from crew.engine.state import Loss
from crew.model.errors import IllegalMove
from crew.model.moves import Move, Play
from crew.model.record import Record
from crew.model.wording import listed, plain
from crew.render.verdicts import outcome_data

if TYPE_CHECKING:
    from crew.analysis.solve import Solution

_Objection = tuple[Suspects, str]


def history_of(record: Record) -> History:
    """A record as far as it is legal, with its set-up in the reference's order."""
    history = History.of(record)
    if history.illegal and set_up.has_two_threads(history.states[0]):
        return max(history, History.of(set_up.orders(record)[0]), key=lambda h: len(h.moves))
    return history


class Auditor:
    """`distress` is whether a solver may send the signal, and `seconds` the time for each deal."""

    def __init__(self, distress: bool, seconds: float) -> None:
        self._distress, self._seconds = distress, seconds
        self._certainty = Certainty(distress, seconds_each=seconds)
        self.claims = Counter[str]()
        """The solver's claims: those that were checked, "unknown", and "undecided" by us."""

    @property
    def undecided(self) -> int:
        return self._certainty.unproved + self.claims["undecided"]

    def check(self, record: Record, history: History, said: Data) -> Finding | None:
        """What is wrong with a game, whose `history_of` this is."""
        objection = self._objection(record, history, said, self._certainty)
        if not objection:
            return (
                self.check_claim(record, said)
                if "verdict" in said and not history.illegal
                else None
            )
        outcome = Replay(history.state, len(history.moves), history.illegal)
        listing: Data = {
            key: outcome_data(outcome)[key] for key in ("turn", "legal", "moves") if key in said
        }
        if "winners" in said:
            listing["winners"] = [trick.winner for trick in history.state.tricks]
        shown = Record(record.start, (*history.moves, *_unmade(record, history)[:1]), record.labels)
        suspects, what = blame.heeding(objection[0], history, said), objection[1]
        finding = Finding("verdict", suspects, what, shown, answer_of(outcome) | listing, said)

        def is_right(read_so: Record) -> bool:
            doubt = Certainty(self._distress, seconds=0)
            return not (
                self._objection(read_so, history_of(read_so), said, doubt) or doubt.unproved
            )

        return replace(
            finding, ruling=readings.excusing(record, is_right, any_move="moves" in said)
        )

    def _objection(
        self, record: Record, history: History, said: Data, certainty: Certainty
    ) -> _Objection | None:
        return (
            _wrong_winner(history, said)
            or _wrong_move(record, history, said)
            or _wrong_verdict(history, said, certainty)
            or _wrong_reason(record, history, said)
            or _wrong_position(history, said)
        )

    def check_claim(
        self, record: Record, said: Data, solution: "Solution | None" = None
    ) -> Finding | None:
        """Whether a game can be won as a solver says. Neither side's "unknown" is an answer."""
        from crew.analysis.solve import solve

        def solved(game: Record) -> "Solution":
            played = replace(game, moves=history_of(game).moves)
            return solve(played, distress=self._distress, seconds=self._seconds)

        def is_right(read_so: Record) -> bool:
            return not history_of(read_so).illegal and solved(read_so).verdict == claimed

        if (claimed := said["verdict"]) == "unknown":
            self.claims["unknown"] += 1
            return None
        verdict, win, *_ = solution or solved(record)
        self.claims["undecided" if verdict == "unknown" else verdict] += 1
        if verdict in (claimed, "unknown"):
            return None
        kind: ClaimKind = "missed-win" if win else "false-win"
        what = f"The solver says {claimed}, and with open hands the game is {verdict}."
        ruling = readings.excusing(record, is_right, any_move=False)
        played = replace(record, moves=history_of(record).moves)
        return Finding(
            kind,
            None,
            what,
            played,
            {"verdict": verdict},
            said,
            ruling=ruling,
            win=win,
            distress=self._distress,
        )


def _unmade(record: Record, history: History) -> tuple[Move, ...]:
    """The illegal move, and those after it."""
    made = len(history.moves)
    in_order = record if record.moves[:made] == history.moves else set_up.orders(record)[0]
    return in_order.moves[made:]


def _wrong_winner(history: History, said: Data) -> _Objection | None:
    tricks, winners = history.state.tricks, said.get("winners", ())
    for number, (trick, winner) in enumerate(zip(tricks, winners, strict=False), 1):
        if winner != trick.winner:
            what = f"Seat {trick.winner} wins trick {number}, and the engine says seat {winner}."
            return blame.only("trick.highest"), what
    if len(winners) > len(tricks) and not history.illegal:
        what = f"The engine names {len(winners)} winners, and {len(tricks)} tricks are over."
        return blame.only("trick.turn"), what
    return None


def _wrong_move(record: Record, history: History, said: Data) -> _Objection | None:
    """The engine has made an illegal move, or refuses a legal one before the verdict."""
    made, refuses = len(history.moves), said.get("result") == "illegal"
    refused = said.get("move", min(made, len(record.moves) - 1)) if refuses else len(record.moves)
    if history.illegal and made < refused:
        return _accepted(history, _unmade(record, history), history.illegal)
    if not refuses or (history.illegal and made == refused):
        return None
    if refused not in range(made):
        return blame.only("deal.hands"), "The engine refuses a move that the game does not have."
    game, move = history.cut(refused), history.moves[refused]
    if game.state.verdict.result != "open":
        return None
    return blame.for_refusal(game, move), f'The engine refuses the legal move "{move}".'


def _accepted(game: History, unmade: tuple[Move, ...], illegal: IllegalMove) -> _Objection:
    """A card out of turn that goes on to a whole trick is no slip: the engine's turn is wrong."""
    state, what = game.state, f"The engine accepts an illegal move: {illegal.reason}"
    rest = unmade[: state.table.seats - len(state.trick)]
    seats = [blame.holder_of(state, [move.card]) for move in rest if isinstance(move, Play)]
    waiting = {state.left_of(state.leader, n) for n in range(len(state.trick), state.table.seats)}
    if set(seats) == waiting and (wrong_seat := out_of_turn(state, seats[0])):
        return blame.for_turn(game, seats[0]), wrong_seat
    return blame.for_acceptance(game, unmade[0], illegal.rule), what


def _wrong_verdict(history: History, said: Data, certainty: Certainty) -> _Objection | None:
    verdict, result = history.state.verdict, said.get("result")
    if result in ("won", "lost") and (
        objection := certainty.objection(history, len(history.moves), result)
    ):
        return objection
    if not verdict.trick or result == "illegal":
        return None
    if result == "open":
        what = f"The engine says open, and the attempt is {verdict.result}."
    elif said.get("trick", verdict.trick) != verdict.trick:
        what = (
            f"The engine decides in trick {said['trick']}, and the rules in trick {verdict.trick}."
        )
        what += ' An engine that may notice later writes "by_trick".' * (
            said["trick"] > verdict.trick
        )
    elif said.get("by_trick", verdict.trick) < verdict.trick:
        what = f"The verdict comes in trick {verdict.trick}, and not by trick {said['by_trick']}."
    else:
        return None
    return blame.for_verdict(history, "open"), what


def _wrong_reason(record: Record, history: History, said: Data) -> _Objection | None:
    """Any clause or goal that is broken is as good as the one that the reference cites."""
    decided = history.to_verdict().state
    cited = history.illegal.rule if history.illegal else decided.verdict.rule
    if cited and said.get("rule", cited) != cited:
        from crew.constraints import KnownGame

        known = KnownGame.of(record.start, history.to_verdict().moves)
        broken = known.broken(history.refused) if history.refused else known.verdict.broken
        if said["rule"] not in broken:
            what = f"The engine cites {said['rule']}, and the clause that decides is {cited}."
            return blame.only(cited), what
    if cited and "goal" in said:
        standings = zip(decided.table.goals, decided.goals, strict=False)
        lost = [goal.id for goal, (standing, _) in standings if isinstance(standing, Loss)]
        if said["goal"] not in lost:
            what = (
                f"The engine names another goal than the lost one: {listed(lost, 'or') or 'none'}."
            )
            return blame.only(cited), plain(what)
    return None


def _wrong_position(history: History, said: Data) -> _Objection | None:
    state = history.state
    if state.verdict.result != "open":
        return None
    if "legal" in said and (given := legal_in(said)) != {*(cards := engine.legal_cards(state))}:
        return blame.for_cards(history, given, said.get("turn")), differing(cards, sorted(given))
    if said.get("turn", turn := engine.turn(state)) != turn:
        what = f"The engine gives the turn to seat {said['turn']}, whose turn it is not."
        return blame.for_turn(history, said["turn"]), what
    if "moves" in said:
        right, moves = engine.legal_moves(state), moves_in(said)
        for disputed in sorted(set(right).symmetric_difference(moves), key=str):
            return blame.for_moves(history, disputed), differing(right, moves)
    return None
