"""Each fact about every game, in the game's words."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import Any, Final, cast, get_args

from crew.analysis.check.report import label, named
from crew.constraints.assignment import has_hand_over
from crew.files.node import quoted
from crew.model.cards import COLOUR_CARDS, DECK, EVERY_WORD, SET_WORDS, THAT, Card, in_order
from crew.model.clauses import clauses
from crew.model.goals import (
    COMMANDER,
    AllCards,
    AtTheEnd,
    CardsWon,
    Goal,
    Member,
    NamedCards,
    Tricks,
    WonBy,
)
from crew.model.phrases import cards_named, found_in
from crew.model.table import Table
from crew.model.wording import counted, listed
from crew.render.names import all_of, capitalised, card_name, crew_name, role_name
from crew.shortcuts.demands import Demand, goals_among
from crew.shortcuts.facts import Cited, Fact, Rule, Supply, TrickSupply
from crew.shortcuts.seating import Seating
from crew.shortcuts.seating import seatings as seatings_at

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


def told(
    table: Table, goals: Sequence[Goal], facts: Sequence[Fact], alone: bool = True
) -> Iterator[str]:
    """The sentences for facts that clash with goals. They are `alone` if no other follows them."""
    facts = [fact for fact in facts if fact not in _OBVIOUS] or (facts if alone else [])
    seatings = [fact for fact in facts if isinstance(fact, Seating)]
    only_seatings = alone and len(seatings) == len(facts)
    if only_seatings and (crowded := _crowded(table, goals, seatings)):
        yield from (*crowded, "The goals then contradict each other.")
        return
    if alone and not facts:
        crew = crew_name(table.players, table.variant)
        yield f"With {crew} and {table.tricks} tricks, what is asked contradicts itself."
    for cause in dict.fromkeys(seating.cause for seating in seatings):
        yield _seated(table, [seating for seating in seatings if seating.cause == cause])
    order = {clause: place for place, clause in enumerate(clauses())}
    cited = sorted(
        (fact.clause for fact in facts if isinstance(fact, Cited)), key=order.__getitem__
    )
    yield from (_clause(table, clause) for clause in cited)
    rules = (_rule(table, goals, rule) for rule in reversed(get_args(Rule)) if rule in facts)
    supplies = (fact for fact in facts if isinstance(fact, Supply))
    yield from dict.fromkeys([*rules, *(_supplied(table, supply) for supply in supplies)])
    if only_seatings and seatings:
        yield "The goals then contradict each other."


def short(table: Table, clash: Sequence[Demand], supply: Supply, number: int, by_all: bool) -> str:
    """The demands need this number of a supply, which has fewer, or allow it, and it has more.

    The need is `by_all` if every player has a part in it.
    """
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
        needed = f"{crew} need {some} between them" if by_all else f"{_need(clash)} {some}"
        return f"{needed}, and there are {size}."
    which = _cards(table, supply.members)
    if not supply.at_most:
        spare = table.leftover
        rest = f"only one of the {size} can be left over" if spare else f"all {size} are played"
        return f"The crew may win {f'only {number}' if number else 'none'} of {which}, and {rest}."
    if size == 1:
        return f"{capitalised(which)} would have to be won {number} times, and is played only once."
    if not which.startswith("the "):
        times = f"would have to be won {number} times in all"
        return f"{capitalised(which)} {times}, and each is played only once."
    some = f"{number} cards" if size == len(table.deck) else f"{number} of {which}"
    return f"The crew needs {some}, and there are {size}."


def one_is_short(table: Table, supplies: Sequence[Supply]) -> str:
    """The demands need more than there is of one of some supplies, which are of one size."""
    size, is_tricks = len(supplies[0].members), isinstance(supplies[0], TrickSupply)
    name: Any = _tricks if is_tricks else _cards
    names = (name(table, supply.members).removesuffix(",") for supply in supplies)
    which = f"{listed(names, 'or')}, whichever it is,"
    if size > 1:
        return f"Of {which} the crew needs {size + 1}, and there are {size}."
    return f"{capitalised(which)} would have to be won twice."


def uneven(table: Table, clash: Sequence[Demand], tricks: TrickSupply, few: int, many: int) -> str:
    """The demands need fewer of some tricks or more, but not as many as there are."""
    size = len(tricks.members)
    which = "tricks" if size == table.tricks else f"of {_tricks(table, tricks.members)}"
    return (
        f"{_need(clash)} the crew to win either at most {few} or at least {many} {which}, "
        f"and it wins exactly {size}."
    )


def too_tight(table: Table, clash: Sequence[Demand], goal: Goal, needed: int) -> str:
    """What a goal counts must come to more than its bound."""
    claim = cast(AtTheEnd, table.unrolled(goal).claim)
    tally, allowed = claim.tally, claim.at_most or "none"
    some = counted(needed, "card" if isinstance(tally, CardsWon) else "trick")
    match tally:
        case Tricks((WonBy(Member(role)),)) | CardsWon(AllCards(), (WonBy(Member(role)),)):
            rest = [demand for demand in clash if demand.part != goal]
            must = f"{role_name(role)} must win at least {some}"
            if rest and claim.at_least == 0:
                goals = len(goals_among(rest))
                aims = [f"meet the other goal{'s' * (goals > 1)}"] * bool(goals)
                must = f"to {listed(aims + ['do the tasks'] * (goals < len(rest)))}, {must}"
            strict = quoted(label(goal)) if goal.included else named(goal)
            return f"{capitalised(must)}, and {strict} allows {allowed}."
    return f"The count in {named(goal)} must come to {some}, and it allows {allowed}."


def sum_limit(number: int, is_highest: bool, is_filtered: bool) -> str:
    """The highest or lowest sum of a trick, or of one that has the cards that a goal asks for."""
    trick = "a trick with the cards that are asked for" if is_filtered else "a trick"
    return f"The numbers in {trick} add up to at {'most' if is_highest else 'least'} {number}."


def _crew(table: Table) -> str:
    return f"The {crew_name(table.players, table.variant).removesuffix(' in the challenge')}"


def _need(clash: Sequence[Demand]) -> str:
    if len(goals_among(clash)) < len(clash):
        return "The mission needs"
    return "The goals need" if len(clash) > 1 else "The goal needs"


def _crowded(table: Table, goals: Sequence[Goal], needed: Sequence[Seating]) -> list[str]:
    """Sentences that include the needed seatings, if the goals' roles outnumber their seats."""
    members = found_in(tuple(goal.claim for goal in goals), Member)
    roles = [role.name for role in table.mission.roles if Member(role.name) in members]
    barred = [
        each
        for each in seatings_at(table)
        if each.cause == "not the commander" and each.roles[0] in roles
    ]
    if {*needed} <= {*barred} and len(barred) >= table.seats:
        shared = f"So one of the other {table.seats - 1} players has two or more of these roles."
        return [_seated(table, barred), shared]
    if not needed and len(roles) > table.seats:
        return [f"One of the {table.seats} players has two or more of the {len(roles)} roles."]
    return []


def _clause(table: Table, clause: str) -> str:
    if clause != "deal.redeal":
        return clauses()[clause].sentence
    sets = (listed(map(card_name, in_order(each.cards))) for each in table.mission.redeal)
    return f"The cards are dealt again if a hand has {', or '.join(sets)}."


def _rule(table: Table, goals: Sequence[Goal], rule: Rule) -> str:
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
            pile = f" from {_cards(table, table.task_pile)}"
            return f"The mission draws {tasks}{pile * _is_about_cards(table, goals)}."
        case "tasks shared":
            handed = " One may then be handed over." * has_hand_over(table)
            return f"{_shared(table)}.{handed}"
    return _WORDS[rule]


def _is_about_cards(table: Table, goals: Sequence[Goal]) -> bool:
    """Whether it may matter which cards can be tasks."""
    is_usual = {*table.task_pile} == {*COLOUR_CARDS} & {*table.deck}
    return not is_usual or bool(cards_named(tuple(goal.claim for goal in goals)))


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


def _supplied(table: Table, supply: Supply) -> str:
    if isinstance(supply, TrickSupply):
        if supply.at_most and len(supply.members) > 1:
            return f"There are {table.tricks} tricks, and each has one winner."
        return "A trick has only one winner." if supply.at_most else "Someone wins every trick."
    if not supply.at_most:
        return f"Every card{' but one' * bool(table.leftover)} is played."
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
