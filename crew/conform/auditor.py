"""Holding one recorded game to what its engine said of it."""

from dataclasses import replace
from typing import NamedTuple

from crew.conform import blame, objections, readings, set_up
from crew.conform.certainty import Certainty
from crew.conform.findings import Data, Finding, answer_of
from crew.conform.objections import Objection
from crew.conform.plain import TRICKS_ALONE, as_plain
from crew.engine import History, Replay
from crew.engine.state import Loss
from crew.model.mission import Mission
from crew.model.record import Record
from crew.model.wording import counted, listed, plain


class Logged(NamedTuple):
    """A game, as much of it as is legal, and its `expect`."""

    record: Record
    history: History
    said: Data

    @classmethod
    def of(cls, record: Record, said: Data) -> "Logged":
        """The set-up is put in the reference's order. With nothing to win, it is tricks alone."""
        claims_a_win = said.get("result") == "won" or "verdict" in said
        if record.start.table.mission == Mission() and not claims_a_win:
            record = as_plain(record, (), ())
        history = History.of(record)
        if history.illegal and set_up.has_two_threads(history.states[0]):
            in_order = set_up.orders(record)[0]
            if len((further := History.of(in_order)).moves) > len(history.moves):
                return cls(in_order, further, said)
        return cls(record, history, said)


def audited(game: Logged, certainty: Certainty) -> Finding | None:
    """What is wrong with the moves or the `expect`, but for a solver's claim."""
    record, history, said = game
    if not (objection := _objection(game, certainty)):
        return None

    def is_right(read_so: Record) -> bool:
        doubt = Certainty(distress=False, seconds=0)
        return not (_objection(Logged.of(read_so, said), doubt) or doubt.unproved)

    made = len(history.moves)
    return Finding(
        objection.kind,
        blame.heeding(objection.suspects, history, said),
        objection.what,
        replace(record, moves=record.moves[: made + 1]),
        answer_of(Replay(history.state, made, history.illegal)) | (objection.right or {}),
        said,
        ruling=readings.excusing(record, is_right, any_move="moves" in said),
    )


def _objection(game: Logged, certainty: Certainty) -> Objection | None:
    _, history, said = game
    return (
        _wrong_winner(history, said)
        or _wrong_move(*game)
        or _wrong_result(history, said, certainty)
        or _wrong_trick(history, said)
        or _wrong_reason(history, said)
        or _wrong_position(history, said)
    )


def _wrong_winner(history: History, said: Data) -> Objection | None:
    """The winners may stop at the verdict. `heeding` finds the clause behind a wrong one."""
    right = [trick.winner for trick in history.state.tricks]
    given, suspects = said.get("winners", right), blame.only("trick.turn")
    for number, (winner, seat) in enumerate(zip(right, given, strict=False), 1):
        if seat != winner:
            what = f"Seat {winner} wins trick {number}, and the engine says seat {seat}."
            return Objection(suspects, what, right={"winners": right})
    if history.illegal or (history.state.verdict.trick or len(right)) <= len(given) <= len(right):
        return None
    what = f"The engine names {counted(len(given), 'winner')} for {counted(len(right), 'trick')}."
    return Objection(suspects, what, right={"winners": right})


def _wrong_move(record: Record, history: History, said: Data) -> Objection | None:
    """The engine has made an illegal move, or refuses a legal one before the verdict."""
    made, refuses = len(history.moves), said.get("result") == "illegal"
    refused = said.get("move", min(made, len(record.moves) - 1)) if refuses else len(record.moves)
    if history.illegal and made < refused:
        return objections.to_acceptance(history, record.moves[made:], history.illegal)
    if not refuses or (history.illegal and made == refused):
        return None
    if refused not in range(made):
        what = "The engine refuses a move that the game does not have."
        return Objection(blame.only("deal.hands"), what)
    if (game := history.cut(refused)).state.verdict.result != "open":
        return None
    return objections.to_refusal(game, history.moves[refused], {})


def _wrong_result(history: History, said: Data, certainty: Certainty) -> Objection | None:
    state, result = history.state, said.get("result")
    if result in ("won", "lost"):
        return certainty.objection(history, len(history.moves), result)
    if result == "open" != state.verdict.result and state.table.mission != TRICKS_ALONE:
        what = f"The engine says open, and the attempt is {state.verdict.result}."
        return Objection(blame.for_verdict(history, "open"), what)
    return None


def _wrong_trick(history: History, said: Data) -> Objection | None:
    """A verdict that is early but certain comes in the trick at which the log stops."""
    state = history.state
    trick = state.verdict.trick
    if not trick and said.get("result") in ("won", "lost"):
        trick = len(state.tricks) + bool(state.trick)
    if trick is None and said.keys() & {"trick", "by_trick"}:
        what = "The engine names the trick of a verdict, and there is none yet."
    elif trick is not None and said.get("trick", trick) != trick:
        what = f"The verdict comes in trick {trick}, and not in trick {said['trick']}."
        if said["trick"] > trick:
            what += ' An engine that may notice later writes "by_trick".'
    elif trick is not None and said.get("by_trick", trick) < trick:
        what = f"The verdict comes in trick {trick}, and not by trick {said['by_trick']}."
    else:
        return None
    return Objection(blame.for_verdict(history, "open"), what)


def _wrong_reason(history: History, said: Data) -> Objection | None:
    """Any clause or goal that is broken is as good as the one that the reference cites."""
    decided = history.to_verdict()
    cited = history.illegal.rule if history.illegal else decided.state.verdict.rule
    if cited and said.get("rule", cited) != cited:
        from crew.constraints import KnownGame

        known = KnownGame.of(decided.state.start, decided.moves)
        broken = known.broken(history.refused) if history.refused else known.verdict.broken
        if said["rule"] not in broken:
            what = f"The engine cites {said['rule']}, and the clause that decides is {cited}."
            return Objection(blame.only(cited), what)
    if cited and "goal" in said:
        standings = zip(decided.state.table.goals, decided.state.goals, strict=False)
        lost = [goal.id for goal, (standing, _) in standings if isinstance(standing, Loss)]
        if said["goal"] not in lost:
            what = (
                f"The engine names another goal than the lost one: {listed(lost, 'or') or 'none'}"
            )
            return Objection(blame.only(cited), f"{plain(what)}.")
    return None


def _wrong_position(history: History, said: Data) -> Objection | None:
    if history.state.verdict.result != "open" or said.get("result") in ("won", "lost"):
        return None
    lists_moves = "moves" in said and "verdict" not in said
    return (
        (objections.to_cards(history, said) if "legal" in said else None)
        or (objections.to_turn(history, said["turn"]) if "turn" in said else None)
        or (objections.to_moves(history, said, lambda _: True) if lists_moves else None)
    )
