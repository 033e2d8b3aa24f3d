"""Whatever `check` refutes by a shortcut, the plain constraints refute too."""

import tomllib
from dataclasses import replace
from functools import partial
from itertools import chain
from random import Random

import pytest

from crew import files
from crew.analysis.check.argument import argument
from crew.analysis.inquiry import Example, Inquiry
from crew.constraints import Impossible, Part, Search
from crew.engine.deal import misfits
from crew.generate import dealing
from crew.generate.missions import random_mission
from crew.logic import TimeLimit, all_of, not_
from crew.model.cards import ROCKET_4, ROCKETS, Card
from crew.model.phrases import cards_named
from crew.model.record import Record
from crew.model.table import Table
from crew.shortcuts.counting import CountingArgument, grouping
from crew.shortcuts.demands import TASKS, DemandTerms, demands_of, without_goals
from crew.shortcuts.totals import Totals
from tests.constraints.finding import Found, find

SMALL_DECK = tuple(map(Card, ["P1", "P2", "P9", "B1", "B2", "B9", "Y1", "Y9", "R3", "R4"]))
SETS = ["pink", "rockets", "colours", "9s", "R4", ["P1", "blue"]]
WINNERS = ["a", "b", "c", "commander", "not a", "not commander", "each"]


def any_goal(chance, tasks, tricks):
    def maybe(odds, **keys):
        return {k: chance.choice(values) for k, values in keys.items() if chance.random() < odds}

    sets = SETS + ["tasks"] * 2 * bool(tasks)
    kind = chance.choice(["tricks"] * 5 + ["cards"] * 3 + ["order", "lead"])
    if kind in ("order", "lead"):
        order = chance.sample(["P9", "B9", "R3", "R4", "P1"], chance.randint(1, 4))
        return {"win_in_order": order} if kind == "order" else {"max_lead": chance.randint(0, 2)}
    goal = {"count": kind, **maybe(0.8, winner=WINNERS + ["each-owner"] * bool(tasks))}
    if kind == "cards":
        goal |= maybe(0.8, of=sets)
    else:
        goal |= maybe(0.3, won_with=sets, led_with=sets, containing=sets)
        goal |= maybe(0.15, at=[[1], [2, "last"]], not_at=[[1], ["last"]])
        goal |= chance.choice([{}] * 5 + [{"in_every": 2}, {"in_some": 2}])
    bounds = [*range(tricks // 2 + 2), *["all"] * (kind == "cards" or "won_with" in goal)]
    bounds += ["bid"] * (goal.get("winner") in ("a", "each"))
    key = chance.choice(["exactly", "at_least", "at_most"])
    lapses = tasks and key == "at_most" and "in_some" not in goal
    return goal | {key: chance.choice(bounds)} | maybe(0.4 * bool(lapses), until=["tasks-done"])


def any_table(seed, players, deck=None):
    chance = Random(seed)
    tasks = chance.choice([0, 1, 2, 4])
    assign = chance.choice(["draft", "decision", "distribution", "random"])
    data = {
        "bids": "own",
        "roles": {"a": "crew-picks", "b": "commander-picks", "c": "left-of P9"},
        "tasks": {"count": tasks, "assign": assign, "hand_over": True} if tasks else {},
        "goals": {f"g{n}": any_goal(chance, tasks, 3 if deck else 8) for n in range(3)},
    } | chance.choice([{}, {}, {"exchange": {"after_trick": 1}}])
    table = Table.of(files.mission_from(files.Node(data)), players)
    return replace(table, deck=deck or table.deck)


def plainly(search, demand):
    """A demand as the verdict's own constraints state it."""
    parts = search.outcome.parts
    if demand.part == TASKS:
        return all_of(parts[part] for part in parts if part.kind == "task")
    return parts[Part("goal", demand.part.id)]


def counting_of(table):
    return partial(CountingArgument, DemandTerms(Search(without_goals(table)), None), {})


def refuted(counting, met, missed=None):
    return isinstance(counting(met, missed).turn(10_000, TimeLimit(300)), Impossible)


def wrong_refutations(seeds):
    """Counting against the plain formula, on every deal of a small deck."""
    refutations, wrong = 0, []
    for seed in seeds:
        table = any_table(seed, 3, SMALL_DECK)
        counting, demands = counting_of(table), demands_of(table)
        plain = Search(table, distress=True, backend="cadical")
        questions = [([each], None) for each in demands] + [(demands, None)]
        for met, missed in [*questions, (demands[:-1], demands[-1:]), ([], demands[-2:-1])]:
            if refuted(counting, met, missed):
                refutations += 1
                terms = [plainly(plain, each) for each in met]
                terms += [not_(plainly(plain, each)) for each in missed or ()]
                wrong += [seed] * isinstance(find(plain, *terms), Found)
    return refutations, wrong


@pytest.mark.slow
def test_what_counting_refutes_has_no_game():
    refutations, wrong = wrong_refutations(range(40))
    assert (refutations > 40, wrong) == (True, [])


def test_a_false_entry_in_the_totals_would_be_noticed(monkeypatch):
    trumps = Totals._trumps

    def rockets_win_alone(self, account):
        yield from trumps(self, account)
        rockets = (sort for sort in account.best if Card("R3") in sort.among)
        yield from (account.best[sort] == account.cards[sort] for sort in rockets)

    monkeypatch.setattr(Totals, "_trumps", rockets_win_alone)
    text = 'goals.g = {count = "tricks", containing = "rockets", exactly = 1}'
    table = Table.of(files.mission_from(files.Node(tomllib.loads(text))), 4)
    monkeypatch.setitem(globals(), "any_table", lambda *_: table)
    assert wrong_refutations([0])[1]


@pytest.mark.parametrize("hand_over", [True, False])
def test_a_commander_without_a_task_needs_the_hand_over(hand_over):
    goal = {"count": "cards", "of": "tasks", "winner": "commander", "exactly": 0}
    data = {"tasks": {"count": 1, "hand_over": hand_over}, "goals": {"g": goal}}
    table = Table.of(files.mission_from(files.Node(data)), 5)
    assert refuted(counting_of(table), demands_of(table)) != hand_over


def test_a_grouping_shares_out_cards_and_tricks_and_cuts_no_set():
    for seed in range(100):
        table = any_table(seed, 2 + seed % 4)
        atoms, periods = grouping(table, table.goals)
        assert sorted(chain(*atoms)) == sorted(table.deck)
        assert sorted(chain(*periods)) == list(range(1, table.tricks + 1))
        for cards in {*ROCKETS}, {ROCKET_4}, {*table.task_pile}, *cards_named(table.claims):
            assert all(atom <= cards or not atom & cards for atom in atoms), seed


@pytest.mark.parametrize("players", [2, 4, 5])
def test_the_totals_of_a_real_game_always_balance(players):
    for seed in range(players * 100, players * 100 + 5):
        table = any_table(seed, players)
        plain = Search.of(Record(dealing.deal(table, Random(seed))), backend="cadical")
        demands, counting = demands_of(table), counting_of(table)
        found = find(plain, plainly(plain, demands[0]), limit=TimeLimit(1))
        model = (found if isinstance(found, Found) else find(plain)).model
        met = [each for each in demands if model[plainly(plain, each)]]
        for missed in [None, *([each] for each in demands if each not in met)]:
            assert not refuted(counting, met, missed), seed


def test_an_inquiry_agrees_with_the_plain_formula():
    answers = []
    for seed in range(100, 125):
        table = any_table(seed, 3, SMALL_DECK)
        inquiry, demands = Inquiry(table, TimeLimit(300)), demands_of(table)
        plain = Search(table, distress=True, backend="cadical")
        answers.append(isinstance(inquiry.ask(demands), Example))
        assert answers[-1] == isinstance(find(plain, plain.outcome.won), Found), seed
        losable = isinstance(inquiry.ask([], demands), Example)
        assert losable == isinstance(find(plain, plain.outcome.lost), Found), seed
    assert set(answers) == {True, False}


@pytest.mark.slow
def test_in_the_whole_language_nothing_that_a_game_meets_is_refuted_or_argued_against():
    tried = 0
    for seed in range(30):
        chance = Random(seed)
        mission = files.mission_from(files.Node(random_mission(chance, [2, 3], format=2)))
        table = Table.of(mission, 2 + seed % 4)
        if any(misfits(table)):
            continue
        plain = Search.of(Record(dealing.deal(table, chance)), backend="cadical")
        games, model = DemandTerms(plain, None), find(plain).model
        met = [each for each in demands_of(table) if model[games.met(each)]]
        counting = counting_of(table)
        for missed in [None, *([each] for each in demands_of(table) if each not in met)]:
            assert not refuted(counting, met, missed), seed
        assert not argument(table, met, TimeLimit(300)).sentences, seed
        if (tried := tried + bool(met)) == 5:
            break
    assert tried == 5
