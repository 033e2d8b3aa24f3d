"""A report for people, for programs and for CI, and the games that go with it."""

import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import click

from crew import engine, files
from crew.conform.findings import Data, Finding, game_data
from crew.conform.known import Known
from crew.conform.plan import in_runs
from crew.conform.run import Group, Report
from crew.model.clauses import clauses
from crew.model.errors import InputError
from crew.model.wording import counted, plain
from crew.render.account import account

Saved = Mapping[str, Path]
"""The file of each failure's game, by the failure's name."""


def save_games(report: Report, folder: Path) -> dict[str, Path]:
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


def _brief(reply: Data) -> str:
    shown = {key: value for key, value in reply.items() if key != "id" and value not in (None, [])}
    if "legal" in reply and "result" in reply:
        shown.pop("moves", None)
    text = files.as_line(shown)
    return text if len(text) <= 400 else f"{text[:397]}..."


def _details(finding: Finding, path: Path | None) -> Iterator[str]:
    if finding.rule:
        yield f"Rule:     {clauses()[finding.rule].sentence}"
    yield f"Fault:    {finding.what}"
    if finding.expected and finding.got:
        yield f"Expected: {_brief(finding.expected)}"
        yield f"Got:      {_brief(finding.got)}"
    if finding.ruling:
        name, _, reading = finding.ruling.partition("=")
        yield f"Ruling:   The reply would be right under {finding.ruling}. If that is meant, add"
        yield f'          "rulings": {files.as_line({name: reading})} to the greeting.'
    if finding.stderr:
        yield "Its standard error ended with:"
        yield from (f"  | {plain(line[:300])}" for line in finding.stderr.splitlines()[-20:])
    if finding.record:
        made = engine.replay(finding.record).made
        yield ""
        yield from account(finding.record, made)
        yield from (f'Then the illegal move "{move}".' for move in finding.record.moves[made:])
    if path:
        yield f"Saved as {plain(str(path))}"


def _now_passing(entry: Known) -> str:
    return f"{entry.place}: {entry} is listed as a known failure, but now passes. Remove it."


def summary(report: Report) -> str:
    """The outcome in one sentence."""
    counts = {
        "failure": len(report.failures),
        "known failure": len(report.groups) - len(report.failures),
        "outdated known failure": len(report.now_passing),
    }
    found = ", ".join(counted(count, noun) for noun, count in counts.items() if count)
    asked = f"{counted(report.vectors, 'vector')} and {counted(report.games, 'generated game')}"
    verb = "passed" if report.passed else "failed"
    return f"{plain(report.name)} {verb}: {found or 'no failures'} in {asked} (seed {report.seed})."


def as_text(report: Report, saved: Saved) -> Iterator[str]:
    for group in report.groups:
        yield click.style(_heading(group), fg=None if group.known else "red", bold=True)
        if not group.known:
            lines = _details(group.finding, saved.get(group.finding.name))
            yield from (f"  {line}".rstrip() for line in lines)
            yield ""
    yield from map(_now_passing, report.now_passing)
    yield from (f"Skipped {skipped}." for skipped in report.skipped)
    yield from report.notes
    yield click.style(summary(report), fg="green" if report.passed else "red", bold=True)


def as_data(report: Report, saved: Saved) -> Iterator[Data]:
    """A line for each failure, and then the summary."""
    for group in report.failures:
        finding, path = group.finding, saved.get(group.finding.name)
        yield {
            "rule": finding.rule,
            "kind": finding.kind,
            "message": finding.what,
            "game": finding.record and game_data(finding.record),
            "expected": finding.expected,
            "got": finding.got,
            "ruling": finding.ruling,
            "stderr": finding.stderr or None,
            "count": group.count,
            "missions": sorted(group.missions),
            "file": path and str(path),
        }
    yield {
        "summary": summary(report),
        "passed": report.passed,
        "engine": report.name,
        "seed": report.seed,
        "vectors": report.vectors,
        "games": report.games,
        "requests": report.requests,
        "failures": len(report.failures),
        "known": [group.finding.name for group in report.groups if group.known],
        "now_passing": list(map(str, report.now_passing)),
        "skipped": report.skipped,
        "notes": report.notes,
    }


def as_junit(report: Report, saved: Saved) -> str:
    """A case for each mission that passed, each failure, and each thing that was skipped."""
    suite = ElementTree.Element("testsuite", name=_for_xml(f"crew conform: {plain(report.name)}"))

    def case(name: str, outcome: str | None = None, message: str = "", text: str = "") -> None:
        test = ElementTree.SubElement(suite, "testcase", classname="conform", name=_for_xml(name))
        if outcome:
            ElementTree.SubElement(test, outcome, message=_for_xml(message)).text = _for_xml(text)

    failed = {mission for group in report.groups for mission in group.missions}
    for mission in sorted(report.missions - failed):
        case(f"mission {mission}")
    for group in report.groups:
        finding = group.finding
        if group.known:
            case(f"{finding.name} (known)", "skipped", _heading(group))
        else:
            text = click.unstyle("\n".join(_details(finding, saved.get(finding.name))))
            case(finding.name, "failure" if finding.rule else "error", finding.what, text)
    for entry in report.now_passing:
        case(f"{entry} (known)", "failure", _now_passing(entry))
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
