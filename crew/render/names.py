"""What cards, sets of cards, roles and crews are called in a sentence."""

import re
from collections.abc import Collection, Iterable, Iterator

from crew.model.cards import COLOURS, DECK, EVERY_WORD, THAT, Card
from crew.model.goals import AllCards, CardSet, NamedCards, TaskCards
from crew.model.rulings import Rulings
from crew.model.table import Table, Variant
from crew.model.tasks import OMEGA
from crew.model.wording import listed

_ADJECTIVES = (*COLOURS, "odd", "even")


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def crew_name(players: int, variant: Variant) -> str:
    """`4 players`, `2 players and JARVIS`."""
    ending = {"standard": "", "jarvis": " and JARVIS", "challenge": " in the challenge"}
    return f"{players} players{''.join(ending[part] for part in variant.split('-'))}"


def by_crews(said: Iterable[tuple[Table, object]]) -> dict[str, str]:
    """Each thing that is said of some tables, and of which: `with 3 or 4 players`."""
    crews: dict[str, dict[int, None]] = {}
    for table, thing in said:
        crews.setdefault(str(thing), {})[table.players] = None
    return {thing: f"with {listed(sizes, 'or')} players" for thing, sizes in crews.items()}


def ruling_lines(rulings: Rulings) -> list[str]:
    """A line that names the rulings that differ from the defaults, if any do."""
    departures = [f"{name}={value}" for name, value in rulings.departures().items()]
    return [f"Rulings: {', '.join(departures)}"] if departures else []


def role_name(role: str) -> str:
    """`the collector`, `the chosen player`. An included mission's roles begin with its name."""
    if included := re.fullmatch(r"mission-([0-9]+)-(.+)", role):
        return f"{role_name(included[2])} of mission {included[1]}"
    if task := owned_by(role):
        return f"the owner of {task}"
    return f"the {role} player" if role.endswith(("en", "ed")) else f"the {role}"


def owned_by(role: str) -> str | None:
    """`"no-pink"`, in its quotes, of the role `no-pink-owner`."""
    task = role.removesuffix("-owner")
    return f'"{task}"' if task != role else None


def card_name(card: Card) -> str:
    """`pink 9`."""
    return f"{card.suit} {card.rank}"


def one_of(cards: CardSet, deck: Collection[Card] = DECK) -> str:
    """`a rocket or a pink card`, `a pink or a green card`, `a 7, 8 or 9`."""
    if isinstance(cards, TaskCards):
        task = "omega task" if cards.token == OMEGA else f"task with token {cards.token}"
        return f"the card of the {task}" if cards.token else "a task card"
    words = _words(cards, deck)
    if {*words} <= {*COLOURS}:
        named = f"{listed(map(_with_article, words), 'or')} card"
    elif all(map(_is_number, words)):
        first, *rest = sorted(words)
        named = listed([_with_article(_noun(first)), *(word[0] for word in rest)], "or")
    else:
        named = listed((_noun(w) if w in DECK else _with_article(_noun(w)) for w in words), "or")
    if isinstance(cards, NamedCards) and cards.but:
        return _without(named, one_of(NamedCards(cards.but), deck))
    return named


def all_of(cards: CardSet, deck: Collection[Card] = DECK) -> str:
    """`the rockets and the pink cards`, `the pink and green cards`, `the 7s, 8s and 9s`."""
    if isinstance(cards, TaskCards):
        return one_of(cards) if cards.token else "the task cards"
    words = _words(cards, deck)
    if {*words} <= {*COLOURS}:
        named = f"the {listed(words)} cards"
    elif all(map(_is_number, words)):
        first, *rest = sorted(words)
        named = f"the {listed([_noun(first, 's'), *rest])}"
    else:
        named = listed(_noun(w) if w in DECK else f"the {_noun(w, 's')}" for w in words)
    if isinstance(cards, NamedCards) and cards.but:
        return _without(named, all_of(NamedCards(cards.but), deck))
    return named


def pooled(cards: CardSet, deck: Collection[Card]) -> str:
    """`all_of` after a number, where "2 of the 9s and pink 1" could be three cards."""
    named = all_of(cards, deck)
    words = _words(cards, deck) if isinstance(cards, NamedCards) else []
    is_mixed = not any({*words} <= {*kind} for kind in (COLOURS, THAT["that number"], DECK))
    return f"{named}, taken together," if is_mixed and len(words) > 1 else named


def noun_for(cards: CardSet, deck: Collection[Card], plural: bool = True) -> str | None:
    """`pink cards`, `rocket`, if one noun names the set."""
    if isinstance(cards, TaskCards):
        return None if cards.token else f"task card{'s' * plural}"
    word, *others = _words(cards, deck)
    if others or word in DECK or (isinstance(cards, NamedCards) and cards.but):
        return None
    return _noun(word, "s" * plural)


def kind_of(cards: CardSet, deck: Collection[Card]) -> str:
    """What each card of a set is: `odd`, `pink or green`, `a 9`."""
    if isinstance(cards, NamedCards) and not cards.but and {*cards.words} <= {*_ADJECTIVES}:
        return listed(_words(cards, deck), "or")
    named = one_of(cards, deck)
    return named.removeprefix("a card ") if noun_for(cards, deck) else named


def one_by_one(cards: CardSet, deck: Collection[Card]) -> int:
    """How many cards a set has if it names each of them, and else 0."""
    if isinstance(cards, TaskCards):
        return int(cards.token is not None)
    words = _words(cards, deck)
    return (
        len(words) if isinstance(cards, NamedCards) and not cards.but and {*words} <= {*DECK} else 0
    )


def is_out_of_the_game(cards: CardSet, deck: Collection[Card]) -> bool:
    """Whether a set has no card in the deck, whatever `that colour` or `that number` stands for."""
    if not isinstance(cards, NamedCards):
        return False
    fixed = tuple(word for word in cards.but if word not in THAT)
    return NamedCards(cards.words, fixed).cards.isdisjoint(deck)


def _words(cards: NamedCards | AllCards, deck: Collection[Card]) -> list[str]:
    """Words whose cards are not in the deck are left out, unless that would leave none."""
    if isinstance(cards, AllCards):
        return ["any"]
    words = list(dict.fromkeys(short for word in cards.words for short in _spelt_out(word)))
    return [word for word in words if not EVERY_WORD[word].isdisjoint(deck)] or words


def _spelt_out(word: str) -> Iterator[str]:
    """A short range is its numbers."""
    if "-" in word and len(numbers := range(int(word[0]), int(word[-1]) + 1)) <= 3:
        yield from (f"{number}s" for number in numbers)
    else:
        yield word


def _is_number(word: str) -> bool:
    return word in THAT["that number"]


def _noun(word: str, ending: str = "") -> str:
    """A number that a rocket has too is said to be that of a colour card."""
    if word in DECK:
        return card_name(Card(word))
    colour = "colour " * (word[0] in "1234" or word in ("colours", "that number"))
    if word == "rockets" or _is_number(word):
        return f"{colour}{word.removesuffix('s')}{ending}"
    if word in _ADJECTIVES:
        return f"{word} card{ending}"
    if "-" in word:
        return f"{colour}card{ending} numbered {word.replace('-', ' to ')}"
    return f"{colour}card{ending}" + f" of {word}" * (word in THAT)


def _with_article(noun: str) -> str:
    return f"{'an' if noun[0] in '8eo' else 'a'} {noun}"


def _without(named: str, barred: str) -> str:
    """Next to a list, brackets show how far the exception reaches."""
    if re.search(" (and|or) ", f"{named} {barred}"):
        return f"{named} (other than {barred})"
    return f"{named} other than {barred}"
