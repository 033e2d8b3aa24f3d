"""`crew check`."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any, Final, TypeAlias, TypeVar

import click

from crew import files
from crew.analysis.workers import in_parallel
from crew.api.arguments import crews
from crew.api.campaign import Part, read_all
from crew.api.game import Game
from crew.api.mission import Mission
from crew.api.results import ToolResult, styled
from crew.api.tools import check
from crew.cli._options import (
    SOURCE,
    file_stem,
    force_option,
    games_option,
    jobs_option,
    json_option,
    parts_for,
    players_option,
    ruling_option,
    time_limit_option,
    variant_option,
)
from crew.files.decoding import source_name
from crew.model.table import CREW_SIZES, Variant
from crew.model.wording import counted, listed, plain
from crew.render.names import crew_name
from crew.terminal.output import FINDING, emit, paragraph, progress_bar, save_games

_T = TypeVar("_T")
_Done: TypeAlias = Sequence[tuple[Part, ToolResult]]
_COLUMN: Final = 19


def progress(results: Iterator[_T], total: int) -> Iterator[_T]:
    """The results, with a bar on a terminal and a line for each fifth of them in a log."""
    with progress_bar("crew", total) as bar:
        bar.set_description("Checking")
        for done, result in enumerate(results, 1):
            bar.update()
            if bar.disable and done % math.ceil(total / 5) == 0:
                click.echo(f"Checked {done} of {total}", err=True)
            yield result


@click.command("check", epilog="Example: crew check docs/examples/missions/fair-shares.toml")
@click.argument("names", metavar="[MISSION]...", nargs=-1, type=SOURCE)
@players_option
@variant_option
@ruling_option
@click.option("--findings", is_flag=True, help="Look for findings in the whole logbook too.")
@time_limit_option(30, "one mission, for one crew")
@jobs_option
@games_option
@force_option
@json_option
@click.pass_context
def command(
    ctx: click.Context,
    names: tuple[str, ...],
    players: int | None,
    variant: Variant | None,
    readings: dict[str, str],
    findings: bool,
    seconds: float,
    jobs: int | None,
    folder: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    """Show that a mission can be won and lost, or why not.

    MISSION is a logbook number, a library name, or the file of a mission or a campaign. Without
    one, all 50 missions are checked. For each crew size a solver finds a whole game that wins and
    one that loses, on some deal and with open hands, and the reference replays both. A mission that
    is named is also searched for goals, roles and settings without effect, and for rulings that
    matter. The exit status is 1 if a mission is impossible or the time runs out.
    """
    sizes = [size for size, _ in crews(players, variant, range(2, 6))]
    work = [
        (part, crew)
        for read in read_all(names or map(str, files.LOGBOOK))
        for part in parts_for(read, sizes)
        for crew in crews(players, variant, part.file.mission.players or CREW_SIZES["standard"])
    ]
    checker = partial(
        _check, rulings=readings, findings=findings or bool(names), time_limit=seconds
    )
    done: list[tuple[Part, ToolResult]] = []
    with closing(in_parallel(checker, [(p.mission, *crew) for p, crew in work], jobs)) as results:
        shown = results if names else progress(results, len(work))
        for (part, _), result in zip(work, shown, strict=True):
            if as_json:
                emit(result.to_dict() | part.keys)
            elif names:
                _tell(part, result, done)
            done.append((part, result))
    if not as_json:
        (_tell_campaigns if names else _tell_logbook)(done)
        _tell_of_drafts(done)
    if folder:
        save_games(folder, dict(_named_games(result for _, result in done)), force)
    ctx.exit(FINDING if any(result.verdict != "consistent" for _, result in done) else 0)


def _check(job: tuple[Mission, int, Variant], **options: Any) -> ToolResult:
    return check(job[0], job[1], variant=job[2], **options)


def _tell(part: Part, result: ToolResult, before: _Done) -> None:
    """One crew's verdict and findings, under the mission's title if it is the first."""
    if not before or before[-1][0] is not part:
        click.secho("\n" * bool(before) + plain(part.name), bold=True)
    click.echo(f"\n{styled(result)}")


def _sum(done: _Done) -> str:
    verdicts = sorted(Counter(result.verdict for _, result in done).items())
    return f"{counted(len(done), 'check')}: {listed(f'{n} {verdict}' for verdict, n in verdicts)}."


def _tell_campaigns(done: _Done) -> None:
    """Each campaign's sum, and the missions that need another look."""
    for label in dict.fromkeys(part.campaign for part, _ in done if part.place):
        own = [each for each in done if each[0].campaign == label]
        click.secho(f"\n{source_name(label)}, {_sum(own)}", bold=True)
        for part, result in own:
            if result.verdict != "consistent":
                crew = crew_name(result.players, result.variant)
                paragraph(f"{plain(part.name)}, {crew}: {result.verdict}.", "  ")


def _tell_of_drafts(done: _Done) -> None:
    """Tasks that are named side by side may have been meant as one draw."""
    missions = {part.file.label: part.file.mission for part, _ in done if not part.place}
    if sum(any(role.is_drafted for role in each.roles) for each in missions.values()) > 1:
        click.echo()
        paragraph(
            "These were checked one by one. To check them together, put include = [...] in a file."
        )


def _tell_logbook(done: _Done) -> None:
    """A row for each mission and a column for each crew, then the findings and the sum."""
    rows = {"Mission": list(dict.fromkeys(crew_name(r.players, r.variant) for _, r in done))}
    for _, result in done:
        rows.setdefault(result.mission, []).append(_cell(result))
    for label, cells in rows.items():
        click.echo(f"{label:>7}   {''.join(f'{text:<{_COLUMN}}' for text in cells)}".rstrip())
    noted = [each for each in done if each[1].findings]
    for place, (part, result) in enumerate(noted):
        click.echo("\n" * (not place), nl=False)
        _tell(part, result, noted[:place])
    click.echo()
    paragraph(
        f"{_sum(done)} "
        "Consistent means that the solver found a game that wins, with open hands, and one that "
        "loses, and that the reference replayed both. The table gives the tricks that decided them."
    )


def _cell(result: ToolResult) -> str:
    if result.verdict != "consistent":
        return str(result.verdict).upper()
    loss = f"lost {game.verdict.trick:>2}" if (game := result.loss) else "no loss"
    return f"won {result.win.verdict.trick:>2}, {loss}"


def _named_games(results: Iterable[ToolResult]) -> Iterator[tuple[str, Game]]:
    """`fair-shares-3-win`. Missions whose files have the same name are told apart by a number."""
    stems: dict[int | str, str] = {}
    for result in results:
        stem = file_stem(result.mission)
        while result.mission not in stems and stem in stems.values():
            stem += f"-{len(stems) + 1}"
        variant = "" if result.variant == "standard" else f"-{result.variant}"
        crew = f"{stems.setdefault(result.mission, stem)}-{result.players}{variant}"
        games = {"win": result.win, "loss": result.loss}
        games |= {f"{f.kind}-{place}": f.get("game") for place, f in enumerate(result.findings, 1)}
        yield from ((f"{crew}-{name}", game) for name, game in games.items() if game)
