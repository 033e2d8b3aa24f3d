"""Reports in words: a table for many missions, and paragraphs for one."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Final, NamedTuple

from crew import engine
from crew.analysis.check.report import Finding, Report
from crew.files.missions import goal_lines, logbook_number, mission_document, mission_from
from crew.model.errors import InputError
from crew.model.mission import Mission
from crew.model.record import Record
from crew.model.wording import listed, plain
from crew.render.goals import goal_sentence
from crew.render.names import crew_name

_COLUMN: Final = 19


class Source(NamedTuple):
    """A mission as the user named it, with its file and the line of each goal and section."""

    argument: str
    mission: Mission
    file: str
    lines: Mapping[str, int | None]

    @property
    def label(self) -> int | str:
        return self.mission.number or self.argument

    def place(self, key: str) -> str:
        line = self.lines.get(key)
        return f"{self.file}:{line}" if line else self.file


def read_sources(arguments: Iterable[str]) -> list[Source]:
    """Read missions by number or path, and report the faults of all of them at once."""
    sources, faults = [], list[str]()
    for argument in arguments:
        try:
            document = mission_document(argument)
            mission = replace(mission_from(document), number=logbook_number(argument))
            sources.append(Source(argument, mission, document.origin.name, goal_lines(document)))
        except InputError as error:
            faults += error.faults
    if faults:
        raise InputError(*faults)
    return sources


def _trick(game: Record) -> int | None:
    return engine.replay(game).state.verdict.trick


def crew_of(report: Report) -> str:
    return crew_name(report.table.players, report.table.variant)


def table_lines(done: Sequence[tuple[Source, Report]]) -> Iterator[str]:
    """A row for each mission and a column for each crew."""

    def cell(report: Report) -> str:
        if report.verdict != "consistent" or not report.win:
            return report.verdict.upper()
        loss = f"lost {_trick(report.loss):>2}" if report.loss else "no loss"
        return f"won {_trick(report.win):>2}, {loss}"

    rows = {"Mission": list(dict.fromkeys(crew_of(report) for _, report in done))}
    for source, report in done:
        rows.setdefault(source.argument, []).append(cell(report))
    for label, cells in rows.items():
        yield f"{label:>7}   {''.join(f'{text:<{_COLUMN}}' for text in cells)}".rstrip()


def summary(reports: Sequence[Report]) -> str:
    """What a table comes to."""
    verdicts = Counter(report.verdict for report in reports)
    counts = listed(f"{number} {verdict}" for verdict, number in sorted(verdicts.items()))
    return (
        f"{len(reports)} checks: {counts}. "
        "Consistent means that the solver found a game that wins, with open hands, and one that "
        "loses, and that the reference replayed both. The table gives the tricks that decided them."
    )


def headline(report: Report) -> str:
    """What follows the verdict: the games that show it."""
    if report.verdict == "impossible" or not report.win:
        return ""
    won = f" One game is won in trick {_trick(report.win)}"
    return won + (f", and another is lost in trick {_trick(report.loss)}." if report.loss else ".")


def finding_lines(finding: Finding, report: Report, source: Source) -> tuple[str, list[str]]:
    """A finding's sentence, and the lines of the file that it is about."""
    goals = {goal.id: goal for goal in report.table.mission.goals}
    quoted = finding.goals if finding.kind in ("conflict", "redundant") else ()
    lines = [
        f"{source.place(name)}, {name}: {goal_sentence(goals[name], report.table)}"
        for name in quoted
    ]
    sentence = finding.sentence
    if finding.section and lines:
        lines.append(f"{source.place(finding.section)}: The tasks.")
    elif finding.section:
        sentence = f"{source.place(finding.section)}: {sentence}"
    return plain(sentence), list(map(plain, lines))
