"""The command that checks every theorem and finds every counterexample."""

import sys
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

import click

from crew import files
from crew.analysis.workers import in_parallel
from crew.files.node import hint, quoted
from crew.model.clauses import STATED_BY
from crew.model.errors import InputError
from crew.model.wording import counted
from crew.terminal.output import FINDING, CleanCommand, emit, paragraph
from proofs import false_claims, theorems
from proofs.checking import check
from proofs.claim import FalseClaim
from proofs.tables import label
from proofs.theorem import Statement, Theorem

Line: TypeAlias = dict[str, Any]
"""One object of `--json` output."""


@click.command(
    cls=CleanCommand,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog="Example: python -m proofs radio --smtlib obligations",
)
@click.argument("words", nargs=-1, metavar="[WORD]...")
@click.option("--json", "as_json", is_flag=True, help="One JSON object a line.")
@click.option(
    "--smtlib",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Write each obligation to an SMT-LIB file, which must be unsat.",
)
@click.option("--list", "only_list", is_flag=True, help="Say what each states, and prove nothing.")
@click.option("--force", is_flag=True, help="Overwrite SMT-LIB files that differ.")
@click.option("--jobs", type=click.IntRange(1, 256), help="Worker processes. Default: all cores.")
def main(
    words: tuple[str, ...],
    as_json: bool,
    only_list: bool,
    smtlib: Path | None,
    force: bool,
    jobs: int | None,
) -> None:
    """Prove the theorems, and refute the false claims: all of them, or those with a WORD in their
    name, topic or clauses. A WORD may also be a function of the reference that states a clause.
    Exits 1 unless each theorem is proved, has satisfiable premises and
    fails under faulty rules."""
    if only_list:
        _list(_chosen(words), as_json)
        return
    lines = []
    with closing(in_parallel(partial(_examine, bool(smtlib)), _chosen(words), jobs)) as results:
        for line, scripts in results:
            if smtlib:
                _export(smtlib, scripts, force)
            lines.append(line)
            emit(line) if as_json else _show(lines)
    if not as_json:
        click.echo(f"\n{_summary(lines)}")
    sys.exit(FINDING if any(line["complaints"] for line in lines) else 0)


def _statements() -> dict[str, Theorem | FalseClaim]:
    every: list[Theorem | FalseClaim] = [*theorems(), *false_claims()]
    return {each.name: each for each in every}


def _chosen(words: tuple[str, ...]) -> list[str]:
    def has(each: Statement, word: str) -> bool:
        texts = each.name, each.topic, each.part, *each.rules
        stating = (function.__name__ for rule in each.rules for function in STATED_BY[rule])
        is_read = each.part == "equivalence" and word in stating
        return is_read or any(word.lower() in text.lower() for text in texts)

    every = _statements()
    for word in words:
        if not any(has(each, word) for each in every.values()):
            raise InputError(f"no theorem or claim matches {quoted(word)}.{hint(word, every)}")
    return [n for n, each in every.items() if not words or any(has(each, w) for w in words)]


def _list(names: list[str], as_json: bool) -> None:
    for each in map(_statements().__getitem__, names):
        kind = "theorem" if isinstance(each, Theorem) else "claim"
        if as_json:
            emit({kind: each.name, "sentence": each.sentence})
        else:
            click.secho(each.name + " (false)" * (kind == "claim"), bold=True)
            paragraph(f"{each.sentence} {each.remark}".strip(), "  ")


def _examine(export: bool, name: str) -> tuple[Line, dict[str, str]]:
    each = _statements()[name]
    about = {"sentence": each.sentence, "topic": each.topic, "rules": list(each.rules)}
    if isinstance(each, FalseClaim):
        game = each.counterexample()
        return {
            "claim": name,
            "status": "refuted" if game else "unknown",
            **about,
            "why": each.remark,
            "counterexample": game and files.record_data(game),
            "complaints": [] if game else ["no counterexample was found"],
        }, {}
    report = check(each, export)
    return {
        "theorem": name,
        "status": report.status,
        **about,
        "refuted_by": list(report.refuted_by),
        "reads": sorted(name for name in report.reads if name.startswith("crew.engine.")),
        "satisfiable": report.satisfiable,
        "tables": list(map(label, each.tables)),
        "obligations": report.cases,
        "complaints": report.complaints,
    }, report.scripts


def _export(folder: Path, scripts: dict[str, str], force: bool) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, script in scripts.items():
            path = folder / name
            if not (path.is_file() and path.read_bytes() == script.encode()):
                files.save_text(path, script, overwrite=force)
    except OSError as error:
        raise InputError(f"{quoted(str(folder))}: cannot be written: {error.strerror}.") from None


def _show(lines: list[Line]) -> None:
    """The latest line, under its topic's heading if it is the first of that topic."""
    *earlier, line = lines
    if not earlier or earlier[-1]["topic"] != line["topic"]:
        click.secho("\n" * bool(earlier) + line["topic"], bold=True)
    verdict = "FAILED" if line["complaints"] else "proved" if "theorem" in line else "false"
    mark = click.style(f"{verdict:7}", fg="red" if line["complaints"] else "green")
    click.echo(f"  {mark}{line.get('theorem') or line['claim']}")
    for text in _details(line):
        paragraph(text, " " * 9)


def _details(line: Line) -> Iterator[str]:
    yield line["sentence"]
    if line["complaints"]:
        yield from (f"- {complaint}" for complaint in line["complaints"])
    elif "claim" in line:
        yield f"No. {line['why']}"
    else:
        faults = counted(len(line["refuted_by"]), "fault")
        yield f"({counted(line['obligations'], 'obligation')}; fails under {faults})"


def _summary(lines: list[Line]) -> str:
    good = [line for line in lines if not line["complaints"]]
    proved = [line["obligations"] for line in good if "theorem" in line]
    return (
        f"{counted(len(proved), 'theorem')} proved in {counted(sum(proved), 'obligation')}, "
        f"{counted(len(good) - len(proved), 'false claim')} refuted, "
        f"{len(lines) - len(good)} failed."
    )
