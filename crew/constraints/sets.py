"""Sets of cards, choices among seats or tasks, and numbers, all made of terms."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias, TypeVar

from crew.logic import (
    Model,
    Term,
    Var,
    all_of,
    and_,
    any_of,
    at_least,
    at_most,
    exactly,
    implies,
    not_,
    or_,
)
from crew.model.cards import Card, Suit, in_order

Cards: TypeAlias = Mapping[Card, Term]
"""For each card, whether it is in the set. Cards that certainly are not are left out."""

Choice: TypeAlias = tuple[Term, ...]
"""For each seat, or for each task in drawing order, whether it is the one meant."""

Number: TypeAlias = Sequence[Term]
"""The number of these terms that hold. Numbers are added by joining them."""

K = TypeVar("K")


def sparse(members: Iterable[tuple[K, Term]]) -> dict[K, Term]:
    """A set without the members that are certainly not in it."""
    return {member: term for member, term in members if term is not False}


def these(cards: Iterable[Card]) -> Cards:
    """A known set of cards."""
    return dict.fromkeys(in_order(cards), True)


def some_cards(name: str, *place: object, among: Iterable[Card]) -> Cards:
    """An unknown set, with a variable such as ``plays(1, 0, P5)`` for each card."""
    prefix = f"{name}({''.join(f'{part}, ' for part in place)}"
    return {card: Var(f"{prefix}{card})") for card in among}


def union(sets: Iterable[Mapping[K, Term]]) -> dict[K, Term]:
    """The members of any of the sets."""
    ways: dict[K, list[Term]] = {}
    for members in sets:
        for member, term in members.items():
            ways.setdefault(member, []).append(term)
    return {member: any_of(terms) for member, terms in ways.items()}


def without(cards: Cards, others: Cards) -> Cards:
    """The cards that are not among the others."""
    if not others:
        return cards
    return sparse((c, and_(term, not_(others.get(c, False)))) for c, term in cards.items())


def common(cards: Cards, others: Cards) -> Cards:
    """The cards that are in both sets."""
    return sparse((c, and_(term, others[c])) for c, term in cards.items() if c in others)


def only_if(premise: Term, members: Mapping[K, Term]) -> dict[K, Term]:
    """The set where the premise holds, and nothing where it does not."""
    if premise is False:
        return {}
    return {member: and_(premise, term) for member, term in members.items()}


def overlap(cards: Cards, others: Cards) -> Term:
    """Some card is in both sets."""
    return any_of([and_(term, others[c]) for c, term in cards.items() if c in others])


def within(cards: Cards, others: Cards) -> Term:
    """Every one of the cards is among the others."""
    return all_of([implies(term, others.get(c, False)) for c, term in cards.items()])


def has_suit(cards: Cards, suit: Suit) -> Term:
    """Some card of the set has this suit."""
    return any_of([term for card, term in cards.items() if card.suit == suit])


def one_card(cards: Cards) -> Term:
    """The set has just one card."""
    return exactly(cards.values(), 1)


def the(index: int | None, size: int) -> Choice:
    """A known choice. ``None`` is nobody."""
    return tuple(place == index for place in range(size))


def some(name: str, *place: object, size: int) -> Choice:
    """An unknown choice, with a variable such as ``owns(2, 0)`` for each seat or task."""
    return tuple(Var(f"{name}({', '.join(map(str, (*place, index)))})") for index in range(size))


def left_of(seat: Choice, steps: int = 1) -> Choice:
    """The seat that is so many steps clockwise."""
    return tuple(seat[(index - steps) % len(seat)] for index in range(len(seat)))


def same(choice: Sequence[Term], other: Sequence[Term]) -> Term:
    """The two choices fall on the same seat or task."""
    return any_of(map(and_, choice, other))


def selected(choice: Choice, sets: Iterable[Mapping[K, Term]]) -> dict[K, Term]:
    """The set that belongs to the chosen seat or task."""
    return union(map(only_if, choice, sets))


def no_more(number: Number, limit: Number) -> Term:
    """The number is at most the limit."""
    if all(isinstance(term, bool) for term in number):
        return at_least(limit, number.count(True))
    return at_most([*number, *map(not_, limit)], len(limit))


def raised(steps: Number, by_one: Term) -> Number:
    """A number in steps (at least 1, at least 2, and so on), one higher where the term holds."""
    pairs = zip([*steps, False], [True, *steps], strict=True)
    return tuple(or_(step, and_(below, by_one)) for step, below in pairs)


def members_in(model: Model, members: Mapping[K, Term]) -> list[K]:
    """The members of a set, once its variables have values."""
    return [member for member, term in members.items() if model[term]]


def chosen_in(model: Model, choice: Choice) -> list[int]:
    """The seats or tasks that are chosen, once the variables have values."""
    return [index for index, term in enumerate(choice) if model[term]]
