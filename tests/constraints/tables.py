"""Missions, small decks and seeded deals for the tests of the constraints."""

import random
import tomllib
from dataclasses import replace

from crew.constraints import KnownGame
from crew.files import Node, logbook_mission, mission_from
from crew.model.cards import ROCKET_4, Card
from crew.model.record import Column, Record, Start
from crew.model.rulings import READINGS, Rulings
from crew.model.table import Table
from crew.model.tasks import Task

DESIGNED = {
    "successive": """
        tasks = {count = 3}
        goals.g = {count = "tricks", containing = "tasks", in_some = 3, exactly = 3}""",
    "one-colour": """
        tasks = {count = 2, from = ["1s", "2s"], one_colour = true, assign = "random"}""",
    "bids": """
        bids = "left-neighbour"
        goals.g = {count = "tricks", winner = "each", exactly = "bid"}""",
    "own-bid": """
        bids = "own"
        goals.g = {count = "tricks", winner = "commander", at_least = "bid"}""",
    "never-twice": """
        goals.g = {count = "tricks", winner = "each", in_every = 2, at_most = 1}""",
    "pairs": """
        tasks = {count = 2, assign = "distribution"}
        goals.g = {count = "tricks", winner = "each-owner", containing = "tasks", exactly = 1}""",
    "led": """
        goals.g = {count = "tricks", led_with = "pink", not_at = [1], at_least = 1, at_most = 2}""",
    "cards": """
        goals.g = {count = "cards", winner = "each", of = ["1s", "2s"], at_least = 1}
        goals.h = {count = "cards", winner = "not commander", at_least = 6}""",
    "all-tasks": """
        tasks = {count = 2, tokens = [">"], move_tokens = "shift"}
        goals.g = {count = "tricks", won_with = "tasks", exactly = "all"}""",
    "until": """
        tasks = {count = 1}
        goals.g = {count = "cards", of = "rockets", at_most = 1, until = "tasks-done"}""",
    "tokens": """
        tasks = {count = 4, tokens = ["4", "omega", "2"], move_tokens = "swap"}""",
    "three-roles": """
        answers = ["aye"]
        roles = {a = "crew-picks", b = "commander-picks-other", c = "commander-picks"}
        radio = {silent = "b"}
        tasks = {count = 1, assign = "decision"}""",
    "drafted": """
        roles = {a = "draft", b = "draft-not-commander", c = "commander-picks"}
        radio = {silent = "b"}
        bids = "own"
        tasks = {count = {3 = 1, 4 = 2, 5 = 3}}""",
    "long-draft": """
        roles.a = "draft"
        roles.b = "draft-not-commander"
        roles.c = "draft-not-commander"
        roles.d = "draft-not-commander"
        radio = {silent = "crew"}
        redeal = ["R2 R4", "P1 B1 Y1"]
        goals.g = {count = "tricks", winner = "d", at_least = 1}""",
    "role-bids": """
        roles = {a = "draft", b = "draft"}
        bids = {b = "secret", commander = "by-the-others"}
        goals.g = {count = "tricks", winner = "b", exactly = "bid"}""",
}


def cards(names):
    return tuple(map(Card, names.split()))


SMALL_DECK = cards("P1 P2 P3 P9 B1 B2 B3 B9 Y1 Y2 R2 R3 R4")
"""Four tricks and a leftover card for three seats."""


def mission(which):
    """A logbook number, a key of `DESIGNED`, or the text of a mission file."""
    if isinstance(which, int):
        return logbook_mission(which)
    return mission_from(Node(tomllib.loads(DESIGNED.get(which, which))))


def table(which, players=4, variant=None, **rulings):
    return Table.of(mission(which), players, variant, Rulings(**rulings))


def small_table(which, **rulings):
    return replace(table(which, 3, **rulings), deck=SMALL_DECK)


def any_rulings(rng):
    return {name.replace("-", "_"): rng.choice(values) for name, values in READINGS.items()}


def _is_dealt_again(table, deck):
    hands = [set(deck[seat :: table.seats]) for seat in range(table.seats)]
    redeal = any(hand >= set(named.cards) for named in table.mission.redeal for hand in hands)
    return redeal or (table.has_jarvis and ROCKET_4 in hands[0])


def seeded(table, seed=0):
    """A record without moves, dealt and drawn by chance."""
    rng = random.Random(seed)
    deck = rng.sample(table.deck, len(table.deck))
    while _is_dealt_again(table, deck):
        rng.shuffle(deck)
    hands = [deck[seat :: table.seats] for seat in range(table.seats)]
    jarvis, columns = None, ()
    if table.has_jarvis:
        jarvis, columns = rng.randrange(3), tuple(map(Column, hands[0][::2], hands[0][1::2]))
        hands[0], hands[jarvis] = hands[jarvis], hands[0]
    pile = table.task_pile
    if table.mission.tasks.one_colour:
        pile = [card for card in pile if card.suit == "pink"]
    tokens = dict(enumerate(table.mission.tasks.tokens))
    drawn = enumerate(rng.sample(pile, table.task_count))
    tasks = tuple(Task(card, None, tokens.get(place)) for place, card in drawn)
    return Record(Start(table, tuple(map(frozenset, hands)), tasks, (), jarvis, columns))


def any_legal_move(rng, known_game):
    """Each kind of move is as likely as another, so that rare kinds are made too."""
    moves = sorted(known_game.legal_moves(), key=str)
    kind = rng.choice(list(dict.fromkeys(map(type, moves))))
    return rng.choice([move for move in moves if isinstance(move, kind)])


def verdict_of(record):
    return KnownGame.of(record.start, record.moves).verdict
