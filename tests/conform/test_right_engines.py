"""No false alarms, and no question beyond what an engine declares."""

import pytest

from crew import files, solve
from crew.conform.features import FEATURES
from crew.conform.plan import Filters
from crew.files.formats import NEW_RULINGS
from crew.model.cards import DECK
from crew.model.errors import InputError
from crew.render.missions import rulings_of
from tests.conform.engines import Early, Faulty, Late, Served, Strict, Terse, replayed
from tests.faults.engines import FAULTY_ENGINES
from tests.vectors.making.features import features_needed


@pytest.mark.parametrize("habit", [Terse, Late, Early, Strict])
def test_a_right_engine_passes_whenever_it_reaches_its_verdicts(habit):
    report = habit(missions=[3, 13, 17], players=[3]).run(games=24)
    assert report.groups == []
    assert report.vectors > 10
    assert report.games >= 24


def test_an_early_verdict_that_is_not_certain_fails_even_if_it_comes_true():
    class Hasty(Early):
        def hopeless(self, state, task):
            return (task.owner - state.leader) % state.table.seats == 0

        def judge(self, game):
            honest, hasty = Terse.judge(self, game), super().judge(game)
            return hasty if honest["result"] == "open" else honest

    [group] = Hasty(missions=[1], players=[4]).run(games=30).groups
    assert (group.finding.got["result"], group.finding.expected["result"]) == ("lost", "open")
    assert "It can still be won" in group.finding.what


@pytest.mark.parametrize(
    ("rulings", "missions"), [("bga", [17, 46]), ({"same-trick-tasks": "strict"}, [19])]
)
def test_an_engine_is_judged_by_the_rulings_that_it_declares(rulings, missions):
    class Fixed(Terse):
        def judge(self, game):
            return super().judge(game | {"rulings": rulings})

    played = {"missions": missions, "players": [3]}
    assert Fixed(**played, rulings=rulings).run(games=8).passed
    findings = [group.finding for group in Fixed(**played).run(games=8).groups]
    departures = files.rulings_from(files.Node(rulings)).departures().items()
    raised = {ruling for n in missions for ruling in rulings_of(files.logbook_mission(n))}
    assert {f.ruling for f in findings} == {f"{n}={to}" for n, to in departures if n in raised}


class FirstRelease(Served):
    """It hands over early, and refuses to hear of the rulings of format 2."""

    def ask(self, request):
        rulings = request["game"].get("rulings", {})
        assert set(NEW_RULINGS).isdisjoint(rulings)
        game = request["game"] | {"rulings": rulings | {"hand-over-timing": "before-distress"}}
        return super().ask(request | {"game": game})


HANDING_OVER = {"missions": [25], "players": [5], "features": ["setup", "radio", "moves", "views"]}


@pytest.mark.parametrize("more", [{}, {"rulings": "bga"}, {"tasks": True, "tokens": "all"}])
def test_an_engine_for_the_first_release_still_passes(more):
    report = FirstRelease(**HANDING_OVER, **more).run(games=8)
    assert report.passed
    assert "that hand-over-timing decides" in report.skipped[-1]


def test_an_engine_is_held_to_a_new_ruling_that_it_names():
    engine = FirstRelease(**HANDING_OVER, rulings={"hand-over-timing": "before-first-trick"})
    [group] = engine.run(games=8).groups
    assert group.rulings == {"hand-over-timing=before-distress": group.count}


@pytest.mark.slow
def test_a_wrong_take_is_offered_where_roles_are_filled_too():
    fault = FAULTY_ENGINES["draft-steals"]
    engine = Faulty(fault, missions=[11], players=[4], features=["setup"])
    assert [group.finding.rule for group in engine.run(games=60).groups] == ["task.draft"]


@pytest.mark.parametrize("features", [["rulings"], ["rulings", "format-2"]])
def test_the_rulings_of_format_2_come_only_with_it(features):
    engine = Terse(missions=[1], players=[4], features=features)
    engine.run(games=8)
    sent = {ruling for game in engine.games for ruling in game.get("rulings", ())}
    assert ("self-pick" in sent, "jarvis-exchange" in sent) == (True, "format-2" in features)


def test_without_features_an_engine_gets_standard_positions_and_bare_cards():
    class Silent(Served):
        def judge(self, game):
            return {"error": "only looking"}

    engine = Silent(players=[2, 5])
    report = engine.run(games=50)
    assert {game["mission"] for game in engine.games} == set(files.LOGBOOK) - {12}
    for game in engine.games:
        assert set(game) - {"roles"} == {"mission", "hands", "tasks", "moves"}
        assert len(game["hands"]) == 5
        assert set(game["moves"]) <= set(DECK)
        assert all("owner" in task for task in game["tasks"])
        mission = files.logbook_mission(game["mission"])
        assert set(game.get("roles", ())) == {role.name for role in mission.roles}
        assert sum("token" in task for task in game["tasks"]) == len(mission.tasks.tokens)
    assert "missions that need a feature: 12" in report.skipped


@pytest.mark.parametrize(
    "feature", sorted(set(FEATURES) - {"rulings", "moves", "views", "draft", "solve", "judge"})
)
@pytest.mark.slow
def test_a_feature_brings_its_own_games_and_no_others(feature):
    features = {feature, *["custom"] * (feature == "format-2")}
    engine = Served(missions=[12, 20], players=[3], features=features)
    assert engine.run(games=12).passed
    needed = (features_needed(files.record_from(files.Node(game))) for game in engine.games)
    assert frozenset().union(*needed) == features


def test_filters_narrow_a_run_and_the_report_says_so():
    engine = Served(features=["radio", "telepathy"])
    report = engine.run(5, Filters(frozenset([2]), frozenset([4]), frozenset(["radio"])))
    assert {(game["mission"], len(game["hands"])) for game in engine.games} == {(2, 4)}
    assert not any(" radio " in move for game in engine.games for move in game["moves"])
    assert {"missions filtered out: 1 and 3-50", 'unknown features: "telepathy"'} <= {
        *report.skipped
    }


@pytest.mark.parametrize("declared", [{"missions": []}, {"missions": [12]}, {"players": [2]}])
def test_nothing_to_test_is_not_a_pass(declared):
    with pytest.raises(InputError, match="nothing to test"):
        Served(**declared).run()


def test_a_seed_gives_the_same_games_again():
    def games(seed):
        engine = Terse(missions=[8], players=[4])
        engine.run(games=4, seed=seed)
        return engine.games

    assert games(1) == games(1) != games(2)


class TasksFirst(Served):
    """It fills roles only when the tasks have their owners, and refuses the reference's order."""

    def judge(self, game):
        moves = game["moves"]
        pick = [move for move in moves if " appoint " in move]
        takes = [move for move in moves if " take " in move]
        if "roles" in game or not (pick or takes):
            return super().judge(game)
        if moves[:4] != takes or (len(moves) > 4 and moves[4:5] != pick):
            return {"result": "illegal"}
        if not pick:
            legal = replayed(game | {"moves": takes, "roles": {"chosen": 0}}).illegal is None
            return {"result": "open" if legal else "illegal", "legal": [], "moves": []}
        return super().judge(game | {"moves": [*pick, *takes, *moves[5:]]})


def test_an_engine_may_take_roles_and_tasks_in_another_order():
    declared = {"missions": [11], "players": [4], "features": ["setup", "radio", "moves"]}
    report = TasksFirst(**declared).run(games=12)
    assert (report.groups, len(report.notes)) == ([], 1)

    class Deaf(TasksFirst):
        def judge(self, game):
            refuses = any(" radio " in move for move in game["moves"]) and "roles" not in game
            return {"result": "illegal"} if refuses else super().judge(game)

    assert Deaf(**declared).run(games=12).groups[0].finding.rule.startswith("radio.")


@pytest.mark.slow
def test_every_early_verdict_is_checked():
    """A loss is given in the first trick wherever the reference finds that no win is left."""

    class Prophet(Terse):
        def judge(self, game):
            reply = super().judge(game)
            doomed = reply["result"] == "open" and solve(game).verdict == "unwinnable"
            self.early += doomed
            return {"result": "lost"} if doomed else reply

    engine = Prophet(missions=[10], players=[5])
    engine.early = 0
    report = engine.run(games=10)
    assert (report.passed, engine.early > 4) == (True, True)
    assert not any("early verdicts" in skipped for skipped in report.skipped)
