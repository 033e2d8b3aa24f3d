"""`crew compare`."""

from pathlib import Path

import click

from crew import files
from crew.api.mission import load_all
from crew.api.results import styled
from crew.api.tools import compare, tables_for_all
from crew.cli._options import (
    SOURCE,
    force_option,
    games_option,
    json_option,
    players_option,
    ruling_option,
    time_limit_option,
    variant_option,
)
from crew.model.table import Table, Variant
from crew.render.names import crew_name
from crew.terminal.output import FINDING, emit, paragraph, save_games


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
    missions = load_all(names)
    if ranking:
        tables = tables_for_all(missions, players, variant, readings)
        ctx.exit(_rank(tables, seconds, as_json, draw, force))
    a, b = missions
    result = compare(a, b, players, variant=variant, rulings=readings, time_limit=seconds)
    emit(result.to_dict()) if as_json else click.echo(styled(result))
    if folder:
        games = {f"only-{g.wins}-{end}": g[end] for g in result.games for end in ("won", "lost")}
        save_games(folder, games, force)
    ctx.exit(FINDING if result.relation == "unknown" else 0)


def _rank(
    tables: list[Table], seconds: float, as_json: bool, draw: Path | None, force: bool
) -> int:
    from crew.analysis.compare.graph import harder_than_graph
    from crew.analysis.compare.telling import graph_data, graph_lines
    from crew.render.ranking import graph_svg

    graph, players, variant = (
        harder_than_graph(tables, seconds),
        tables[0].players,
        tables[0].variant,
    )
    if as_json:
        for line in graph_data(graph, players=players, variant=variant):
            emit(line)
    else:
        click.secho(f"Win conditions for {crew_name(players, variant)}", bold=True)
        for text in graph_lines(graph):
            paragraph(text, "  ", "    ")
    if draw:
        files.save_text(draw, graph_svg(graph), overwrite=force)
    return FINDING if graph.graph["unknown"] else 0
