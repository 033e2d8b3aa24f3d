"""A report for people, for programs and for CI, and the games that go with it."""

import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import click

from crew import engine, files
from crew.conform.findings import TROUBLES, Data, Finding
from crew.conform.known import Known
from crew.conform.outcome import Group, Outcome
from crew.conform.plain import game_data
from crew.model.clauses import clauses
from crew.model.errors import InputError
from crew.model.record import Record
from crew.model.wording import counted, in_runs, plain
from crew.render.account import account

_SHOWN = 1500
"""How many characters of a reply a report shows."""
_EXPLAINING_SECONDS = 5

Saved = Mapping[str, Path]
"""The file of each failure's game, by the failure's name."""


def save_games(report: Outcome, folder: Path) -> dict[str, Path]:
    """Write each failure's game. A file is named after its content, so none is overwritten."""
    saved = {}
    for finding in (group.finding for group in report.failures):
        if not finding.record:
            continue
        labels = {"note": finding.what} | ({"expect": finding.expected} if finding.expected else {})
        text = files.as_json(files.record_data(replace(finding.record, labels=labels)))
        digest = hashlib.sha256(text.encode()).hexdigest()
        paths = [folder / f"{finding.name}-{digest[n : n + 6]}.json" for n in range(59)]
        try:
            folder.mkdir(parents=True, exist_ok=True)
            same = (p for p in paths if not p.exists() or p.read_bytes() == text.encode())
            path = next(same, paths[0])
        except OSError as error:
            cause = (error.strerror or str(error)).lower()
            raise InputError(f"{plain(str(folder))}: cannot be written: {cause}.") from None
        if not path.exists():
            files.save_text(path, text)
        saved[finding.name] = path
    return saved


def _heading(group: Group) -> str:
    several = len(group.missions) > 1
    where = f", in mission{'s' * several} {in_runs(group.missions)}" if group.missions else ""
    times = counted(group.count, "game") if group.finding.record else "at the greeting"
    return f"{'KNOWN' if group.known else 'FAIL'} {group.finding.name} ({times}{where})"


def _shown(data: object) -> str:
    text = files.as_line(data)
    return plain(text if len(text) <= _SHOWN else f"{text[:_SHOWN]}... ({len(text):,} characters)")


def _details(group: Group, path: Path | None) -> Iterator[str]:
    finding = group.finding
    if finding.rule:
        yield f"Rule:     {clauses()[finding.rule].sentence}"
    yield f"Fault:    {finding.what}"
    if pattern := group.patterns.most_common(1) and group.patterns.most_common(1)[0][0]:
        yield f"Pattern:  {pattern}"
    if finding.place and finding.record:
        yield f"Shortest: {finding.place}"
        yield f"Log says: {_shown(finding.record.labels.get('expect'))}"
        yield f"We say:   {_shown(finding.expected)}"
    else:
        answers = {"Expected": finding.expected, "Got": finding.got}
        yield from (f"{label + ':':9} {_shown(data)}" for label, data in answers.items() if data)
    for ruling, count in group.rulings.most_common(1):
        if 2 * count >= group.count:
            yield from _ruling(ruling, count, group)
    if finding.stderr:
        yield "Its standard error ended with:"
        yield from (f"  | {plain(line[:300])}" for line in finding.stderr.splitlines()[-20:])
    if finding.record:
        yield ""
        yield from _story(finding, finding.record)
    if path:
        yield f"Saved as {plain(str(path))}"


def _ruling(ruling: str, count: int, group: Group) -> Iterator[str]:
    name, _, reading = ruling.partition("=")
    which = (
        "this"
        if group.count == 1
        else "all of these"
        if count == group.count
        else f"{count} of these"
    )
    yield f"Ruling:   {ruling} would explain {which}. If that is meant,"
    if group.finding.place:
        yield f"          run again with --ruling {ruling}."
    else:
        yield f'          add "rulings": {files.as_line({name: reading})} to the greeting.'


def _story(finding: Finding, record: Record) -> Iterator[str]:
    made = engine.replay(record).made
    yield from account(finding.win or record, None if finding.win else made)
    yield from (f'Then the illegal move "{plain(str(move))}".' for move in record.moves[made:])
    if finding.win:
        yield "This line wins."
    elif finding.kind == "false-win":
        from crew.analysis.solve import why_unwinnable
        from crew.analysis.solve.report import reason_lines

        if reasons := why_unwinnable(
            record, distress=finding.distress, seconds=_EXPLAINING_SECONDS
        ):
            yield from reason_lines(record, reasons)


def _now_passing(entry: Known) -> str:
    return f"{entry.place}: {entry} is listed as a known failure, but now passes. Remove it."


def summary(report: Outcome) -> str:
    """The outcome in one sentence."""
    counts = {
        "failure": len(report.failures),
        "known failure": len(report.groups) - len(report.failures),
        "outdated known failure": len(report.now_passing),
    }
    found = ", ".join(counted(count, noun) for noun, count in counts.items() if count)
    verb = "passed" if report.passed else "failed"
    if report.interrupted or report.errors:
        verb = "was interrupted" if report.interrupted else "could not be checked in full"
    return f"{plain(report.name)} {verb}: {found or 'no failures'} in {report.scope()}."


def as_text(report: Outcome, saved: Saved) -> Iterator[str]:
    for group in report.groups:
        yield click.style(_heading(group), fg=None if group.known else "red", bold=True)
        if not group.known:
            lines = _details(group, saved.get(group.finding.name))
            yield from (f"  {line}".rstrip() for line in lines)
            yield ""
    yield from map(_now_passing, report.now_passing)
    yield from (f"Skipped {skipped}." for skipped in report.skipped)
    yield from report.notes
    yield click.style(summary(report), fg="green" if report.passed else "red", bold=True)


def as_data(report: Outcome, saved: Saved) -> Iterator[Data]:
    """A line for each failure of a run."""
    for group in report.failures:
        finding, path = group.finding, saved.get(group.finding.name)
        yield {
            "rule": finding.rule,
            "kind": finding.kind,
            "message": finding.what,
            "game": finding.record and game_data(finding.record),
            "expected": finding.expected,
            "got": _disputed_part(finding),
            "ruling": finding.ruling,
            "stderr": finding.stderr or None,
            "count": group.count,
            "missions": sorted(group.missions),
            "file": path and str(path),
            "win": finding.win and files.record_data(finding.win),
        }


def _disputed_part(finding: Finding) -> Data | None:
    """Of a view, just the keys that `expected` has."""
    if not (finding.op == "view" and finding.expected and finding.got):
        return finding.got
    view = finding.got["view"] | {"seat": finding.expected["seat"]}
    return {key: view[key] for key in finding.expected}


def summary_data(report: Outcome) -> Data:
    return {
        "summary": summary(report),
        "passed": report.passed,
        **report.figures(),
        "failures": len(report.failures),
        "known": [group.finding.name for group in report.groups if group.known],
        "now_passing": list(map(str, report.now_passing)),
        "skipped": report.skipped,
        "notes": report.notes,
    }


def as_junit(command: str, report: Outcome, saved: Saved) -> str:
    """A case for each mission that passed, each failure, and each thing that was skipped."""
    suite = ElementTree.Element("testsuite", name=_for_xml(f"crew {command}: {plain(report.name)}"))

    def case(name: str, outcome: str | None = None, message: str = "", text: str = "") -> None:
        test = ElementTree.SubElement(suite, "testcase", classname=command, name=_for_xml(name))
        if outcome:
            ElementTree.SubElement(test, outcome, message=_for_xml(message)).text = _for_xml(text)

    passed = report.topics.difference(*(group.topics for group in report.groups))
    for topic in sorted(passed, key=lambda topic: (len(topic), topic)):
        case(topic)
    for group in report.groups:
        finding = group.finding
        if group.known:
            case(f"{finding.name} (known)", "skipped", _heading(group))
        else:
            lines = _heading(group), *_details(group, saved.get(finding.name))
            outcome = "error" if finding.kind in TROUBLES else "failure"
            case(finding.name, outcome, finding.what, click.unstyle("\n".join(lines)))
    for error in [*report.errors, *["The run was interrupted."] * report.interrupted]:
        case("the whole run", "error", error, error)
    for entry in report.now_passing:
        case(f"{entry} (known)", "failure", _now_passing(entry), _now_passing(entry))
    for skipped in report.skipped:
        case(skipped, "skipped", "not tested")
    suite.set("tests", str(len(suite)))
    for total, outcome in ("failures", "failure"), ("errors", "error"), ("skipped", "skipped"):
        suite.set(total, str(len(suite.findall(f"testcase/{outcome}"))))
    suites = ElementTree.Element("testsuites")
    suites.append(suite)
    ElementTree.indent(suites)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{ElementTree.tostring(suites, "unicode")}\n'


def _for_xml(text: str) -> str:
    """XML has no way to spell these two, which `plain` lets through."""
    return text.replace("\ufffe", "\ufffd").replace("\uffff", "\ufffd")
