"""`crew compare`."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from crew import engine, files
from crew.cli._options import (
    SOURCE,
    force_option,
    games_option,
    json_option,
    one_crew,
    players_option,
    ruling_option,
    time_limit_option,
    variant_option,
)
from crew.model.record import Record
from crew.model.rulings import Rulings
from crew.model.table import CREW_SIZES, Table, Variant
from crew.model.wording import plain
from crew.render.account import account, verdict_line
from crew.render.missions import mission_name
from crew.render.names import crew_name
from crew.terminal.output import FINDING, emit, paragraph, save_games

if TYPE_CHECKING:
    from crew.analysis.compare import Comparison

_SIDES = "AB"
_MEANINGS = {
    "equivalent": "A and B are equivalent: the same plays win both.",
    "harder": "A is harder than B: every play that wins A wins B, but not the other way round.",
    "easier": "A is easier than B: every play that wins B wins A, but not the other way round.",
    "incomparable": "A and B are incomparable: each is won by a play that loses the other.",
    "unknown": "How A stands to B is unknown: the time limit of {seconds:g} s was reached.",
}


@click.command("compare", epilog="Example: crew compare 44 13 --players 4")
@click.argument("names", metavar="A B [MISSION]...", nargs=-1, type=SOURCE)
@click.option("--logbook", is_flag=True, help="Rank all 50 missions, with any that are named.")
@players_option
@variant_option
@ruling_option
@time_limit_option(30, "one pair of missions")
@games_option
@click.option("--draw", type=click.Path(path_type=Path), help="Draw the ranking in this SVG file.")
@force_option
@json_option
@click.pass_context
def command(
    ctx: click.Context,
    names: tuple[str, ...],
    logbook: bool,
    players: int | None,
    variant: Variant | None,
    readings: dict[str, str],
    seconds: float,
    folder: Path | None,
    draw: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    """Say whether every play that wins mission A wins B, and the reverse.

    A and B are logbook numbers or mission files. Both judge the same deal, play, drawing order,
    owners and roles of the same name, and the one with fewer tasks takes the first of them. Three
    or more missions are ranked in a harder-than graph. There are four players unless you say
    otherwise. The exit status is 1 if the time runs out.
    """
    from crew.analysis.check.telling import read_sources
    from crew.analysis.compare import compare, graph_lines, graph_svg, harder_than_graph

    names = (*map(str, files.LOGBOOK if logbook else ()), *names)
    if len(names) < 2:
        raise click.UsageError("name two missions, or use --logbook.")
    ranking = len(names) > 2 or draw is not None
    if ranking and folder:
        raise click.UsageError("--games goes with two missions, and not with a ranking.")
    if draw and draw.suffix.lower() != ".svg":
        raise click.UsageError("--draw needs a file name that ends in .svg.")
    if draw:
        files.check_writable(draw, overwrite=force)
    sources, rulings = read_sources(names), Rulings().updated(readings)
    missions = [source.mission for source in sources]
    sizes = [set(mission.players) for mission in missions if mission.players]
    shared = sorted(set.intersection(*sizes)) if sizes else CREW_SIZES["standard"]
    players, variant = one_crew(players, variant, shared)
    crew = {"players": players, "variant": variant}

    if ranking:
        graph = harder_than_graph(missions, players, variant, rulings, seconds)
        if as_json:
            for group in graph:
                unknown = [pair for pair in graph.graph["unknown"] if pair[0] in group]
                emit(
                    {"missions": group, **crew, "harder_than": [*graph[group]], "unknown": unknown}
                )
        else:
            click.secho(f"Win conditions for {crew_name(players, variant)}", bold=True)
            for line in graph_lines(graph):
                paragraph(line, "  ", "    ")
        if draw:
            files.save_text(draw, graph_svg(graph), overwrite=force)
        ctx.exit(FINDING if graph.graph["unknown"] else 0)

    first, second = (Table.of(mission, players, variant, rulings) for mission in missions)
    comparison = compare(first, second, seconds)
    if as_json:
        emit({"A": sources[0].label, "B": sources[1].label, **crew, **_data(comparison)})
    else:
        _tell(comparison, (first, second), seconds)
    if folder:
        games: dict[str, Record] = {}
        for side, (won, lost) in comparison.only_wins.items():
            games |= {f"only-{_SIDES[side]}-won": won, f"only-{_SIDES[side]}-lost": lost}
        save_games(folder, games, force)
    ctx.exit(FINDING if comparison.relation == "unknown" else 0)


def _data(comparison: Comparison) -> dict[str, Any]:
    return {
        "relation": comparison.relation,
        "games": [
            {"wins": _SIDES[side], "won": files.record_data(won), "lost": files.record_data(lost)}
            for side, (won, lost) in comparison.only_wins.items()
        ],
        "impossible": [_SIDES[side] for side in comparison.impossible],
        "differences": [
            {"only": _SIDES[side], "sentence": sentence}
            for side, sentence in comparison.other_rules
        ],
    }


def _tell(comparison: Comparison, tables: Sequence[Table], seconds: float) -> None:
    for letter, table in zip(_SIDES, tables, strict=True):
        click.secho(f"{letter}: {plain(mission_name(table.mission))}", bold=True)
    click.echo()
    crew = crew_name(tables[0].players, tables[0].variant)
    paragraph(f"With {crew}, {_MEANINGS[comparison.relation].format(seconds=seconds)}")
    for side in comparison.impossible:
        paragraph(f"No play at all wins {_SIDES[side]}: crew check says why.")
    if comparison.other_rules:
        click.echo("\nOther differences, which the comparison leaves aside:")
    for side, sentence in comparison.other_rules:
        paragraph(plain(sentence), f"  - Only {_SIDES[side]}: ", "    ")
    for side, difference in comparison.only_wins.items():
        won, lost = difference
        click.secho(f"\nA play that wins {_SIDES[side]} and loses {_SIDES[1 - side]}", bold=True)
        click.echo("\n".join(account(difference.play, len(difference.play.moves))))
        for letter, game in (_SIDES[side], won), (_SIDES[1 - side], lost):
            click.echo(f"{letter}: {verdict_line(engine.replay(game).state)}")
