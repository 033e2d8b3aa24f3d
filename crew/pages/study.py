"""What the solver finds for a mission's page: for each crew, a check and two games to show."""

from collections.abc import Sequence
from itertools import takewhile
from random import Random
from typing import Final, NamedTuple

from crew import engine
from crew.analysis.check import Report, check
from crew.constraints import Search
from crew.engine.deal import misfits
from crew.generate import dealing
from crew.generate.solving import solved_game
from crew.logic import Term, TimeLimit, and_, any_of, heed_limit, none_of
from crew.model.clauses import clauses
from crew.model.mission import Mission
from crew.model.moves import Play, Radio
from crew.model.record import Record, Result
from crew.model.rulings import Rulings
from crew.model.table import CREW_SIZES, Table

_USUAL_CREW: Final = 4
_DEALS_TRIED: Final = 3
_SHORT_GAME: Final = 3
_CONFLICTS: Final = 1_000
"""The solver's effort is limited, and not its time, so that every run finds the same game."""


class CrewStudy(NamedTuple):
    """One crew's check, and its two games."""

    report: Report
    win: Record | None
    loss: Record | None

    @property
    def table(self) -> Table:
        return self.report.table


class Study(NamedTuple):
    """A mission with each crew, the smallest first, and the crew that its page opens with."""

    crews: tuple[CrewStudy, ...]
    shown: CrewStudy

    @property
    def mission(self) -> Mission:
        return self.shown.table.mission

    @property
    def reports(self) -> tuple[Report, ...]:
        return tuple(crew.report for crew in self.crews)


def tables_of(mission: Mission, rulings: Rulings = Rulings()) -> list[Table]:
    """Every crew that the mission is meant for, the smallest first."""
    crews = sorted(
        (players, variant != "standard", variant)
        for variant, sizes in CREW_SIZES.items()
        for players in sizes
        if not mission.players or players in mission.players
    )
    return [Table.of(mission, players, variant, rulings) for players, _, variant in crews]


def study(tables: Sequence[Table], seconds: float = 30) -> Study:
    """Check every crew, and thoroughly the usual one: four players, or the nearest that fits.

    The search for telling games gets `seconds` too, after which the checks' own games are shown.
    """
    nearest = sorted(tables, key=lambda t: (any(misfits(t)), abs(t.players - _USUAL_CREW)))
    reports = [check(table, seconds, thorough=table is nearest[0]) for table in nearest]
    crews = {report.table: CrewStudy(report, report.win, report.loss) for report in reports}
    with TimeLimit(seconds).enforced():
        for report in reports:
            if report.win and (report is reports[0] or _may_lose_dully(report.table)):
                deal = _own_deal(report.table) or report.win
                win, loss = _telling_games(deal, shortest=report is reports[0])
                crews[report.table] = CrewStudy(report, win, loss or report.loss)
    shown = next((crew for crew in crews.values() if crew.win), crews[nearest[0]])
    return Study(tuple(crews[table] for table in tables), shown)


def _may_lose_dully(table: Table) -> bool:
    """Whether a loss might be by a plain task, and so show nothing of this mission's own."""
    return table.task_count > 0 and bool(table.mission.tasks.tokens or table.goals)


def _find(
    search: Search, result: Result, *conditions: Term, preferring: Sequence[Term] = ()
) -> Record | None:
    heed_limit()
    game = solved_game(search, result, *conditions, preferring=preferring, conflicts=_CONFLICTS)
    return game if isinstance(game, Record) else None


def _own_deal(table: Table) -> Record | None:
    """A win from a deal that the title seeds, so that two pages do not show the same cards."""
    chance = Random(ascii(table.mission.title))
    searches = (Search.of(Record(dealing.deal(table, chance))) for _ in range(_DEALS_TRIED))
    return next(filter(None, (_find(search, "won") for search in searches)), None)


def _telling_games(win: Record, shortest: bool) -> tuple[Record, Record | None]:
    """One deal and set-up, won, and lost if possible to a goal or a token alone, and late."""
    set_up = takewhile(lambda move: not isinstance(move, Play | Radio), win.moves)
    search = Search.of(Record(win.start, tuple(set_up)))
    outcome = search.outcome
    while shortest and (trick := engine.replay(win).state.verdict.trick or 0) > _SHORT_GAME:
        if not (sooner := _find(search, "won", outcome.won_by(trick - 1))):
            break
        win = sooner
    topic = "goal." if search.table.goals else "token."
    breaks = {c.id: outcome.breaks(c.id) for c in clauses().values() if c.kind == "loss"}
    own = any_of(broken for clause, broken in breaks.items() if clause.startswith(topic))
    others = (broken for clause, broken in breaks.items() if not clause.startswith(topic))
    particular = and_(own, none_of(others))
    late = outcome.open_before(_SHORT_GAME)
    return win, _find(search, "lost", preferring=[and_(particular, late), particular, late])
