"""One game's answer, in words or as JSON."""

from collections.abc import Iterator
from typing import Any, Final, NamedTuple

import click

from crew import engine
from crew.analysis.solve.reasons import Reasons, Slip, why_unwinnable
from crew.analysis.solve.verdict import Solution, solve
from crew.constraints import Part
from crew.engine import State, steps
from crew.engine.state import Step
from crew.model.moves import Distress, Draw, Move, Play
from crew.model.record import Record
from crew.model.tasks import ARROWS, OMEGA
from crew.model.wording import listed, ordinal, plain
from crew.render.account import account, move_sentence, verdict_line
from crew.render.goals import goal_sentence
from crew.shortcuts.grounds import rests_on

_LUCKY: Final = "the cards still to be drawn at random fall as this line shows"


class Question(NamedTuple):
    """A game whose moves are legal, and how to solve it."""

    record: Record
    distress: bool
    seconds: float | None
    explain: bool


class Report(NamedTuple):
    """A question's answer. There are `reasons` if they were asked for, and found in time."""

    question: Question
    solution: Solution
    reasons: Reasons | None


def report_on(question: Question) -> Report:
    """Solve a game, and explain it if it is unwinnable. Each has the time limit to itself."""
    record, distress, seconds, explain = question
    solution = solve(record, distress=distress, seconds=seconds)
    if explain and solution.verdict == "unwinnable":
        reasons = why_unwinnable(record, distress=distress, seconds=seconds)
        return Report(question, solution, reasons)
    return Report(question, solution, None)


def report_data(report: Report) -> dict[str, Any]:
    """The line of `crew solve --json`."""
    question, solution, reasons = report
    data = {"id": question.record.labels.get("id"), "verdict": solution.verdict, **_win(solution)}
    grounds = solution.grounds | reasons.grounds if reasons else solution.grounds
    if question.explain:
        data |= {"lost_at": None, "conflict": None, "smallest": None}
    if reasons and (slip := reasons.slip):
        played = question.record.moves[slip.move]
        moves = {"move": slip.move, "played": str(played), "instead": str(slip.instead)}
        data["lost_at"] = moves | _win(slip.rescue)
    if reasons and reasons.clash:
        state = engine.replay(reasons.position).state
        data["conflict"] = [_demand(state, part)._asdict() for part in reasons.clash.parts]
        data["smallest"] = reasons.clash.smallest
        grounds |= reasons.clash.grounds
    return data | {"rests_on": rests_on(grounds)}


def _win(solution: Solution) -> dict[str, Any]:
    return {"game": solution.game, "assumes": _LUCKY if solution.lucky else None}


def report_line(report: Report) -> Iterator[str]:
    """The verdict in one line, for a batch."""
    solution = report.solution
    if solution.game:
        signal = " and the distress signal" * _adds_distress(report)
        yield f"winnable with open hands{signal}" + ", if the draws fall well" * solution.lucky
    elif solution.verdict == "unknown":
        yield "unknown: the time limit was reached"
    else:
        yield "unwinnable with open hands"


def report_lines(report: Report) -> Iterator[str]:
    """The game, with a winning line if there is one, then the verdict and the reasons."""
    question, solution, reasons = report
    state = engine.replay(question.record).state
    yield from account(solution.game or question.record)
    if state.verdict.result != "open":
        yield verdict_line(state)
    elif solution.game:
        given = len(question.record.moves)
        signal = ", but only with the distress signal" * _adds_distress(report)
        line = f"after move {given}" if given else "above"
        yield f"{_bold('Winnable', 'green')} with open hands{signal}: the line {line} wins."
        if solution.lucky:
            yield f"This assumes that {_LUCKY}. Other draws may leave no win."
    elif solution.verdict == "unwinnable":
        yield f"{_bold('Unwinnable', 'red')}, even with open hands{_coverage(question, state)}."
    else:
        yield f"{_bold('Unknown', 'yellow')}: not decided in time. Raise --time-limit."
    if reasons:
        yield from reason_lines(question.record, reasons)
    elif question.explain and solution.verdict == "unwinnable":
        yield "The reasons were not found in time. Raise --time-limit."


def _bold(word: str, colour: str) -> str:
    return click.style(word, fg=colour, bold=True)


def _adds_distress(report: Report) -> bool:
    added = (
        report.solution.game.moves[len(report.question.record.moves) :]
        if report.solution.game
        else ()
    )
    return any(isinstance(move, Distress) for move in added)


def _coverage(question: Question, state: State) -> str:
    """What an `unwinnable` has tried, and what it has not."""
    after = state.table.mission.exchange_after
    drawn = after is None or len(state.draws) == state.table.seats
    words = "" if drawn else " and the best of draws"
    if state.step <= Step.DISTRESS:
        untried = ". The distress signal was not tried: add --distress"
        words += ", with or without the distress signal" if question.distress else untried
    return words


def reason_lines(record: Record, reasons: Reasons) -> Iterator[str]:
    if reasons.slip:
        yield from slip_lines(record, reasons.slip)
    elif record.moves:
        yield "No move is to blame: there was no win from the start."
    if not reasons.clash:
        yield "What clashes was not found in time. Raise --time-limit."
        return
    parts, smallest, _ = reasons.clash
    head = "After that move, no" if reasons.slip else "No"
    what = "this" if len(parts) == 1 else "all of these"
    yield f"{head} play meets {what}{'' if smallest else ' (in more time, fewer might be found)'}:"
    state = engine.replay(reasons.position).state
    for part in parts:
        demand = _demand(state, part)
        label = f"goal {demand.name}" if demand.rule is None else demand.rule
        yield plain(f"  {demand.sentence} [{label}]")


def slip_lines(record: Record, slip: Slip) -> Iterator[str]:
    """The move that left no win, and one that would have."""
    state = engine.replay(Record(record.start, record.moves[: slip.move])).state

    def told(move: Move) -> str:
        return move_sentence(
            Play(move.card, engine.turn(state)) if isinstance(move, Play) else move
        )

    played = record.moves[slip.move]
    trick = f", in trick {len(state.tricks) + 1}" if isinstance(played, Play) else ""
    luck = ", by chance" * isinstance(played, Draw)
    yield f"The last win went with move {slip.move + 1}{trick}{luck}: {told(played)}"
    lucky = ", if the draws fell well" * slip.rescue.lucky
    yield f"This would have kept one{lucky}: {told(slip.instead)}"


class _Demand(NamedTuple):
    kind: str
    name: str
    rule: str | None
    sentence: str


def _demand(state: State, part: Part) -> _Demand:
    """What one part of the mission asks, as far as the set-up has settled it."""
    open_steps = steps.open_steps(state)
    if part.kind == "goal":
        goal = next(goal for goal in state.table.goals if goal.id == part.name)
        return _Demand("goal", goal.id, None, goal_sentence(goal, state.table))
    if part.kind == "task":
        card, owner, _ = state.tasks[int(part.name)]
        if owner is None or Step.HAND_OVER in open_steps or steps.hand_over_waits(state):
            return _Demand("task", card, "task.owner", f"Whoever gets task {card} must win it.")
        return _Demand("task", card, "task.owner", f"Seat {owner} must win {card}.")
    names = {
        task.token: f"token {task.token}'s task"
        if Step.MOVE_TOKENS in open_steps
        else f"task {task.card} ({task.token})"
        for task in state.tasks
    }
    token = next(token for token in names if token == part.name)
    if token in ARROWS:
        earlier = [names[arrow] for arrow in ARROWS[: ARROWS.index(token)] if arrow in names]
        rule, asked = "token.arrow", f"must wait for {listed(earlier)}"
    elif token == OMEGA:
        rule, asked = "token.omega", "must be the last task done"
    else:
        rule, asked = "token.number", f"must be the {ordinal(int(part.name))} task done"
    return _Demand("token", str(token), rule, f"T{names[token][1:]} {asked}.")
