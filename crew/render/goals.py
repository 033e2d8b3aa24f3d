"""The sentence for each kind of goal."""

from collections.abc import Collection, Sequence
from typing import assert_never

from crew.model.cards import COLOURS, DECK, Card
from crew.model.goals import (
    SET_WORDS,
    AllBut,
    Bound,
    CardSet,
    Count,
    CountCards,
    CountTricks,
    Each,
    Goal,
    MaxLead,
    Member,
    NamedCards,
    TaskCards,
    TrickNumber,
    WinInOrder,
    Winner,
)
from crew.model.wording import counted, listed


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def role_name(role: str) -> str:
    """`the collector`, `the chosen player`."""
    return f"the {role} player" if role.endswith(("en", "ed")) else f"the {role}"


def card_name(card: Card) -> str:
    """`pink 9`."""
    return f"{card.suit} {card.rank}"


def goal_sentence(goal: Goal, deck: Collection[Card] = DECK) -> str:
    """What a goal asks, in one sentence. Cards that are not in the deck are left out."""
    match goal:
        case CountTricks():
            text = _runs(goal) + _tricks(goal, deck)
        case CountCards():
            text = _cards(goal, deck)
        case WinInOrder():
            cards = [card_name(card) for card in goal.cards if card in deck]
            text = f"{listed(cards)} must each win a trick, in that order"
            if len(cards) < 2:
                text = f"{cards[0]} must win a trick" if cards else "no card of this deck must win"
        case MaxLead():
            text = (
                f"nobody may ever have won {counted(goal.gap + 1, 'trick')} more than anyone else"
            )
        case _:
            assert_never(goal)
    if isinstance(goal, CountTricks | CountCards) and goal.until_tasks_done:
        text = f"up to and including the trick that does the last task, {text}"
    return f"{capitalised(text)}."


def _in_deck(cards: NamedCards, deck: Collection[Card]) -> Sequence[str]:
    return [word for word in cards.words if not SET_WORDS[word].isdisjoint(deck)] or cards.words


def one_of(cards: CardSet, deck: Collection[Card] = DECK) -> str:
    """`a rocket or a pink card`."""
    if isinstance(cards, TaskCards):
        return f"the card of the {cards.token} task" if cards.token else "a task card"

    def one(word: str) -> str:
        if word in COLOURS or word == "colours":
            return f"a {word.removesuffix('s')} card"
        if word == "rockets":
            return "a rocket"
        if not word.endswith("s"):
            return card_name(Card(word))
        return f"a colour {word[0]}" if word < "5" else f"{'an' if word == '8s' else 'a'} {word[0]}"

    return listed(map(one, _in_deck(cards, deck)), "or")


def all_of(cards: CardSet | None, deck: Collection[Card] = DECK) -> str:
    """`the rockets and the pink cards`."""
    if cards is None:
        return "the cards"
    if isinstance(cards, TaskCards):
        return one_of(cards) if cards.token else "the task cards"

    def many(word: str) -> str:
        if word in COLOURS or word == "colours":
            return f"the {word.removesuffix('s')} cards"
        if not word.endswith("s"):
            return card_name(Card(word))
        return f"the colour {word}" if word < "5" else f"the {word}"

    return listed(map(many, _in_deck(cards, deck)))


def _subject(winner: Winner) -> str:
    match winner:
        case None:
            return "the crew"
        case Member(role):
            return role_name(role)
        case AllBut(role):
            return f"the players other than {role_name(role)}, between them,"
        case Each(owners_only):
            return "each player who has a task" if owners_only else "each player"
        case _:
            assert_never(winner)


def _amount(goal: Count) -> str:
    """`exactly 2`, `at most 1`."""

    def number(bound: Bound) -> str:
        return {"all": "one for each such card", "bid": "the number bid"}.get(
            str(bound), str(bound)
        )

    if goal.at_most is None:
        return f"at least {number(goal.at_least)}"
    if goal.at_least == goal.at_most:
        return f"exactly {number(goal.at_most)}"
    if goal.at_least == 0:
        return f"at most {number(goal.at_most)}"
    return f"at least {number(goal.at_least)} and at most {number(goal.at_most)}"


def _so_many_tricks(goal: CountTricks) -> str:
    if goal.at_most == 0 == goal.at_least:
        return "no trick"
    last = goal.at_least if goal.at_most is None else goal.at_most
    if isinstance(last, str):
        return (
            _amount(goal)
            .replace("the number bid", "the bid number of tricks")
            .replace("one for each such card", "as many tricks as there are such cards")
        )
    return f"{_amount(goal)} {'trick' if last == 1 else 'tricks'}"


def _trick_numbers(numbers: Sequence[TrickNumber], joint: str = "and") -> str:
    """`the first and the last trick`, `tricks 1, 2 and 3`."""
    if set(numbers) <= {1, "last"}:
        words = ["the first" if number == 1 else "the last" for number in numbers]
        return f"{listed(words, joint)} trick" if words else "no trick at all"
    plural = len(numbers) > 1 and joint == "and"
    words = ["the last" if number == "last" else str(number) for number in numbers]
    words.sort(key=lambda word: word == "the last")
    return f"{'tricks' if plural else 'trick'} {listed(words, joint)}"


def _runs(goal: CountTricks) -> str:
    if goal.in_every:
        return f"in every run of {counted(goal.in_every, 'successive trick')}, "
    return f"in some run of {counted(goal.in_some, 'successive trick')}, " if goal.in_some else ""


def _tricks(goal: CountTricks, deck: Collection[Card]) -> str:
    only_won_with = not (goal.led_with or goal.containing or goal.at is not None or goal.not_at)
    if goal.won_with and only_won_with and goal.at_least == "all" and goal.at_most in (None, "all"):
        cards = all_of(goal.won_with, deck)
        if goal.winner is None:
            return f"each of {cards} must win a trick"
        return f"{_subject(goal.winner)} must win a trick with each of {cards}"
    every_named = bool(goal.at) and not goal.not_at and goal.at_least == len(goal.at or ())
    if every_named and goal.at and goal.at_most in (None, goal.at_least):
        tricks, where = _trick_numbers(goal.at), ""
    else:
        tricks = _so_many_tricks(goal)
        where = "" if goal.at is None else f" among {_trick_numbers(goal.at)}"
        where += f" other than {_trick_numbers(goal.not_at)}" if goal.not_at else ""
    won = [one_of(goal.won_with, deck)] if goal.won_with else []
    led = [f"led with {one_of(goal.led_with, deck)}"] if goal.led_with else []
    held = [one_of(goal.containing, deck)] if goal.containing else []
    if goal.winner is None:
        facts = [f"be won with {cards}" for cards in won] + [f"be {how}" for how in led]
        facts += [f"hold {cards}" for cards in held]
        verb = "may" if goal.at_least == 0 else "must"
        return f"{tricks}{where} {verb} {listed(facts) or 'be played'}"
    facts = [f"with {cards}" for cards in won] + led + [f"holding {cards}" for cards in held]
    verb = "may" if goal.at_least == 0 and goal.at_most != 0 else "must"
    return f"{_subject(goal.winner)} {verb} win {tricks}{where} {listed(facts)}".rstrip()


def _cards(goal: CountCards, deck: Collection[Card]) -> str:
    amount = _amount(goal).replace("one for each such card", "all")
    if goal.at_least == "all" and goal.at_most in (None, "all"):
        amount = "all"
    elif goal.at_most == 0 == goal.at_least:
        amount = "none"
    cards = all_of(goal.of, deck)
    if (
        isinstance(goal.of, NamedCards)
        and len(goal.of.cards) == 1
        and amount in ("all", "exactly 1")
    ):
        return f"{_subject(goal.winner)} must win {cards}"
    return f"{_subject(goal.winner)} must win {amount} of {cards}"
