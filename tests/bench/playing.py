"""The computer crew: how often it wins, what that costs, and how fast its inner loop runs."""

import json
from functools import partial

import numpy as np

from crew import Game, autoplay
from crew.api.game import record_of
from crew.engine import History
from crew.players.memory import memory_of
from crew.players.occasions import EFFORT
from crew.players.search import Line, Option, Search
from crew.players.supposing import as_seen
from tests.bench.measure import Figure, cpu_seconds, crew

SEEDS = range(1_000_000, 1_001_000)
"""Nothing was tuned on these deals."""


def deals(tasks):
    return (Game.deal({"tasks": {"count": tasks}}, 4, seed=seed) for seed in SEEDS)


def played(folder, effort):
    """The share of the games won, in %, and the processor time of each."""
    with (folder / "played.jsonl").open("w+") as lines:
        cost = crew("autoplay", folder / "deals.jsonl", "--effort", effort, "--json", output=lines)
        lines.seek(0)
        won = sum(json.loads(line)["result"] == "won" for line in lines)
    return 100 * won / len(SEEDS), cost.cpu / len(SEEDS)


def strength(folder):
    for tasks in 1, 3, 6, 10:
        text = "".join(json.dumps(game.to_dict()) + "\n" for game in deals(tasks))
        (folder / "deals.jsonl").write_text(text)
        (habit, habits_time), (won, time) = played(folder, 0), played(folder, EFFORT)
        what = f"`autoplay`, {tasks} task{'s' * (tasks > 1)}"
        yield Figure(what, won, "% won", "habit alone", habit)
        yield Figure(what, time, "CPU s a game", "habit alone", habits_time)


def playouts(_):
    """Whole games of six tasks from the first lead. The reference only replays moves."""
    games = [autoplay(game, effort=0).game for game, _ in zip(deals(6), range(20), strict=False)]
    starts = [Game.from_dict(game.to_dict() | {"moves": game.moves[:6]}) for game in games]
    memories = [memory_of(History.of(record_of(game)), game.turn) for game in starts]

    def kernel(count):
        for memory in memories:
            set_up = as_seen(memory)
            search = Search(memory, set_up, True, np.random.default_rng(1))
            search.chances([Option([Line(set_up)])], count)

    def reference():
        for start, game in zip(starts, games, strict=True):
            start.play(*game.moves[6:])

    ours, theirs = 1_000 * 20 / cpu_seconds(partial(kernel, 1_000)), 20 / cpu_seconds(reference)
    yield Figure(
        "Play-outs, with every choice", ours, "a second", "the reference replaying", theirs
    )
