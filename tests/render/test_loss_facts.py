"""What is said of a lost goal is so, in the vectors and under random claims."""

import re
from collections import Counter
from functools import partial

from crew import engine, files
from crew.conform.vectors import suite
from crew.model.cards import EVERY_WORD
from crew.render.losses import how_it_was_lost
from tests.goals.test_any_claim import drawn, played, under

CARD = r"[PBGYR]\d"
CARDS = rf"({CARD}(?:(?:, | and ){CARD})*)"
TRICK = r"(trick \d+|that trick|it)"
PLAIN_END = r"(?=[.:]|, and| and (?:seat|the))"
cards_of = partial(re.findall, CARD)


def facts(state):
    """For each turn of phrase, whether what it captures is so. The state is at its verdict."""
    trick, number, seats = state.tricks[-1], len(state.tricks), state.table.seats
    unplayed = set(state.table.deck) - state.gone
    plays = [(str((trick.leader + n) % seats), card) for n, card in enumerate(trick.cards)]
    to_come, winner = state.table.tricks - number, str(trick.winner)

    def is_now(name):
        return name in (f"trick {number}", "that trick", "it")

    def holds(cards):
        return {*cards_of(cards)} <= {*trick.cards}

    def won(seat, colour):
        taken = [card for each in state.tricks if each.winner == int(seat) for card in each.cards]
        return len(EVERY_WORD[colour].intersection(taken))

    def figure(word):
        return 0 if word in ("no", "none") else int(word)

    colour = "(pink|blue|green|yellow) cards?"
    return {
        rf"seat (\d) won {TRICK}(?: with ({CARD}))?": lambda seat, name, card: (
            seat == winner and is_now(name) and card in ("", trick.won_with)
        ),
        rf"seat (\d) led {TRICK} with ({CARD})": lambda s, t, c: is_now(t) and (s, c) == plays[0],
        rf"seat (\d) ended {TRICK} with ({CARD})": lambda s, t, c: (
            is_now(t) and (s, c) == plays[-1]
        ),
        rf"seat (\d) played ({CARD}) to {TRICK}": lambda s, c, t: is_now(t) and (s, c) in plays,
        rf"seat (\d) won {CARDS}(?: in {TRICK})?": lambda seat, cards, name: (
            seat == winner and holds(cards) and is_now(name or "it")
        ),
        rf"{TRICK} held {CARDS}": lambda name, cards: is_now(name) and holds(cards),
        rf"{TRICK} added up to (\d+)": lambda name, total: (
            is_now(name) and int(total) == sum(c.rank for c in trick.cards if c.suit != "rocket")
        ),
        rf"{CARDS},? (?:was|were) played(?: in {TRICK})?": lambda c, t: (
            holds(c) and is_now(t or "it")
        ),
        rf"{CARDS},? \w+ played and did not win": lambda cards: trick.won_with not in cards,
        rf"{CARDS},? \w+ played and not led": lambda cards: trick.cards[0] not in cards,
        rf"{CARDS} ha(?:s|ve) yet to win": lambda cards: {*cards_of(cards)} <= unplayed,
        rf"({CARD}) won before ({CARD})": lambda one, two: (
            one == trick.won_with and two in unplayed
        ),
        rf"({CARD}) is the card left over": lambda card: not to_come and unplayed == {card},
        r"the last (?:colour )?(\d)s?,": lambda rank: unplayed.isdisjoint(EVERY_WORD[f"{rank}s"]),
        r"the deal is over": lambda _: not to_come,
        r"the last task is done": lambda _: (
            any(t.card in trick.cards for t in state.tasks) and not state.open_tasks()
        ),
        r"only (\d+) tricks? (?:is|are) left": lambda left: int(left) == to_come,
        rf"(\d|no) {colour} (?:is|are) left": lambda left, suit: (
            figure(left) == len(unplayed & EVERY_WORD[suit])
        ),
        rf"(?<!and )(?<!than )seat (\d) has won (\d+|no) tricks?{PLAIN_END}": lambda seat, n: (
            figure(n) == state.tricks_won()[int(seat)]
        ),
        rf"seat (\d) has won (\d|no) {colour}{PLAIN_END}": lambda s, n, c: figure(n) == won(s, c),
        r"with tricks? ([\d, and]+), that makes (\d+)": lambda earlier, total: (
            len(re.findall(r"\d+", earlier)) + 1 == int(total)
        ),
        rf"won {CARDS} in [^.]*\. with {CARDS}, that makes (\d+)": lambda now, earlier, total: (
            len({*cards_of(now + earlier)} & state.gone) == int(total)
        ),
        r"makes (\d+)[^.]*(?:only|bid was) (\d+)": lambda total, most: int(total) > int(most),
        r"need (\d+) more tricks between them, and only (\d+) trick": lambda need, left: (
            int(need) > int(left)
        ),
    }


def check(record, seen):
    history = engine.History.of(record)
    state = history.to_verdict().state
    for goal in (goal for goal in state.table.goals if goal.id == state.verdict.goal):
        told = how_it_was_lost(state, goal)
        assert how_it_was_lost(history.state, goal) == told, "playing on changes nothing"
        assert re.fullmatch(r"[A-Z][^{}]*[^ ,]\.", told), told
        for phrase, is_so in facts(state).items():
            seen[phrase] += 0
            for found in re.findall(phrase, told, re.IGNORECASE):
                parts = found if isinstance(found, tuple) else (found,)
                assert is_so(*(re.sub("^Trick", "trick", part) for part in parts)), (told, phrase)
                seen[phrase] += 1


def test_every_stated_fact_is_so():
    seen = Counter()
    for vector in suite():
        if vector["expect"].get("rule", "").startswith("goal."):
            check(files.record_from(files.Node(vector["game"])), seen)
    for number in range(1000):
        claim, crew, seed = drawn(number)
        check(under(claim, played(crew, seed % 2).record), seen)
    assert seen and [phrase for phrase, times in seen.items() if not times] == []
