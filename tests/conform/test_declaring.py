"""Engines that know no missions, only a part of the set-up, or only how to solve."""

import pytest

from crew import Game, solve
from crew.api.game import record_of
from crew.conform import hard_deals, run, vectors
from crew.conform.plan import Filters
from crew.model.errors import InputError
from crew.testing import assert_conforms
from tests.conform.engines import Faulty, Served, Terse, replayed, served
from tests.faults.engines import FAULTY_ENGINES


@pytest.fixture
def few_vectors(monkeypatch):
    some = vectors.broadest_first(vectors.suite())[:600]
    monkeypatch.setattr(vectors, "suite", lambda: some)


def test_so_many_tasks_with_the_tokens_that_it_names(few_vectors):
    engine = Terse(missions=None, players=[4], tasks=[2, 5], tokens=["1", "omega"])
    report = engine.run(games=12)
    assert (report.passed, report.vectors > 5, report.topics) == (
        True,
        True,
        {"2 tasks", "5 tasks"},
    )
    assert all(set(game) == {"hands", "tasks", "moves"} for game in engine.games)
    tokens = {task.get("token") for game in engine.games for task in game["tasks"]}
    assert None in tokens
    assert "1" in tokens <= {None, "1", "omega"}


class TricksAlone(Faulty):
    def judge(self, game):
        assert (game["tasks"], "mission" in game) == ([], False)
        last = {"goals": {"g": {"count": "tricks", "at": ["last"], "exactly": 1}}}
        reply = super().judge(game | {"mission": last})
        return reply | {"result": reply["result"].replace("won", "open")}


@pytest.mark.parametrize(
    ("fault", "named"), [("radio-twice", []), ("any-colour-wins", ["trick.highest"])]
)
def test_tricks_alone_need_no_verdict(few_vectors, fault, named):
    report = TricksAlone(FAULTY_ENGINES[fault], missions=None, tasks=0).run(games=9)
    assert [group.finding.rule for group in report.groups] == named
    assert report.topics == {"tricks alone"}


def test_tricks_alone_do_not_end_early(few_vectors):
    class Optimist(Served):
        def judge(self, game):
            return {"result": "won"}

    assert not Optimist(missions=None, tasks=0).run().passed


def test_a_misspelt_key_of_the_greeting_is_noted():
    [note] = Terse(missions=[1], players=[5], feature=["draft"]).run().notes
    assert note.endswith('"feature" was ignored. Did you mean "features"?')


@pytest.mark.parametrize("declared", [{"missions": [11, 23, 24]}, {"missions": None, "tasks": 4}])
@pytest.mark.slow
def test_the_draft_comes_without_the_rest_of_the_set_up(few_vectors, declared):
    engine = Served(players=[5], features=["draft", "moves"], **declared)
    assert engine.run(games=12).passed
    verbs = {move.split()[1] for game in engine.games for move in game["moves"] if " " in move}
    assert verbs == {"take"}
    faulty = Faulty(FAULTY_ENGINES["draft-anticlockwise"], features=["draft"], **declared)
    assert [group.finding.rule for group in faulty.run(games=6).groups] == ["task.draft"]


def test_library_tasks_by_name():
    engine = Terse(missions=["deep-sea/no-pink", "deep-sea/open-bid"], players=[4])
    report = engine.run(games=4)
    assert (report.passed, report.vectors > 1) == (True, True)
    assert {game["mission"] for game in engine.games} == {"deep-sea/no-pink"}
    assert "missions that need a feature: deep-sea/open-bid" in report.skipped
    narrowed = Terse(features=["library"]).run(4, Filters(frozenset(["deep-sea/no-pink"])))
    assert narrowed.topics == {"mission deep-sea/no-pink"}


@pytest.mark.parametrize(
    ("declared", "words"),
    [
        ({"missions": None}, 'it needs "missions", or "tasks"'),
        ({"missions": ["no-pink"]}, 'Did you mean "deep-sea/no-pink"?'),
        ({"tasks": 37}, "from 0 to 36"),
        ({"tasks": 3, "tokens": ["6"]}, "tokens"),
    ],
)
def test_a_greeting_that_cannot_be_used_says_why(declared, words):
    assert words in Served(**declared).run().groups[0].finding.what


class Solver:
    players, tasks, tokens, features = (4,), (5,), ("1", "2", "3"), ("solve",)

    def solve(self, game):
        assert game["moves"] == []
        return served({"op": "solve", "game": game})


class BlindToTokens(Solver):
    def solve(self, game):
        tasks = [{"card": task["card"], "owner": task["owner"]} for task in game["tasks"]]
        return {"verdict": solve(game | {"tasks": tasks}).verdict}


class GivesUp(Solver):
    def solve(self, game):
        return {"verdict": "unwinnable"}


class Reneges(Solver):
    def solve(self, game):
        reply = super().solve(game)
        return reply | {"moves": reply["moves"] and reply["moves"][:-1]}


def test_a_solver_is_asked_only_to_solve():
    assert_conforms(Solver(), games=3)


@pytest.mark.parametrize(
    ("solver", "words"),
    [
        (BlindToTokens, r"(?s)FAIL false-win.*No play meets.*token"),
        (GivesUp, r"(?s)FAIL missed-win.*decided here.*This line wins"),
        (Reneges, r"(?s)FAIL .*line does not win.*the attempt is open"),
    ],
)
@pytest.mark.slow
def test_a_solver_s_mistakes_are_found_in_both_directions(solver, words):
    with pytest.raises(AssertionError, match=words):
        assert_conforms(solver(), games=5)


def test_a_solver_may_not_send_the_signal_although_its_engine_knows_it(monkeypatch):
    class Signals(Solver):
        features = ("solve", "distress")

        def solve(self, game):
            return {"verdict": "winnable", "moves": solve(game, distress=True).game.moves}

    deal = record_of(Game.deal({"tasks": {"count": 6, "assign": "random"}}, 5, seed=2))
    monkeypatch.setattr(hard_deals, "hard_deals", lambda *_: [(deal, hard_deals.solve(deal))])
    with pytest.raises(AssertionError, match="FAIL false-win"):
        assert_conforms(Signals(), games=1)


def test_a_solver_that_never_knows_has_not_passed():
    class Unsure(Solver):
        def solve(self, game):
            return {"verdict": "unknown"}

    with pytest.raises(InputError, match=r'nothing was tested.*answered "unknown"'):
        assert_conforms(Unsure(), games=1)


def test_an_object_s_own_tasks_are_no_declaration():
    class Mine:
        missions, players, tasks = (1,), (4,), ("P1",)

        def judge(self, game):
            return Terse().judge(game)

    assert_conforms(Mine(), games=0)


def test_the_first_vectors_cover_the_missions_and_the_clauses():
    suite = vectors.suite()
    first = vectors.broadest_first(suite)[: len(suite) // 20]
    for key in "obeyed", "broken":
        assert {c for v in first for c in v[key]} == {c for v in suite for c in v[key]}
    assert set(range(1, 51)) <= {m for v in first if isinstance(m := v["game"].get("mission"), int)}


def test_a_failing_engine_gets_every_vector_however_late_it_is(monkeypatch):
    monkeypatch.setattr(run, "SECONDS", 0)
    monkeypatch.setattr(run, "_GENERATING_SECONDS", -1)
    declared = {"missions": [1, 6], "players": [4]}
    report = Faulty(FAULTY_ENGINES["anyone-does-a-task"], **declared).run(games=None)
    assert (report.passed, report.vectors) == (False, Terse(**declared).run().vectors)
    assert "600 of 600 steered games, for lack of time" in report.skipped
    assert report.unasked == 600


def test_ctrl_c_reports_what_was_found_and_counts_the_rest():
    class Stopped(Terse):
        def judge(self, game):
            if len(self.games) == 30:
                raise KeyboardInterrupt
            return {"result": "open" if replayed(game).state.tricks_to_come else "won"}

    watched = []
    engine = Stopped(missions=[1, 2, 3], players=[4])
    report = engine.run(5, Filters(), watch=lambda *figures: watched.append(figures))
    done, total, failed = watched[-1]
    assert (report.interrupted, report.vectors, report.unasked) == (True, done, total - done)
    assert sum(group.count for group in report.groups) == failed > 0
