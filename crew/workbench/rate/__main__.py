"""`python -m crew.workbench.rate FILE` renews the stored ratings."""

from pathlib import Path

import click

from crew.model.table import CREW_SIZES
from crew.workbench.rate import stored
from crew.workbench.rate.sweep import on_cores


@click.command()
@click.argument("path", type=click.Path(dir_okay=False, path_type=Path))
@click.option(
    "--players",
    "crews",
    type=click.IntRange(2, 5),
    multiple=True,
    default=CREW_SIZES["standard"],
    help="Crews to rate, besides those in the file. Repeatable.",
)
@click.option("--deals", type=click.IntRange(1), default=stored.DEALS, show_default=True)
@click.option("--jobs", type=click.IntRange(1), help="Processes to use; by default, all cores.")
def main(path: Path, crews: tuple[int, ...], deals: int, jobs: int | None) -> None:
    """Renew the ratings in PATH that are missing or stale. Run it again to resume."""
    for (mission, players), rating in stored.renew(path, crews, deals, on_cores(jobs)):
        shares = f"{rating.best.share:.1%} at best, {rating.random.share:.1%} at random"
        click.echo(f"Mission {mission}, {players} players: {shares}")
    click.echo(f"{path} is up to date.")


if __name__ == "__main__":
    main()
