"""The fan tasks among the examples and the library's add-ons ask what their sources do."""

from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from crew import engine, files
from crew.constraints import Search
from crew.files.campaigns import CampaignFile, read_campaign_or_mission
from crew.generate import dealing
from crew.generate.solving import solved_game
from crew.logic import TimeLimit
from crew.model.moves import Bid
from crew.model.table import Table
from crew.model.tasks import Task
from tests.agreement import profile
from tests.goals import fan_missions
from tests.goals.deals import Deal, deals
from tests.goals.terms import result_of

FAN_TASKS = {path.stem: path for path in (profile.ROOT / "docs/examples/fan-tasks").glob("*.toml")}
ADD_ONS = {name[8:]: name for name in files.library_names() if name.startswith("add-ons/")}
SOURCES = dict(sorted((FAN_TASKS | ADD_ONS).items()))


def levels_of(name):
    """Each mission of a source, and whether a deal wins it by the source's own words."""
    read, asks = read_campaign_or_mission(SOURCES[name]), vars(fan_missions)[name.replace("-", "_")]
    if not isinstance(read, CampaignFile):
        return [(read.mission, lambda deal: asks(deal, *deal.roles.values()))]
    levels = enumerate(read.campaign.missions)
    return [(mission, lambda deal, n=n: asks(deal, n)) for n, mission in levels]


def set_up(deal, table, chance):
    """An owner at random, and bids and tasks that often suit the deal."""
    mission, seats = table.mission, table.seats
    bidders = [(seat, (seat + 1) % seats) for seat in deal.clockwise() if mission.bids]
    bidders += [(None, deal.commander) for _ in mission.role_bids]
    roles = {role.name: chance.randrange(seats) for role in mission.roles}
    tasks = _tasks(deal, table, chance) if table.task_count else ()
    return tasks is not None and replace(deal.with_bids(bidders, chance), roles=roles, tasks=tasks)


def _tasks(deal, table, chance):
    """From a run of tricks, or two from each of some. Now and then one has any owner."""
    first, colour = chance.randrange(table.tricks), chance.choice("PBGY")
    pile = {c for c in table.task_pile if c[0] == colour or not table.mission.tasks.one_colour}
    won = [[Task(c, trick.winner) for c in trick.cards if c in pile] for trick in deal.tricks]
    pairs = [own[:2] for own in chance.sample(won, table.seats)]
    tasks = [t for own in chance.choice([won, won[first : first + 5], pairs]) for t in own]
    if len(tasks) < table.task_count:
        return None
    one, *others = chance.sample(tasks, table.task_count)
    return one._replace(owner=chance.choice([one.owner] * 9 + [*deal.seats])), *others


def results(name, each):
    """Hold the file to some deals that the source calls won, and as many that it calls lost."""
    chance, seen = Random(name), set()
    for mission, wins in levels_of(name)[:9:4]:
        for seats in (seats for seats in (3, 4, 5) if seats in (mission.players or [seats])):
            table = Table.of(mission, seats)
            for result in "won", "lost":
                tried = filter(None, (set_up(deal, table, chance) for deal in deals(seats, 1000)))
                for deal in islice((d for d in tried if wins(d) == (result == "won")), each):
                    assert result_of(deal.record(mission)) == result, deal
                    seen.add(result)
    return seen


@pytest.mark.parametrize("name", SOURCES)
def test_a_deal_ends_as_the_source_says(name):
    assert results(name, each=1) == {"won", "lost"}


@pytest.mark.slow
@pytest.mark.parametrize("name", SOURCES)
def test_many_deals_do_and_so_does_a_win_that_the_solver_finds(name):
    assert results(name, each=6) == {"won", "lost"}
    mission, wins = levels_of(name)[0]
    for seats in 3, 4, 5:
        search = Search(Table.of(mission, seats), backend="cadical")
        record = solved_game(search, "won", played_on=True, limit=TimeLimit(60))
        end = engine.replay(record).state
        bids = tuple((move.seat, move.tricks) for move in record.moves if isinstance(move, Bid))
        assert wins(Deal(record.start.hands, end.tricks, dict(end.roles), end.tasks, bids)), record


@pytest.mark.parametrize("seats", [3, 4, 5])
def test_the_add_ons_are_set_up_as_their_sources_say(seats):
    def table(name, level=0):
        return Table.of(levels_of(name)[level][0], seats)

    counts = {
        "four-in-a-row": 4,
        "lowest-four": 4,
        "one-job": 1,
        "both-at-once": 2 * seats,
        "luck-of-the-draw": 5 if seats == 5 else 2 * seats,
        "endurance-silence": 4,
        "endurance-late-tasks": 5,
    }
    assert {name: table(name).task_count for name in ADD_ONS} == dict.fromkeys(ADD_ONS, 0) | counts
    ways = {name: table(name).mission.tasks.assign for name in counts}
    assert ways == dict.fromkeys(counts, "draft") | {
        "one-job": "decision",
        "luck-of-the-draw": "random",
    }
    lowest = sorted(task.card for task in dealing.draw_tasks(table("lowest-four"), Random(seats)))
    assert lowest == [f"{lowest[0][0]}{number}" for number in range(1, 5)]
    for level, (mission, _) in enumerate(levels_of("endurance-silence")):
        assert (mission.tasks.drawn_for(seats), mission.radio.silent) == (4 + level, "crew")


def test_each_fan_task_is_credited_and_has_its_owner_drafted():
    missions = [files.read_mission(path) for path in FAN_TASKS.values()]
    assert len({mission.title for mission in missions if mission.credit}) == 20
    assert [role.is_drafted for mission in missions for role in mission.roles] == [True] * 15
