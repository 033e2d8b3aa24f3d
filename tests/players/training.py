"""Teaching the computer its habits by self-play: `make habits`.

Each deal is played several times, with moves drawn by the habits as they stand. The moves of the
games that went better than the others of that deal are made likelier (REINFORCE, with Adam).
"""

import time
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from math import exp, log
from random import Random

import click
import numba
import numpy as np

from crew import engine, files
from crew.analysis.workers import cores
from crew.files.missions import library_missions
from crew.generate import dealing
from crew.generate.missions import random_mission
from crew.model.bits import bits_of
from crew.model.errors import CrewError
from crew.model.table import Table
from crew.model.tasks import ARROWS, NUMBERS, OMEGA
from crew.players.kernel import habits
from crew.players.kernel.compiling import records
from crew.players.kernel.features import MOST_ROWS, ROWS, describe, look_around
from crew.players.kernel.goals import restore, save
from crew.players.kernel.habits import UNIT
from crew.players.kernel.instructions import WIDTH, balance, lowest, size_of
from crew.players.kernel.moves import call_next, choices, look_ahead, make, reveal
from crew.players.kernel.playouts import progress
from crew.players.kernel.position import OPEN, PHASES, WON, Hands, one_of, roll
from crew.players.translation import SetUp, goals_of, opening

GAMES_A_DEAL, DEALS_A_TABLE, TABLES_A_STEP = 8, 4, 128
TABLES = 12_000
MOST_NOTES = 1_500 * GAMES_A_DEAL


fast = numba.njit(fastmath=True, nogil=True, error_model="numpy", _nrt=False)


def tasks_mission(chance):
    """Mostly plain tasks, and more of them than the logbook has, since failures teach."""
    count = chance.choice([1, 1, 2, 3, 3, 4, 5, 6, 6, 7, 8, 9, 10, 10])
    tasks = {"count": count, "assign": "draft" if chance.random() < 0.8 else "random"}
    if chance.random() < 0.3:
        ordered = chance.choice([NUMBERS, ARROWS])[: chance.randint(0, min(count, 5))]
        tasks["tokens"] = [*ordered, *[OMEGA] * (len(ordered) < count and chance.random() < 0.4)]
    radio = [{"dead_zone": True}, {"from_trick": 2}, {"from_trick": 3}, {"silent": "crew"}]
    return mission_from({"tasks": tasks, "radio": chance.choice(radio + [{}] * 16)})


def goals_mission(chance):
    """A mission of the logbook or the library, a few of the sequel's tasks, or a random one."""
    in_logbook, in_library = shipped_with_goals()
    kind = chance.random()
    if kind < 0.6:
        return chance.choice(in_logbook if kind < 0.2 else in_library)
    if kind < 0.85:
        names = [mission.name for mission in in_library if mission.name.startswith("deep-sea/")]
        return mission_from({"include": chance.sample(names, chance.randint(2, 3))})
    return mission_from(random_mission(chance, goals=[1], format=2))


@cache
def shipped_with_goals():
    shelves = (
        map(files.logbook_mission, files.LOGBOOK),
        library_missions(),
    )
    return [[mission for mission in shelf if mission.goals] for shelf in shelves]


def mission_from(data):
    return files.mission_from(files.Node(data))


def some_table(kind, chance):
    """A position before its first move, its goals, and how many cards each seat is dealt."""
    while True:
        try:
            mission = (goals_mission if kind == "goals" else tasks_mission)(chance)
            table = Table.of(mission, chance.choice(mission.players or [2, 3, 3, 4, 4, 4, 4, 5, 5]))
            start = dealing.deal(table, chance)
        except CrewError:
            continue
        if bool(table.goals) == (kind == "goals"):
            break
    state, _ = dealing.random_set_up(engine.begin(start), chance)
    tasks = start.tasks if mission.tasks.assign == "draft" else state.tasks
    winners = [chance.randrange(table.seats) for _ in range(table.tricks)]
    bids = [(seat, winners.count(seat)) for seat in range(table.seats)]
    bids += [(role, winners.count(state.seat_of(role))) for role, _ in mission.role_bids]
    set_up = SetUp(table, state.commander, start.jarvis, tasks, state.roles, tuple(bids))
    positions = opening(set_up)
    if chance.random() < 0.08:
        positions[0].to_pass = (1 << table.seats) - 1
        positions[0].passing_places = chance.choice([1, table.seats - 1])
    fixed = [role.filled_by.card for role in mission.roles if hasattr(role.filled_by, "card")]
    kept = [bits_of(hand & {*fixed, "R4"}) for hand in start.hands]
    return positions, goals_of(set_up), np.array([kept, [len(hand) for hand in start.hands]])


@fast
def shuffle(position, hands, dealt):
    pile = position.unplayed
    for seat in range(position.seats):
        pile &= ~dealt[0, seat]
    hands.face_down = hands.covering = 0
    for seat in range(position.seats):
        hands.held[seat] = dealt[0, seat]
        while size_of(hands.held[seat]) < dealt[1, seat]:
            hands.held[seat] |= one_of(hands, pile & ~hands.held[seat])
        pile &= ~hands.held[seat]
    if position.jarvis >= 0:
        for _ in range(7):
            hands.face_down |= one_of(hands, hands.held[position.jarvis] & ~hands.face_down)
        hands.covering = hands.held[position.jarvis] = hands.held[position.jarvis] - hands.face_down


@fast
def draw_move(mind, position, hands, notes, pulls, noted, curiosity):
    """Draw a move. Each choice is noted, with the pull on its liking if the game goes well."""
    hand, outlook, first = hands.held[position.actor], mind.outlook[0], noted
    cards = choices(position, hand)
    if not cards & cards - 1:
        return lowest(cards), noted
    look_around(position, hand, outlook)
    top, total, entropy = -1e9, 0.0, 0.0
    while cards:
        note = notes[noted]
        count = describe(position, outlook, lowest(cards), note)
        pulls[noted, 0] = UNIT * balance(mind.weights[position.phase], note, count, mind.hidden)
        active = 0
        for unit in range(WIDTH):
            active |= (mind.hidden[unit] > 0) << unit
        note[-1], note[-2], note[-3], note[-4] = count, active, position.phase, lowest(cards)
        top, noted, cards = max(top, pulls[noted, 0]), noted + 1, cards & cards - 1
    for n in range(first, noted):
        pulls[n, 1] = pulls[n, 0] - top
        pulls[n, 0] = exp(pulls[n, 1])
        total += pulls[n, 0]
    left, chosen = roll(hands, 1 << 24) / (1 << 24), noted - 1
    for n in range(first, noted):
        pulls[n, 0] /= total
        pulls[n, 1] -= log(total)
        entropy -= pulls[n, 0] * pulls[n, 1]
        chosen = n if 0 <= left < pulls[n, 0] else chosen
        left -= pulls[n, 0]
    for n in range(first, noted):
        pulls[n, 1] = -curiosity * pulls[n, 0] * (pulls[n, 1] + entropy)
        pulls[n, 0] = (n == chosen) - pulls[n, 0]
    return np.int64(notes[chosen, -4]), noted


@fast
def practise(mind, positions, goals, dealt, desk, shaping, curiosity):
    """Play some deals of one table, add to the gradient, and give the share of games won."""
    hands, notes, pulls, games, step, gradient, touched = desk
    look_ahead(positions[0], goals)
    call_next(positions[0])
    save(goals)
    won = 0
    for _ in range(DEALS_A_TABLE):
        shuffle(positions[0], hands[0], dealt)
        noted, mean = 0, 0.0
        for game in range(GAMES_A_DEAL):
            positions[1], hands[1] = positions[0], hands[0]
            position = positions[1]
            restore(goals)
            if position.jarvis >= 0:
                reveal(position, position.jarvis, hands[1].covering)
            while position.result == OPEN:
                card, noted = draw_move(mind, position, hands[1], notes, pulls, noted, curiosity)
                make(position, goals, hands[1], card)
            hands[0].luck = hands[1].luck
            won += position.result == WON
            games[game, 0] = (position.result == WON) + shaping * progress(position)
            games[game, 1] = noted
            mean += games[game, 0] / GAMES_A_DEAL
        restore(goals)
        game = 0
        for n in range(noted):
            while n >= games[game, 1]:
                game += 1
            pull = (games[game, 0] - mean) * pulls[n, 0] + pulls[n, 1]
            if abs(pull) > 2e-4:
                back(notes[n], pull, step, gradient, touched)
    return won / (DEALS_A_TABLE * GAMES_A_DEAL)


@fast
def back(note, pull, step, gradient, touched):
    for unit in range(WIDTH):
        step[unit] = (np.int64(note[-2]) >> unit & 1) * (pull if unit < WIDTH // 2 else -pull)
    for place in range(note[-1]):
        row = np.int64(note[-3]) * ROWS + note[place]
        touched[row] = True
        for unit in range(len(step)):
            gradient[row, unit] += step[unit]


@fast
def adam(weights, rounded, moments, gradients, touched, visits, rate):
    """One step for each row that was met. A rare row takes smaller steps."""
    for row in range(len(weights)):
        is_met = False
        for worker in range(len(touched)):
            is_met, touched[worker, row] = is_met | touched[worker, row], False
        if not is_met:
            continue
        visits[row] += 1
        young = np.float32(1 - 0.995 ** visits[row])
        for unit in range(WIDTH):
            pull = np.float32(0)
            for worker in range(len(gradients)):
                pull += gradients[worker, row, unit]
                gradients[worker, row, unit] = 0
            moments[0, row, unit] += np.float32(0.1) * (pull - moments[0, row, unit])
            moments[1, row, unit] += np.float32(0.005) * (pull * pull - moments[1, row, unit])
            size = np.sqrt(moments[1, row, unit] / young) + np.float32(1)
            step = moments[0, row, unit] / size - np.float32(0.002) * weights[row, unit]
            weights[row, unit] += np.float32(rate) * step
            rounded[row, unit] = np.rint(min(max(weights[row, unit] / UNIT, -127), 127))


def train(kind, weights, steps, rate, workers):
    """Improve the weights in place. Rows that are never met end as zero."""
    chance, flat = Random(f"{kind} {steps}"), weights.reshape(-1, WIDTH)
    tables = [some_table(kind, chance) for _ in range(min(TABLES, steps * TABLES_A_STEP))]
    exact = (flat * UNIT).astype(np.float32)
    gradients = np.zeros((workers, *flat.shape), np.float32)
    touched, visits = np.zeros((workers, len(flat)), np.bool_), np.zeros(len(flat), np.int64)
    moments, desks = np.zeros((2, *flat.shape), np.float32), []
    for worker in range(workers):
        hands, notes = records(Hands, 2), np.zeros((MOST_NOTES, MOST_ROWS + 4), np.int32)
        hands[0].luck = chance.getrandbits(62)
        room = np.zeros((MOST_NOTES, 2)), np.zeros((GAMES_A_DEAL, 2)), np.zeros(WIDTH, np.float32)
        desks.append((hands, notes, *room, gradients[worker], touched[worker]))
    minds, shares, began = [habits.mind_with(weights) for _ in desks], [], time.monotonic()

    def work(mind, desk, share, left):
        return [
            practise(mind, *table, desk, 0.3 * left**2, 0.006 * left + 0.001) for table in share
        ]

    with ThreadPoolExecutor(workers) as pool:
        for step in range(steps):
            left, drawn = 1 - step / steps, chance.sample(tables, TABLES_A_STEP)
            parts = [drawn[worker::workers] for worker in range(workers)]
            shares += np.concatenate(
                [*pool.map(work, minds, desks, parts, [left] * workers)]
            ).tolist()
            adam(exact, flat, moments, gradients, touched, visits, rate * (0.02 + left))
            if (step + 1) % max(steps // 20, 1) == 0:
                seconds = time.monotonic() - began
                click.echo(f"{kind}: step {step + 1}, {seconds:.0f} s, {np.mean(shares):.1%} won")
                shares = []
    flat[visits == 0] = 0


@click.command()
@click.argument("kind", type=click.Choice(["tasks", "goals"]))
@click.option("--steps", default=3_000, show_default=True, help="Each plays 4,096 games.")
@click.option("--rate", default=0.01, show_default=True)
@click.option("--start", type=click.Choice(["afresh", "tasks", "goals"]), default="afresh")
@click.option("--jobs", type=click.IntRange(1))
def main(kind, steps, rate, start, jobs):
    """Learn the habits for missions of one kind, afresh or from stored ones, and store them."""
    shape = len(PHASES), ROWS, WIDTH
    weights = np.random.default_rng(0).integers(-3, 4, shape, np.int16)
    if start != "afresh":
        weights = np.where(
            habits.learnt(start).any(-1, keepdims=True), habits.learnt(start), weights
        )
    train(kind, weights, steps, rate, jobs or cores())
    stored = dict(np.load(habits.WEIGHTS)) if habits.WEIGHTS.exists() else {}
    stored[kind] = weights.astype(np.int8)
    np.savez_compressed(habits.WEIGHTS, **stored)


if __name__ == "__main__":
    main()
