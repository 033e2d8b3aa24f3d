"""Each speed and memory figure beside a baseline from the same run: `make bench`.

Arguments pick figures by name, such as `python -m tests.bench moves solve`.
"""

import json
import sys
import tempfile
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from random import Random

from crew import Game, files
from tests.bench.checking import check
from tests.bench.measure import Figure, cpu_seconds, crew, peak_kilobytes, python
from tests.bench.playing import playouts, strength
from tests.conftest import CASES


def random_games():
    """Twelve games of each mission, as they stand before the first card, with their moves on."""
    chance = Random(1)
    for seed in range(600):
        game = Game.deal(seed % 50 + 1, 3 + seed % 3, seed=seed)
        while not game.legal_cards:
            game = game.play(game.legal_moves[-1])
        start = game
        while game.verdict.result == "open":
            game = game.play(chance.choice(game.legal_cards or game.legal_moves))
        yield start, game.moves[len(start.moves) :]


def bare_loop(games):
    """Follow suit and find winners, on mutable sets, and nothing else."""
    for dealt, leader, cards in games:
        hands, trick = [set(hand) for hand in dealt], []
        for card in cards:
            hand = hands[(leader + len(trick)) % len(hands)]
            assert card in ([c for c in hand if trick and c[0] == trick[0][0]] or hand)
            hand.remove(card)
            trick.append(card)
            if len(trick) == len(hands):
                best = max(trick, key=lambda c: (c[0] == "R", c[0] == trick[0][0], c[1]))
                leader, trick = (leader + trick.index(best)) % len(hands), []


def moves(_):
    games = [(start, made) for start, made in random_games() if " " not in "".join(made)]
    bare = [(start.hands, start.commander, made) for start, made in games]

    def reference():
        for game, made in games:
            for move in made:
                game = game.play(move)

    count = sum(len(made) for _, made in games)
    speeds = count / cpu_seconds(reference), count / cpu_seconds(partial(bare_loop, bare))
    yield Figure("`Game.play`", speeds[0], "moves/s", "a bare loop", speeds[1])


def replay(folder):
    lines = [json.dumps(start.play(*made).to_dict()) + "\n" for start, made in random_games()]
    costs = []
    for count in 10_000, 100_000:
        with (folder / "games.jsonl").open("w") as batch:
            batch.writelines(islice(cycle(lines), count))
        costs.append(crew("replay", folder / "games.jsonl", "--json"))
    few, many = costs
    yield Figure("`replay`, 100,000 games", many.cpu, "CPU s", "10,000 games", few.cpu)
    yield Figure("`replay`, 100,000 games", many.megabytes, "MB", "10,000 games", few.megabytes)


def audit(folder):
    """Every tenth game disagrees."""
    ends = [start.play(*made) for start, made in random_games()]
    said = [game.verdict.result if number % 10 else "open" for number, game in enumerate(ends)]
    lines = [
        json.dumps(g.to_dict() | {"expect": s}) + "\n" for g, s in zip(ends, said, strict=True)
    ]
    costs = []
    for count in 5_000, 50_000:
        with (folder / "games.jsonl").open("w") as batch:
            batch.writelines(islice(cycle(lines), count))
        costs.append(crew("audit", folder / "games.jsonl", "--json", status=1))
    few, many = costs
    yield Figure("`audit`, 50,000 games", many.cpu, "CPU s", "5,000 games", few.cpu)
    yield Figure("`audit`, 50,000 games", many.megabytes, "MB", "5,000 games", few.megabytes)


def reading(folder):
    goal = '[goals.g{}]\ncount = "tricks"\nwinner = "each"\nwon_with = ["9s", "R1"]\nat_most = 2\n'
    deal = Game.deal(22, seed=1).to_dict()
    kinds = [
        ("a mission of 200 goals", "20 goals", files.read_mission),
        ("a game of 1 MB", "100 kB", files.read_record),
    ]
    texts = [
        lambda scale: "".join(map(goal.format, range(20 * scale))),
        lambda scale: json.dumps(deal | {"tags": ["a label"] * 9_000 * scale}),
    ]
    for (large, small, reader), text in zip(kinds, texts, strict=True):
        reads = []
        for scale in 10, 1:
            (folder / f"times-{scale}").write_text(text(scale))
            reads.append(partial(reader, folder / f"times-{scale}"))
        times = [1000 * cpu_seconds(read) for read in reads]
        sizes = [peak_kilobytes(read) for read in reads]
        yield Figure(f"Reading {large}", times[0], "CPU ms", small, times[1])
        yield Figure(f"Reading {large}", sizes[0], "kB", small, sizes[1])


def solve(_):
    deals, yardstick = CASES / "deals.jsonl", CASES.parent / "yardstick.py"
    if not yardstick.exists():
        print("solve: skipped, as the outside deals are not beside this checkout", file=sys.stderr)
        return
    ours = min(crew("solve", deals, "--jobs", 1, "--json").cpu for _ in range(3))
    theirs = min(python(yardstick, deals).cpu for _ in range(3))
    yield Figure("`solve`, 240 deals", ours, "CPU s", "a plain formula in CaDiCaL", theirs)


def rate(_):
    options = "--players", 4, "--setup", "random", "--seed", 1, "--json"
    few, many = (crew("rate", 10, *options, "--deals", deals) for deals in (1000, 10_000))
    yield Figure("`rate`, 10,000 deals", many.wall, "s", "1,000 deals", few.wall)
    yield Figure("`rate`, 10,000 deals", many.megabytes, "MB", "1,000 deals", few.megabytes)


def conform(_):
    serve = "--", sys.executable, "-m", "crew", "serve"
    whole, one = crew("conform", *serve).wall, crew("conform", "--mission", 1, *serve).wall
    yield Figure("`conform` on `crew serve`", whole, "s", "one mission", one)


def proofs(_):
    together, alone = python("-m", "proofs").wall, python("-m", "proofs", "--jobs", 1).wall
    yield Figure("`python -m proofs`", together, "s", "one core", alone)


def docs(folder):
    build = "-m", "sphinx", "-W", "-b", "html", "docs", folder / "site"
    cold = python(*build).wall
    Path("docs/glossary.md").touch()
    yield Figure("The site after editing a page", python(*build).wall, "s", "a cold build", cold)


BENCHMARKS = (
    *(moves, replay, audit, reading, check, solve, rate),
    *(playouts, strength, conform, proofs, docs),
)

if __name__ == "__main__":
    by_name = {benchmark.__name__: benchmark for benchmark in BENCHMARKS}
    if unknown := set(sys.argv[1:]) - set(by_name):
        sys.exit(f"unknown benchmark {min(unknown)}: choose from {', '.join(by_name)}")
    print("| Figure | Measured | Baseline | Its figure | Ratio |\n|---|---|---|---|---|")
    for name in sys.argv[1:] or by_name:
        with tempfile.TemporaryDirectory() as scratch:
            for figure in by_name[name](Path(scratch)):
                print(figure, flush=True)
