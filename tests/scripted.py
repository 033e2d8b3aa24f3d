"""Deals made to order, so that a test can spell out only the tricks that it is about."""

import networkx as nx

from crew import Game
from crew.model.table import deck_of


def scripted(*tricks, players=4, holding=None, before=(), variant="standard", **keys):
    """The game after these tricks, each written in the order played. Seat 0 is the commander.

    `holding` gives seats further cards, `before` is the moves before trick 1, and `keys` are
    those of a game file. A task may be written "P3 1 omega": its card, owner and token.
    """
    holder = {"R4": 0} | {c: seat for seat, cards in (holding or {}).items() for c in cards.split()}
    voids, leader = set(), 0
    for trick in map(str.split, tricks):
        for place, card in enumerate(trick):
            holder[card] = (leader + place) % players
            if card[0] != trick[0][0]:
                voids.add((holder[card], trick[0][0]))
        leader = holder[max(trick, key=lambda c: (c[0] == "R", c[0] == trick[0][0], c[1]))]
    keys["tasks"] = [_task(task) for task in keys.get("tasks", ())]
    moves = [*before, *(card for trick in tricks for card in trick.split())]
    return Game(_hands(holder, voids, players, variant), variant=variant, moves=moves, **keys)


def _task(text):
    return dict(zip(("card", "owner", "token"), text.split(), strict=False))


def _hands(holder, voids, players, variant):
    deck = deck_of(variant)
    hands = [[card for card in deck if holder.get(card) == seat] for seat in range(players)]
    longest = max(range(players), key=lambda seat: (len(hands[seat]), seat))
    flow = nx.DiGraph()
    for seat, hand in enumerate(hands):
        size = len(deck) // players + (seat == longest) * (len(deck) % players)
        flow.add_edge(seat, "dealt", capacity=size - len(hand))
    for card in (card for card in deck if card not in holder):
        flow.add_edge("deck", card, capacity=1)
        flow.add_edges_from((card, s) for s in range(players) if (s, card[0]) not in voids)
    if "deck" in flow:
        dealt = nx.maximum_flow(flow, "deck", "dealt", flow_func=nx.flow.edmonds_karp)[1]
        for card in dealt["deck"]:
            hands[max(dealt[card], key=dealt[card].get)].append(card)
    return hands


def standing(game):
    """A verdict without its wording."""
    return game.verdict[:3]
