"""Two lemmas of arithmetic, which know nothing of the game.

A Boolean solver cannot count 40 cards unaided. So each lemma keeps some tallies while it goes
through the deck, and is proved by induction: true before the first card, and kept by any card.
It then holds of any sets of cards, and a proof may take it as a premise.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import pairwise, product, repeat
from typing import Any, Final, TypeAlias

from crew.constraints.sets import Number, left_of, no_more, raised, some, the, union
from crew.logic import Term, all_of, and_, at_least, exactly, if_else, iff, implies, not_, or_
from proofs.theorem import Case

TOP: Final = 16
"""Sizes are counted this far, which is two more than any hand holds."""

Members: TypeAlias = Mapping[Any, Term]
"""A set of cards, or of tasks."""

Tallies: TypeAlias = Sequence[Sequence[Term]]


@dataclass(frozen=True)
class Lemma:
    """A `claim` about some tallies. A `step` is told which of the `sets` hold the next card."""

    name: str
    sets: int
    start: Tallies
    step: Callable[[Tallies, Sequence[Term]], Tallies]
    claim: Callable[[Tallies], Term]

    def about(self, sets: Sequence[Members], sizes: Sequence[Number]) -> Term:
        """The claim about these sets. Their `sizes`, in steps, stand for the first tallies."""
        holders = ([cards.get(card, False) for cards in sets] for card in union(sets))
        return self.claim([*sizes, *reduce(self.step, holders, self.start)[len(sizes) :]])

    def proof(self) -> Case:
        """The claim is true at the start, and after a step from any tallies of which it is true."""
        tallies = [some("tally", place, size=len(each)) for place, each in enumerate(self.start)]
        after = self.step(tallies, some("holds_next_card", size=self.sets))
        return Case(
            [self.claim(tallies)], and_(self.claim(self.start), self.claim(after)), self.name
        )


def size_of(cards: Members) -> Number:
    """The size of a set, in steps: at least 1, at least 2, and so on up to `TOP`."""
    return [at_least(cards.values(), count) for count in range(1, TOP + 1)]


_NONE: Final[Number] = (False,) * TOP


def _counted(size: Number, one_more: Term) -> Number:
    return raised(size, one_more)[: len(size)]


def as_many(one: Number, other: Number) -> Term:
    """The two numbers are equal."""
    return and_(no_more(one, other), no_more(other, one))


def in_steps(size: Number) -> Term:
    """Each step of a size implies the one below."""
    return all_of(map(implies, size[1:], size))


def _compare(tallies: Tallies, holds: Sequence[Term]) -> Tallies:
    before, after, lost, gained = holds
    possible = and_(implies(lost, before), implies(gained, not_(before)))
    fits = and_(possible, iff(after, or_(and_(before, not_(lost)), gained)))
    return [*map(_counted, tallies, holds), [and_(tallies[-1][0], fits)]]


def _sizes_follow(tallies: Tallies) -> Term:
    before, after, lost, gained, (all_fit,) = tallies
    small_change = all_of([all_fit, not_(lost[1]), not_(gained[1])])
    balance = all_of(map(iff, _counted(before, gained[0]), _counted(after, lost[0])))
    return all_of([*map(in_steps, (before, after, lost, gained)), implies(small_change, balance)])


_SIZES_FOLLOW: Final = Lemma(
    "sizes follow changes", 4, [_NONE, _NONE, _NONE[:2], _NONE[:2], [True]], _compare, _sizes_follow
)


def sizes_follow(
    hands: tuple[Members, Members], sizes: tuple[Number, Number], lost: Members, gained: Members
) -> Term:
    """A hand that loses at most one card and gains at most one changes in size by just that."""
    return _SIZES_FOLLOW.about(
        [*hands, lost, gained], [*sizes, size_of(lost)[:2], size_of(gained)[:2]]
    )


def _deal_one(tallies: Tallies, holds: Sequence[Term]) -> Tallies:
    sizes, remainders, (each_once,) = tallies[:3], tallies[3:7], tallies[7]
    turned = (
        [if_else(held, *pair) for pair in zip(left_of(tuple(remainder)), remainder, strict=True)]
        for remainder, held in zip(remainders, [*holds, True], strict=True)
    )
    return [*map(_counted, sizes, holds), *turned, [and_(each_once, exactly(holds, 1))]]


def _remainders_add_up(tallies: Tallies) -> Term:
    sizes, remainders, (each_once,) = tallies[:3], tallies[3:7], tallies[7]
    fit_sizes = (
        implies(and_(count == 0 or size[count - 1], not_(size[count])), remainder[count % 3])
        for size, remainder in zip(sizes, remainders, strict=False)
        for count in range(TOP)
    )
    first, second, third, deck = remainders
    add_up = all_of(
        implies(all_of([first[a], second[b], third[c]]), deck[(a + b + c) % 3])
        for a, b, c in product(range(3), repeat=3)
    )
    well_formed = [*map(in_steps, sizes), *(exactly(remainder, 1) for remainder in remainders)]
    return all_of([*well_formed, *fit_sizes, implies(each_once, add_up)])


_HANDS_ADD_UP: Final = Lemma(
    "three hands add up", 3, [*[_NONE] * 3, *[the(0, 3)] * 4, [True]], _deal_one, _remainders_add_up
)


def hands_add_up(hands: Sequence[Members], sizes: Sequence[Number]) -> Term:
    """If three hands share the deck, their sizes add up to its size, modulo three."""
    return _HANDS_ADD_UP.about(hands, sizes)


def proofs_of_lemmas() -> list[Case]:
    """The obligations on which `sizes_follow` and `hands_add_up` rest."""
    return [_SIZES_FOLLOW.proof(), _HANDS_ADD_UP.proof()]


def piled_up(cards: Sequence[Members], pile: Members, size: Number) -> list[Term]:
    """`sizes_follow` for a pile that is made one card at a time, and ends with this `size`."""
    piles = [*(union(cards[:count]) for count in range(len(cards))), pile]
    sizes = [_NONE, *(some("pile", count, size=TOP) for count in range(1, len(cards))), size]
    return list(map(sizes_follow, pairwise(piles), pairwise(sizes), repeat({}), cards))
