"""A seat's move depends on the seed and on what that seat has seen, and on nothing else."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

import crew
from crew import files
from crew.analysis.autoplay import autoplay
from crew.api.game import game_of
from crew.engine import History, Step
from crew.engine.deal import misdeals
from crew.engine.jarvis import cards_of as hand_of
from crew.engine.view import view
from crew.generate.dealing import deal
from crew.model.bits import cards_of
from crew.model.moves import Bid, Draw, Move, Pass
from crew.model.record import Column, Record
from crew.model.table import Table
from crew.model.tasks import Task
from crew.players.clues import knowledge_of
from crew.players.layouts import Layouts
from crew.players.memory import memory_of
from crew.players.occasions import Style
from crew.players.search import even_deals
from tests.players.games import TO_THE_END, any_start, at_random, dealt


def dealt_afresh(history, seat, chance):
    """The same game to this seat's eyes, with other hidden cards, tasks and bids.

    It is tried by moving the unseen cards about, in the deal and in the moves that hide them.
    """
    known, start, moves = knowledge_of(memory_of(history, seat)), history.state.start, history.moves
    unseen, seen = cards_of(known.unseen), view(history.state, seat)
    deals = even_deals(Layouts(known), 20, np.random.default_rng(chance.getrandbits(32)))
    for layout in deals:
        now = [c for s in history.state.seats for c in unseen if c in hand_of(history.state, s)]
        other = dict(zip(now, (c for bits in layout for c in cards_of(int(bits))), strict=True))
        swap = lambda card, other=other: other.get(card, card)  # noqa: E731
        spare = [c for c in start.table.task_pile if c not in [task.card for task in start.tasks]]
        spare = spare[:0] if start.table.mission.tasks.one_colour else spare
        tasks = tuple(
            task._replace(card=spare.pop()) if spare and not shown.card else task
            for task, shown in zip(start.tasks, seen.tasks, strict=True)
        )
        hands = tuple(frozenset(map(swap, hand)) for hand in start.hands)
        columns = tuple(Column(*map(swap, column)) for column in start.columns)
        secrets = iter([tricks is None for _, tricks in seen.bids])
        made = [
            replace(move, card=swap(move.card))
            if isinstance(move, Pass | Draw)
            else replace(move, tricks=(move.tricks + 1) % 3)
            if isinstance(move, Bid) and next(secrets, False)
            else move
            for move in moves
        ]
        again = replace(start, hands=hands, columns=columns, tasks=tasks)
        twin = History.of(Record(again, tuple(made)))
        if not misdeals(again) and len(twin.moves) == len(moves):
            pairs = zip(history.states, twin.states, strict=True)
            if all(view(one, seat) == view(two, seat) for one, two in pairs) and again != start:
                return twin
    return None


@pytest.mark.parametrize("seed", range(4))
def test_with_the_unseen_cards_dealt_afresh_the_advice_is_the_same(seed):
    chance, compared, steps = Random(seed), 0, set()
    while compared < 25:
        whole = at_random(any_start(chance), chance)
        game = whole.cut(chance.randrange(len(whole.moves)))
        seat = chance.choice([s for s in game.state.seats if s != game.state.start.jarvis])
        if view(game.state, seat).legal_moves and (twin := dealt_afresh(game, seat, chance)):
            one, other = (
                crew.advise(
                    game_of(replace(each.record, labels={"id": name})),
                    seat,
                    effort=1,
                    distress=True,
                )
                for name, each in (("one", game), ("other", twin))
            )
            assert one.to_dict() | {"id": "other"} == other.to_dict()
            compared, steps = compared + bool(one.options), steps | {game.state.step}
    assert len(steps - {Step.TRICKS}) >= 2


SECRET_BID = {"include": ["deep-sea/secret-bid", "deep-sea/no-pink"]}


@pytest.mark.parametrize(
    ("keys", "players", "secret"),
    [
        (TO_THE_END | {"exchange": {"after_trick": 1}}, 4, Draw),
        (TO_THE_END | {"exchange": {"after_trick": 1}}, 2, Draw),
        (TO_THE_END, 4, Pass),
        (SECRET_BID, 4, Bid),
        ({"tasks": {"count": 6, "assign": "distribution"}}, 4, Task),
    ],
)
def test_each_kind_of_secret_is_kept(keys, players, secret):
    def secrets(history):
        return [each for each in (*history.moves, *history.state.tasks) if isinstance(each, secret)]

    chance, compared = Random(1), 0
    for seed in range(500):
        game = at_random(dealt(seed, players, **keys), chance, chance.randint(1, 22))
        seat = chance.randrange(players)
        if not (secrets(game) and view(game.state, seat).legal_moves):
            continue
        if (twin := dealt_afresh(game, seat, chance)) and secrets(twin) != secrets(game):
            one, other = (
                crew.advise(game_of(each.record), seat, effort=1) for each in (game, twin)
            )
            assert one.to_dict() == other.to_dict()
            if (compared := compared + bool(one.options)) == 4:
                return
    pytest.fail("too few games had such a secret")


def test_thinking_wins_most_deals_of_ten_tasks():
    """The benchmark has the figures. This is a floor, well above play by rule of thumb."""
    deals = (History.of(Record(dealt(seed, tasks={"count": 10}))) for seed in range(30))
    assert sum(autoplay(d, Style(effort=1)).state.verdict.result == "won" for d in deals) >= 15


@pytest.mark.slow
def test_the_crew_finishes_any_mission_and_makes_every_kind_of_move():
    chance, kinds = Random(1), set()
    shipped = [Table.of(files.logbook_mission(number), 5) for number in (23, 40, 40, 27) * 2]
    for start in *(any_start(chance) for _ in range(70)), *(deal(t, chance) for t in shipped):
        game = autoplay(
            History.of(Record(start)), Style(effort=chance.randint(0, 1), distress=True)
        )
        assert History.of(game.record).state.verdict.result != "open"
        kinds |= set(map(type, game.moves))
    assert kinds == set(Move.__args__)


@pytest.mark.parametrize(("mission", "players"), [(12, 2), (36, 5), (50, 3), (22, 4)])
def test_each_move_of_a_game_is_the_advice_for_its_seat(mission, players):
    game = crew.Game.deal(mission, players, seed=1)
    for move in crew.autoplay(game, seed=5, effort=1).game.moves:
        who = move.split()[0]
        if " draw " not in move:
            seat = int(who) if who.isdigit() else game.commander if who == "crew" else None
            assert crew.advise(game, seat, seed=5, effort=1).move == move
        game = game.play(move)
