"""Searching: the games that are found replay, and the refusals are right."""

import random
from dataclasses import replace

import pytest

from crew import Game, InputError
from crew.constraints import Impossible, KnownGame, Part, Search, Unknown
from crew.files import Node, parse_move, record_data, record_from
from crew.logic import TimeLimit, any_of, exactly, not_
from crew.model.cards import Card
from crew.model.moves import Distress
from crew.model.record import Record, Start
from crew.model.tasks import Task
from tests.constraints.finding import Found, find
from tests.constraints.tables import any_legal_move, cards, seeded, small_table, table, verdict_of


def replayed(found):
    """The reference's verdict. It refuses a move after the verdict, so the record stops there."""
    return Game.from_dict(record_data(found.record)).verdict


@pytest.mark.parametrize("number", range(1, 51))
def test_every_mission_has_a_game_that_wins_and_one_that_loses(number):
    at = table(number, 2 + number % 4)
    searches = (Search.of(seeded(at, seed)) for seed in range(20))
    answers = ((search, find(search, search.outcome.won)) for search in searches)
    search, win = next(answer for answer in answers if isinstance(answer[1], Found))
    assert replayed(win).result == "won"
    assert replayed(find(search, search.outcome.lost)).result == "lost"


@pytest.mark.parametrize(
    "at", [table(12, 2), table(44, 3, "challenge"), table(25, 5), table("one-colour", 4)]
)
def test_the_deal_and_the_tasks_can_be_left_open(at):
    search = Search(at, horizon=4, backend="cadical")
    assert replayed(find(search, search.outcome.won)).result == "won"


@pytest.mark.parametrize("name", ["deals", "goal-deals", "peer-deals"])
def test_a_sample_of_the_outside_deals_is_decided_as_expected(cases, name):
    for verdict, answer in [("winnable", Found), ("unwinnable", Impossible)]:
        expected = [case for case in cases(name) if case["expect"]["verdict"] == verdict]
        for case in expected[:: len(expected) // 4 + 1]:
            search = Search.of(record_from(Node({**case, "rulings": "bga"})), backend="cadical")
            assert isinstance(find(search, search.outcome.won), answer), case["id"]


@pytest.mark.parametrize("which", [12, 24, 40, 50, "bids", "long-draft", "role-bids"])
def test_a_search_goes_on_from_any_moment(which):
    rng, at = random.Random(0), small_table(which)
    record = seeded(at)
    known_game = KnownGame.of(record.start)
    while known_game.verdict.result == "open":
        search = Search.of(record, backend="cadical")
        game = find(search).record
        assert game.moves[: len(record.moves)] == record.moves
        assert verdict_of(game).result != "open"
        move = any_legal_move(rng, known_game)
        record, known_game = replace(record, moves=(*record.moves, move)), known_game.after(move)
    search = Search.of(record)
    assert find(search, getattr(search.outcome, known_game.verdict.result)).record == record


def test_moves_need_a_known_deal():
    with pytest.raises(InputError, match="deal and tasks are given"):
        Search(table(16), moves=[parse_move("R4")])


def position(at, hands, *tasks):
    deal = tuple(frozenset(cards(hand)) for hand in hands)
    at = replace(at, deck=cards(" ".join(hands)))
    return Record(Start(at, deal, tuple(Task(Card(c), *rest) for c, *rest in tasks)))


def test_a_core_names_the_tasks_and_tokens_that_clash():
    search = Search.of(position(table(2, 3), ["R4 P9", "P1 B9", "P2 B2"], ("P9", 0), ("B2", 1)))
    parts = search.outcome.parts
    assert Part("task", 1) in find(search, assuming=parts).core
    assert isinstance(find(search, parts[Part("task", 0)]), Found)

    hands = ["R4 P9 B1", "P1 B9 Y1", "P2 B2 Y2"]
    search = Search.of(position(table(2, 3), hands, ("P9", 0, "3"), ("B9", 1)))
    parts = dict(search.outcome.parts)
    assert find(search, assuming=parts).core >= {Part("task", 0), Part("token", "3")}
    token = parts.pop(Part("token", "3"))
    found = find(search, not_(token), assuming=parts)
    assert verdict_of(found.record).broken == {"token.number"}


def test_the_distress_signal_is_used_only_when_asked():
    record = position(table(1, 3), ["R4 P1", "P9 B1", "P2 B2"], ("P9", 2))
    search = Search.of(record)
    assert search.distress is False
    assert isinstance(find(search, search.outcome.won), Impossible)
    search = Search.of(record, distress=True)
    game = find(search, search.outcome.won).record
    assert isinstance(game.moves[0], Distress)
    assert verdict_of(game).result == "won"
    assert isinstance(find(search, search.outcome.won, not_(search.distress)), Impossible)


def test_a_horizon_limits_the_tricks():
    record = seeded(table(13), 1)
    search = Search.of(record, horizon=3)
    assert isinstance(find(search, search.outcome.won), Impossible)
    assert replayed(find(search, search.outcome.lost_in(2))).trick == 2


def test_a_horizon_of_no_tricks_leaves_the_set_up_alone():
    search = Search.of(seeded(table(4), 1), horizon=0)
    game = find(search).record
    assert (search.tricks, len(search.states), len(game.moves)) == ([], 1, 3)


def test_callers_add_conditions_of_their_own():
    search = Search(small_table(26))
    (counted,) = search.outcome.judgements[-1].score.tallies.values()
    left_over = any_of(hand.get(Card("R4"), False) for hand in search.states[-1].hands)
    found = find(search, exactly(counted.values(), 1), left_over)
    assert verdict_of(found.record).broken == {"goal.too-few"}
    played = {move.card for move in search.record(found.model, played_on=True).moves}
    assert set(search.table.deck) - played == {"R4"}


def test_a_search_that_runs_out_of_time_is_unknown():
    search = Search(table(50))
    assert find(search, search.outcome.won, limit=TimeLimit(0.001)) == Unknown()
