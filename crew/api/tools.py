"""`check`, `solve`, `compare` and `rate`. Each loads its solvers when it is first called."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any, Final

from crew.api.arguments import RulingsLike, as_flag, as_seconds, as_style, one_crew
from crew.api.campaign import CampaignLike, Part, campaign_or_mission, crew_for, parts_of
from crew.api.game import GameLike, as_game, record_of
from crew.api.mission import Mission, MissionLike, file_of, table_of
from crew.api.results import ToolResult, styled
from crew.files import Node
from crew.files.decoding import source_name
from crew.files.missions import MissionFile
from crew.generate.dealing import check_fit
from crew.model.errors import InputError
from crew.model.record import Record
from crew.model.table import Table
from crew.model.wording import plain
from crew.players.occasions import RATING_EFFORT

if TYPE_CHECKING:
    from crew.analysis.rate import Plan
    from crew.analysis.rate.sweep import Rating
    from crew.analysis.rate.trial import SetUpKind

MOST_DEALS: Final = 10**9
_WORST_FIRST: Final = ("impossible", "unknown", "consistent")


def check(
    mission: MissionLike | CampaignLike,
    players: int | None = None,
    *,
    variant: str | None = None,
    rulings: RulingsLike = None,
    findings: bool = True,
    time_limit: float = 30,
) -> ToolResult:
    """Show that one crew can win and lose a mission, on some deal and with open hands, or why not.

    With `findings` it also looks for what has no effect, and for rulings that matter. A campaign's
    result has one of these for each of its `missions`, and the worst `verdict` among them.

    >>> check(9, 4).verdict
    'consistent'
    """
    from crew.analysis import check as checking
    from crew.analysis.check import telling

    read = campaign_or_mission(mission)
    crew, seconds = crew_for(read, players, variant), as_seconds(time_limit)
    parts, results = parts_of(read, crew[:1]), []
    for part in parts:
        table = table_of(part.mission, *crew, rulings)
        report = checking.check(table, seconds, thorough=as_flag(findings, "findings"))
        told = partial(telling.report_lines, report, part.file)
        results.append(ToolResult(telling.report_data(report, part.file) | part.keys, told))
    if isinstance(read, MissionFile):
        return results[0]
    verdict = min((result.verdict for result in results), key=_WORST_FIRST.index)
    data = {"campaign": read.label, "verdict": verdict, "missions": results}
    return ToolResult(data, partial(_under_their_names, parts, results))


def _under_their_names(parts: list[Part], results: list[ToolResult]) -> Iterator[str]:
    for part, result in zip(parts, results, strict=True):
        yield from (plain(part.name), styled(result))


def solve(
    game: GameLike,
    *,
    distress: bool = False,
    explain: bool = True,
    time_limit: float = 60,
) -> ToolResult:
    """Say whether a game, or the one in a file or its data, can still be won with open hands.

    With `distress` the signal is sent if nothing else wins. With `explain`, an unwinnable game
    gets the move that lost it, and the demands that clash.

    >>> from crew import Game
    >>> solve(Game.deal(3, seed=2)).game.verdict.result
    'won'
    """
    record = record_of(as_game(game))
    distress, explain = as_flag(distress, "distress"), as_flag(explain, "explain")
    return solve_record(record, distress, explain, as_seconds(time_limit))


def solve_record(
    record: Record, distress: bool, explain: bool, seconds: float, *, brief: bool = False
) -> ToolResult:
    """`solve` for a game that is known to be legal. A `brief` result prints as one line."""
    from crew.analysis.solve import report

    found = report.report_on(report.Question(record, distress, seconds, explain))
    told = partial(report.report_line if brief else report.report_lines, found)
    return ToolResult(report.report_data(found), told, names=record.start.names)


def compare(
    a: MissionLike,
    b: MissionLike,
    players: int | None = None,
    *,
    variant: str | None = None,
    rulings: RulingsLike = None,
    time_limit: float = 30,
) -> ToolResult:
    """Say whether every play that wins one mission wins the other, and the reverse.

    >>> compare(44, 13, 4).relation
    'harder'
    """
    from crew.analysis.compare import pair, telling

    missions, seconds = [_side("A", a), _side("B", b)], as_seconds(time_limit)
    first, second = tables_for_all(missions, players, variant, rulings)
    comparison = pair.compare(first, second, seconds)
    data = {"A": file_of(missions[0]).label, "B": file_of(missions[1]).label}
    crew = {"players": first.players, "variant": first.variant}
    told = partial(telling.comparison_lines, comparison, seconds)
    return ToolResult({**data, **crew, **telling.comparison_data(comparison)}, told)


def tables_for_all(
    missions: list[Mission], players: int | None, variant: str | None, rulings: RulingsLike
) -> list[Table]:
    """Several missions for one crew: by default one that all of them are meant for."""
    sizes = [set(read.players) for m in missions if (read := file_of(m).mission).players]
    crew = one_crew(players, variant, sorted(set.intersection(*sizes)) if sizes else None)
    return [_fitting(mission, table_of(mission, *crew, rulings)) for mission in missions]


def _side(letter: str, mission: MissionLike) -> Mission:
    """A file's faults name the file. Those of data need to say which of the two it is."""
    with _about(f"mission {letter}" if isinstance(mission, Mapping) else ""):
        return Mission(mission)


def _fitting(mission: Mission, table: Table) -> Table:
    with _about(source_name(str(file_of(mission).label))):
        check_fit(table)
    return table


@contextmanager
def _about(name: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(*(f"{name}: " * bool(name) + fault for fault in error.faults)) from None


def rate(
    mission: MissionLike | CampaignLike,
    players: int | None = None,
    *,
    deals: int = 200,
    seed: int = 1,
    setup: str = "best",
    distress: bool = False,
    variant: str | None = None,
    rulings: RulingsLike = None,
    time_limit: float = 60,
    jobs: int = 1,
    hands: str = "open",
    effort: int = RATING_EFFORT,
) -> ToolResult:
    """Estimate the share of deals that can be won with open hands: a ceiling for people.

    `setup` is ``"best"`` or ``"random"``, and `time_limit` is for one deal. More `jobs` than one
    start processes, so a script then needs ``if __name__ == "__main__":``. A campaign's result
    has a rating for each of its `missions`.

    With ``hands="hidden"`` it is the share that the computer crew wins, at this `effort`.

    >>> rate(1, 4, deals=10).share
    1.0
    """
    from crew.analysis.rate import plot, report, sweep, trial

    read = campaign_or_mission(mission)
    crew = crew_for(read, players, variant)
    parts = parts_of(read, crew[:1])
    missions = [part.mission for part in parts]
    is_open = Node(hands, label="hands").word(("open", "hidden"), "kind of hands") == "open"
    set_up = Node(setup, label="setup").word(trial.SET_UPS, "set-up")
    if not is_open and set_up != "best":
        raise InputError("setup is for open hands: the computer crew makes its own choices.")
    if is_open and effort != RATING_EFFORT:
        raise InputError('effort is for the computer crew: add hands="hidden".')
    kinds = [set_up] if is_open else trial.HIDDEN_HANDS
    plan = rating_plan(missions, *crew, rulings, deals, seed, kinds, distress, time_limit, effort)
    ratings = sweep.rate(plan, Node(jobs, label="jobs").number(1, 1024))
    lines = list(rating_data(plan, ratings, parts))
    data = (
        lines[0] if isinstance(read, MissionFile) else {"campaign": read.label, "missions": lines}
    )
    told = partial(report.rating_lines, plan, ratings)
    return ToolResult(data, told, partial(plot.as_image, plan, ratings))


def rating_data(
    plan: Plan, ratings: Sequence[Rating], parts: Sequence[Part]
) -> Iterator[dict[str, Any]]:
    """The lines of `crew rate --json`."""
    from crew.analysis.rate import report

    for rating, part in zip(ratings, parts, strict=True):
        yield from (d | part.keys for d in report.rating_data(plan, [rating], [part.file.label]))


def rating_plan(
    missions: Sequence[Mission],
    players: int | None,
    variant: str | None,
    rulings: RulingsLike,
    deals: int,
    seed: int,
    kinds: Sequence[SetUpKind],
    distress: bool,
    time_limit: float,
    effort: int,
) -> Plan:
    """What `rate` is to do, for any number of missions and set-ups."""
    from crew.analysis.rate import Plan, trial

    tables = tuple(_fitting(m, table_of(m, players, variant, rulings)) for m in missions)
    style = as_style(seed, effort)
    deals = Node(deals, label="deals").number(1, MOST_DEALS)
    terms = trial.terms_for(kinds, as_flag(distress, "distress"))
    return Plan(tables, deals, style.seed, terms, as_seconds(time_limit), style.effort)
