"""A report in words, and as the data of `--json`."""

from collections.abc import Iterator
from typing import Any, Final

import click

from crew import engine
from crew.analysis.check.report import Finding, Report, label
from crew.files.missions import MissionFile
from crew.model.record import Record
from crew.model.wording import plain
from crew.render.goals import goal_sentence
from crew.render.names import crew_name
from crew.render.paragraphs import wrapped
from crew.shortcuts.grounds import rests_on

_COLOURS: Final = {"consistent": "green", "impossible": "red", "unknown": "yellow"}


def report_data(report: Report, file: MissionFile) -> dict[str, Any]:
    return {
        "mission": file.label,
        "players": report.table.players,
        "variant": report.table.variant,
        "verdict": report.verdict,
        "win": report.win,
        "loss": report.loss,
        "conflict": list(report.conflict),
        "findings": [
            {
                "kind": finding.kind,
                "goals": list(finding.goals),
                "lines": list(map(file.line, finding.goals)),
                "sentence": finding.sentence,
                **finding.details,
                **({"game": finding.game} if finding.game else {}),
                "rests_on": rests_on(finding.grounds),
            }
            for finding in report.findings
        ],
        "rests_on": rests_on(report.grounds),
    }


def report_lines(report: Report, file: MissionFile) -> Iterator[str]:
    """The verdict with the games that show it, and then the findings."""
    verdict = click.style(report.verdict, fg=_COLOURS[report.verdict])
    line = f"{crew_name(report.table.players, report.table.variant)}: {verdict}."
    if report.verdict != "impossible" and report.win:
        lost = f", and another is lost in trick {_trick(report.loss)}" if report.loss else ""
        line += f" One game is won in trick {_trick(report.win)}{lost}."
    yield line
    for finding in report.findings:
        yield from _finding_lines(finding, report, file)


def _trick(game: Record) -> int | None:
    return engine.replay(game).state.verdict.trick


def _finding_lines(finding: Finding, report: Report, file: MissionFile) -> Iterator[str]:
    """A finding's sentence, and the lines of the file that it is about."""

    def at(key: str, joint: str, text: str) -> str:
        return joint.join(filter(None, [file.place(key), text]))

    goals = {goal.id: goal for goal in report.table.mission.goals}
    quoted = finding.goals if finding.kind in ("conflict", "redundant") else ()
    lines = [
        at(name, ", ", f"{label(goals[name])}: {goal_sentence(goals[name], report.table)}")
        for name in quoted
    ]
    sentence = finding.sentence
    if finding.section and lines:
        lines.append(at(finding.section, ": ", "The tasks."))
    elif finding.section:
        sentence = at(finding.section, ": ", sentence)
    yield wrapped(plain(sentence), "  - ")
    yield from (wrapped(plain(line), "      ", "        ") for line in lines)
    if argument := finding.details.get("argument"):
        yield wrapped(plain(f"Why: {' '.join(argument)}"), "    ")
