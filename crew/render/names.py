"""What cards, sets of cards, roles and crews are called in a sentence."""

import re
from collections.abc import Callable, Collection

from crew.model.cards import COLOURS, DECK, EVERY_WORD, THAT, Card
from crew.model.goals import AllCards, CardSet, NamedCards, TaskCards
from crew.model.rulings import Rulings
from crew.model.table import Variant
from crew.model.wording import listed


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def crew_name(players: int, variant: Variant) -> str:
    """`4 players`, `2 players and JARVIS`."""
    ending = {"standard": "", "jarvis": " and JARVIS", "challenge": " in the challenge"}
    return f"{players} players{ending[variant]}"


def ruling_lines(rulings: Rulings) -> list[str]:
    """A line that names the rulings that differ from the defaults, if any do."""
    departures = [f"{name}={value}" for name, value in rulings.departures().items()]
    return [f"Rulings: {', '.join(departures)}"] if departures else []


def role_name(role: str) -> str:
    """`the collector`, `the chosen player`. An included mission's roles begin with its name."""
    if included := re.fullmatch(r"mission-([0-9]+)-(.+)", role):
        return f"{role_name(included[2])} of mission {included[1]}"
    if included := re.fullmatch(r"(.+)-owner", role):
        return f'the owner of "{included[1]}"'
    return f"the {role} player" if role.endswith(("en", "ed")) else f"the {role}"


def card_name(card: Card) -> str:
    """`pink 9`."""
    return f"{card.suit} {card.rank}"


def one_of(cards: CardSet, deck: Collection[Card] = DECK) -> str:
    """`a rocket or a pink card`."""
    if isinstance(cards, TaskCards):
        return f"the card of the {cards.token} task" if cards.token else "a task card"
    if isinstance(cards, AllCards):
        return "a card"
    if cards.but:
        return f"{one_of(NamedCards(cards.words), deck)} but not {one_of(NamedCards(cards.but))}"
    return _each_word(cards.words, deck, lambda n: f"{'an' if n == '8' else 'a'} {n}", "or")


def all_of(cards: CardSet, deck: Collection[Card] = DECK) -> str:
    """`the rockets and the pink cards`."""
    if isinstance(cards, TaskCards):
        return one_of(cards) if cards.token else "the task cards"
    if isinstance(cards, AllCards):
        return "the cards"
    if cards.but:
        return f"{all_of(NamedCards(cards.words), deck)} without {all_of(NamedCards(cards.but))}"
    return _each_word(cards.words, deck, "the {}s".format, "and")


def _each_word(
    words: Collection[str], deck: Collection[Card], told: Callable[[str], str], joint: str
) -> str:
    """Words whose cards are not in the deck are left out, unless that would leave none."""

    def name(word: str) -> str:
        if word in DECK:
            return card_name(Card(word))
        noun = word.removesuffix("s")
        if word in THAT or word == "any":
            return told("card") + f" of {word}" * (word in THAT)
        if word in (*COLOURS, "colours", "odd", "even") or "-" in word:
            return told(f"{noun} card")
        return told(f"colour {noun}" if noun < "5" else noun)

    present = [word for word in words if not EVERY_WORD[word].isdisjoint(deck)]
    return listed(map(name, present or words), joint)
