"""What a tally has come to, and what is left to add to it, in words."""

from crew.engine import State, tallies
from crew.model.goals import At, CardSet, CardsWon, InOrder, NamedCards, Tally, Tricks
from crew.model.phrases import found_in
from crew.model.wording import counted, listed
from crew.render.deeds import Deed, things
from crew.render.figures import so_far
from crew.render.names import all_of, noun_for, one_by_one
from crew.render.scene import Scene
from crew.render.tallies import some_of, won_in


def whose(state: State, tally: Tally) -> str:
    """`seat 2`, `the crew`, `the players other than seat 2`."""
    named = Deed.of(tally).seats
    seats = tallies.seats_in(state, named) if named else state.seats
    others = [seat for seat in state.seats if seat not in seats]
    if len(others) <= 1:
        return f"the players other than seat {others[0]}" if others else "the crew"
    return listed(f"seat {seat}" for seat in seats) or "nobody"


def score(state: State, tally: Tally) -> str:
    """`seat 0 has won 2 tricks`."""
    return f"{_has(state, tally)} {_amount(state, tally, so_far(state, tally))}"


def scores(state: State, first: Tally, second: Tally) -> str:
    """`seat 0 has won 2 tricks and seat 1 has won none`. Nothing is said twice."""
    has, number = _has(state, second), so_far(state, second)
    if has == _has(state, first):
        return f"{score(state, first)} and {_amount(state, second, number)}"
    is_alike = _amount(state, first, 2) == _amount(state, second, 2)
    has = has.replace(f"the players other than {whose(state, first)}", "the others")
    amount = (number or "none") if is_alike else _amount(state, second, number)
    return f"{score(state, first)} and {has} {amount}"


def _has(state: State, tally: Tally) -> str:
    who, done = whose(state, tally), "won" if Deed.of(tally).verb == "win" else "led"
    return f"{who} {'have' if 'players' in who or ' and ' in who else 'has'} {done}"


def _amount(state: State, tally: Tally, number: int) -> str:
    """`2 tricks with a 9`, `no pink card`, `1 of tricks 3 and 4`."""
    deed, scene = Deed.of(tally), Scene([state.table])
    match tally, deed.tests:
        case CardsWon(cards), tests:
            return so_many(state, cards, number) + won_in(tests, scene)
        case Tricks(), [At(tricks)] if named := some_of(tricks):
            return f"{number or 'none'} of {named}"
    return f"{number or 'no'} {things(deed, scene, number > 1)}"


def so_many(state: State, cards: CardSet, number: int) -> str:
    """`2 pink cards`, `1 of the 9s`, `no 9`, `no G9`."""
    deck, in_game = state.table.deck, tallies.cards_in(state, cards)
    if one_by_one(cards, deck) == len(in_game) == 1:
        return f"{'no ' * (not number)}{listed(in_game)}"
    noun = noun_for(cards, deck, number > 1)
    if noun and not (number and noun.removesuffix("s")[-1].isdigit()):
        return f"{number or 'no'} {noun}"
    return f"{number or 'none'} of {all_of(cards, deck)}"


def used_up(state: State, tally: Tally) -> list[CardSet]:
    """The sets of which a tally uses up a card each time that it grows."""
    own: list[CardSet] = [tally.cards] if isinstance(tally, CardsWon) else []
    own += [NamedCards(tally.cards)] if isinstance(tally, InOrder) else []
    without_cards = state._replace(tricks=(), gone=frozenset(state.table.deck))
    uses = [test for test in tally.tests if not tallies.room(without_cards, Tricks((test,)))]
    return own + [cards for test in uses for cards in found_in(test, CardSet)[:1]]


def unplayed(state: State, cards: CardSet) -> int:
    return len(tallies.cards_in(state, cards) - state.gone)


def tricks_left(state: State, tally: Tally) -> int:
    """How many of the tricks to come have a number that a tally allows."""
    return tallies.room(state, Tricks(tuple(Deed.of(tally).times)))


def what_is_left(state: State, tally: Tally) -> str:
    """What holds a tally back: `only 1 trick is left`, `no pink card is left`."""
    if not state.tricks_to_come:
        return "the deal is over"
    number = tricks_left(state, tally)
    what = counted(number, "trick") if number else "no trick"
    what += f" that count{'s' * (number < 2)}" * (number < state.tricks_to_come)
    if isinstance(tally, CardsWon) and unplayed(state, tally.cards) == tallies.room(state, tally):
        scarce = [tally.cards]
    else:
        scarce = [cards for cards in used_up(state, tally) if unplayed(state, cards) < number]
    if scarce:
        cards = min(scarce, key=lambda each: unplayed(state, each))
        number = unplayed(state, cards)
        what = so_many(state, cards, number)
    return f"{'only ' * bool(number)}{what} {'are' if number > 1 else 'is'} left"
