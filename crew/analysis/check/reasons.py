"""Each fact about every game, in the game's words."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import Final, get_args

from crew.analysis.check.report import named
from crew.constraints.assignment import has_hand_over
from crew.model.cards import DECK, EVERY_WORD, SET_WORDS, THAT, Card, in_order
from crew.model.clauses import clauses
from crew.model.goals import COMMANDER, CardsWon, Goal, NamedCards, Tally
from crew.model.table import Table
from crew.model.wording import counted, listed
from crew.render.names import all_of, capitalised, card_name, crew_name, role_name
from crew.shortcuts.facts import CardSupply, Cited, Fact, Rule, TrickSupply
from crew.shortcuts.seating import Seating

_OBVIOUS: Final = ("won with its own card", "led with its own card", "winner played it")
"""What the words mean. It is said only if there is nothing else to say."""

_WORDS: Final[dict[Rule, str]] = {
    "played once": "No card is played twice.",
    "won with its own card": "The card that wins a trick is one of the cards in it.",
    "led with its own card": "The card that is led is one of the cards in the trick.",
    "winner played it": "A trick goes to the player of its winning card.",
    "commander leads": "The commander leads trick 1.",
    "winner leads": "Whoever wins a trick leads the next.",
    "rockets win": "A rocket beats every colour card.",
    "highest wins": "A card never beats a higher one of its own suit.",
    "led suit wins": "A colour card can win only if its colour was led.",
    "rocket 4 wins": "Rocket 4 always wins its trick.",
    "rocket 4 is played": "Rocket 4 is always played, since only JARVIS has a card left over.",
    "commander has rocket 4": "The commander holds rocket 4, which always wins.",
    "suit is followed": "A player who does not follow suit has no card of that suit left.",
    "tasks won": "A task is done only when its owner wins its card.",
}


def told(table: Table, facts: Sequence[Fact], alone: bool = True) -> Iterator[str]:
    """The sentences for some facts. They are `alone` if no other sentence follows them."""
    facts = [fact for fact in facts if fact not in _OBVIOUS] or (facts if alone else [])
    if alone and not facts:
        yield "What is asked contradicts itself, however the cards are dealt and played."
    seatings = [fact for fact in facts if isinstance(fact, Seating)]
    for cause in dict.fromkeys(seating.cause for seating in seatings):
        yield _seated(table, [seating for seating in seatings if seating.cause == cause])
    order = {clause: place for place, clause in enumerate(clauses())}
    cited = sorted(
        (fact.clause for fact in facts if isinstance(fact, Cited)), key=order.__getitem__
    )
    yield from (_clause(table, clause) for clause in cited)
    rules = (_rule(table, rule) for rule in reversed(get_args(Rule)) if rule in facts)
    supplies = (fact for fact in facts if isinstance(fact, CardSupply | TrickSupply))
    yield from dict.fromkeys([*rules, *(_supplied(table, supply) for supply in supplies)])
    if alone and seatings and len(seatings) == len(facts):
        yield "The goals then contradict each other."


def short(table: Table, supply: CardSupply | TrickSupply, number: int) -> str:
    """The demands need this number of a supply, which has fewer, or allow it, and it has more."""
    size, crew = len(supply.members), _crew(table)
    if isinstance(supply, TrickSupply):
        which = _tricks(table, supply.members)
        some = counted(number, "trick") if size == table.tricks else f"{number} of {which}"
        if not supply.at_most and not number:
            return f"Nobody may win any of {which}, and someone wins every trick."
        if not supply.at_most:
            return f"{crew} may win only {some} between them, and all {size} are won by someone."
        if size == 1:
            return f"{capitalised(which)} would need {number} winners, and it has one."
        return f"{crew} need {some} between them, and there are {size}."
    which = _cards(table, supply.members)
    if not supply.at_most:
        spare = len(table.deck) % table.seats
        rest = f"only one of the {size} can be left over" if spare else f"all {size} are played"
        return f"The crew may win {f'only {number}' if number else 'none'} of {which}, and {rest}."
    if size == 1:
        return f"{capitalised(which)} would have to be won {number} times, and is played only once."
    if not which.startswith("the "):
        times = f"would have to be won {number} times in all"
        return f"{capitalised(which)} {times}, and each is played only once."
    some = f"{number} cards" if size == len(table.deck) else f"{number} of {which}"
    return f"The crew needs {some}, and there are {size}."


def too_tight(goal: Goal, tally: Tally, allowed: int, needed: int) -> str:
    """What a goal counts must come to more than its bound."""
    some = counted(needed, "card" if isinstance(tally, CardsWon) else "trick")
    return (
        f"The count in {named([goal.id])} must come to {some}, and it allows {allowed or 'none'}."
    )


def sum_limit(number: int, is_highest: bool, is_filtered: bool) -> str:
    """The highest or lowest sum of a trick, or of one that has the cards that a goal asks for."""
    trick = "a trick with the cards that are asked for" if is_filtered else "a trick"
    return f"The numbers in {trick} add up to at {'most' if is_highest else 'least'} {number}."


def _crew(table: Table) -> str:
    return f"The {crew_name(table.players, table.variant).removesuffix(' in the challenge')}"


def _clause(table: Table, clause: str) -> str:
    if clause != "deal.redeal":
        return clauses()[clause].sentence
    sets = (listed(map(card_name, in_order(each.cards))) for each in table.mission.redeal)
    return f"The cards are dealt again if a hand has {', or '.join(sets)}."


def _rule(table: Table, rule: Rule) -> str:
    match rule:
        case "a card from each" | "no second card":
            return f"A trick holds {table.seats} cards, one from each player."
        case "last trick":
            return (
                f"With {crew_name(table.players, table.variant)} trick {table.tricks} is the last."
            )
        case "removed cards":
            return f"This game is played without {_cards(None, {*DECK} - {*table.deck})}."
        case "bids":
            return f"A bid is at most {counted(table.tricks, 'trick')}."
        case "tasks drawn":
            tasks = counted(table.task_count, "task")
            return f"The mission draws {tasks} from {_cards(table, table.task_pile)}."
        case "tasks shared":
            handed = " One may then be handed over." * has_hand_over(table)
            return f"{_shared(table)}.{handed}"
    return _WORDS[rule]


def _shared(table: Table) -> str:
    tasks, assign = table.task_count, table.mission.tasks.assign
    share, extra = divmod(tasks, table.seats)
    if assign == "decision":
        return "The commander gives all the tasks to one other player"
    each = f"{share} or {share + 1}" if extra else share
    if assign == "distribution":
        return f"The tasks are shared out evenly, so each player gets {each}"
    if not extra:
        return f"The tasks go round the table, so each player gets {share}"
    first = "the commander gets" if extra == 1 else f"the first {extra} players get"
    rest = f"{share + 1} and the others {share or 'none'}"
    return f"The tasks go round from the commander, so {first} {rest}"


def _seated(table: Table, seatings: Sequence[Seating]) -> str:
    roles = dict.fromkeys(role for each in seatings for role in each.roles if role != COMMANDER)
    who, (cause, _, least, most) = listed(map(role_name, roles)), seatings[0]
    if cause == "not the commander":
        return f"The commander cannot be {listed(map(role_name, roles), 'or')}."
    if cause == "picked":
        return f"{capitalised(who)} are picked, and so are different players."
    drafted = sum(role.is_drafted for role in table.mission.roles)
    draft = f"In a draft of {drafted} roles among {table.seats} players"
    if most == 1:
        return f"{draft} nobody takes two, so {who} are different players."
    some = most if least == most else f"at least {least} and at most {most}"
    return f"{draft} each takes {some if least else f'at most {most}'}."


def _supplied(table: Table, supply: CardSupply | TrickSupply) -> str:
    if isinstance(supply, TrickSupply):
        if supply.at_most and len(supply.members) > 1:
            return f"There are {table.tricks} tricks, and each has one winner."
        return "A trick has only one winner." if supply.at_most else "Someone wins every trick."
    if not supply.at_most:
        return f"Every card{' but one' * bool(len(table.deck) % table.seats)} is played."
    which, size = _cards(table, supply.members), len(supply.members)
    return f"There are {size} of {which}." if size > 1 else _WORDS["played once"]


def _tricks(table: Table, tricks: Collection[int]) -> str:
    """`trick 1`, `tricks 1 to 3 and 10`, `the last trick, trick 8,`."""
    if len(tricks) == table.tricks:
        return "the tricks"
    if {*tricks} == {table.tricks}:
        return f"trick {table.tricks}, the last,"
    parts: list[object] = []
    for _, group in groupby(enumerate(sorted(tricks)), lambda each: each[1] - each[0]):
        run = [trick for _, trick in group]
        parts += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else run
    return f"trick{'s' * (len(tricks) > 1)} {listed(parts)}"


def _cards(table: Table | None, cards: Collection[Card]) -> str:
    """The shortest name that is found for some of a table's cards."""
    deck, wanted = table.deck if table else DECK, frozenset(cards)
    sets = {w: each & {*deck} for w, each in EVERY_WORD.items() if w not in THAT}

    def words_for(cards: frozenset[Card]) -> tuple[str, ...]:
        exact = [word for word in sets if sets[word] == cards]
        within = exact or [word for word in SET_WORDS if sets[word] <= cards]
        words: list[str] = []
        while cards:
            words.append(max(within, key=lambda word: (len(sets[word] & cards), word in DECK)))
            cards -= sets[words[-1]]
        return tuple(words)

    names = [NamedCards(words_for(wanted))]
    names += [NamedCards((w,), words_for(sets[w] - wanted)) for w in sets if wanted < sets[w]]
    return all_of(min(names, key=lambda name: len(name.words + name.but)), deck)
