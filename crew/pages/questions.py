"""What a table asks about a mission, and the answer for its crew."""

import re
from collections.abc import Iterator, Mapping
from typing import Final, NamedTuple

from crew.files import LOGBOOK, logbook_mission
from crew.files.rulings import described_rulings, presets
from crew.model.cards import DECK, ROCKETS, Card
from crew.model.goals import (
    AtTheEnd,
    CardSet,
    CardsWon,
    Containing,
    InOrder,
    LedWith,
    NamedCards,
    PlainClaim,
    SizeOf,
    Tally,
    TaskCards,
    UntilTasksDone,
    WonWith,
)
from crew.model.mission import LeftOf, Mission
from crew.model.phrases import cards_named, found_in
from crew.model.table import Table
from crew.model.tasks import OMEGA
from crew.model.wording import listed
from crew.render.missions import rulings_of
from crew.render.names import capitalised, card_name, one_of, role_name

_IT_DEPENDS: Final = "So a goal that needs it is lost, and one that forbids it is not harmed."


class Question(NamedTuple):
    """`cites` is the clause or the ruling that gives the answer."""

    asked: str
    answer: str
    cites: str | None


def questions(table: Table) -> list[Question]:
    """The open points come first, then what this crew's cards and seats raise, then the rest."""
    asking = _rulings, _leftover, _challenge, _jarvis, _answers, _tasks, _goals
    return list(dict.fromkeys(question for ask in asking for question in ask(table)))


def _rulings(table: Table) -> Iterator[Question]:
    arises = {
        "leftover-pink": table.leftover > 0,
        "hand-over-timing": table.players == 5,
        "jarvis-exchange": table.has_jarvis,
    }
    for name in rulings_of(table.mission):
        ours, theirs = table.rulings[name], presets()["bga"][name]
        if _switches_own_goals(table.mission, name):
            answer = f"Yes. The goals above are those under {name}={ours}."
            yield Question(f"Does the ruling {name} change the goals?", answer, name)
        elif arises.get(name, True):
            for asked, readings in _in_own_words(table.mission, name):
                other = f" Board Game Arena answers otherwise: “{readings[theirs]}”"
                yield Question(asked, readings[ours] + other * (theirs != ours), name)


def _switches_own_goals(mission: Mission, ruling: str) -> bool:
    """A ruling's words fit the logbook's goals, but a designer may hang any goal on it."""

    def switched(each: Mission) -> list[object]:
        return [(goal.when, goal.claim) for goal in each.goals if ruling in dict(goal.when)]

    own = switched(mission)
    return bool(own) and all(own != switched(logbook_mission(number)) for number in LOGBOOK)


def _in_own_words(mission: Mission, name: str) -> Iterator[tuple[str, Mapping[str, str]]]:
    """A ruling's question and readings, without the missions for which they were written."""
    ruling = described_rulings()[name]
    if name != "collector-fixed":
        yield capitalised(re.sub("^In missions? [^,]*, ", "", ruling.question)), ruling.readings
        return
    for role in mission.roles:
        if isinstance(tied := role.filled_by, LeftOf) and tied.card not in ROCKETS:
            beside = "The left neighbour of the" if tied.places else "The"
            yield (
                f"Who is {role_name(role.name)} if {card_name(tied.card)} is passed in distress?",
                {
                    reading: told.replace("The left neighbour of the", beside)
                    for reading, told in ruling.readings.items()
                },
            )


def _leftover(table: Table) -> Iterator[Question]:
    if not table.leftover:
        return
    lost = f"The attempt is lost after trick {table.tricks}"
    if table.task_count:
        yield Question("What if a task's card is the one left over?", f"{lost}.", "task.leftover")
    for goal, claim in zip(table.goals, table.claims, strict=True):
        is_ruled = "leftover-pink" in dict(goal.when)
        if not cards_named(claim) or (
            is_ruled and not _switches_own_goals(table.mission, "leftover-pink")
        ):
            continue
        cards, needed = _counted(claim) or (None, None)
        asked = f"What if {one_of(cards) if cards else 'a card that a goal names'} is left over?"
        if cards and needed == len(cards.cards):
            yield Question(
                asked, f"{lost}: a card that is never played never counts.", _lost(claim)
            )
        else:
            harm = "That does this goal no harm." if needed == 0 else _IT_DEPENDS
            yield Question(asked, f"It wins no trick, and nobody wins it. {harm}", "deal.leftover")


def _counted(claim: PlainClaim) -> tuple[NamedCards, int] | None:
    """The cards of a goal that counts nothing else, and how many of them it needs."""
    if isinstance(claim, UntilTasksDone):
        return _counted(claim.claim)
    if not isinstance(claim, AtTheEnd) or not isinstance(cards := _used(claim.tally), NamedCards):
        return None
    match claim.at_least:
        case SizeOf(NamedCards() as every):
            return cards, len(every.cards)
        case int(needed):
            return cards, needed
    return None


def _used(tally: Tally) -> CardSet | None:
    """A set of which a tally takes a card each time that it grows."""
    if isinstance(tally, InOrder):
        return NamedCards(tally.cards)
    if isinstance(tally, CardsWon):
        return tally.cards
    for test in tally.tests:
        match test:
            case WonWith(cards) | LedWith(cards) | Containing(cards, 1, None):
                return cards
    return None


def _lost(claim: PlainClaim) -> str:
    return "goal.order" if found_in(claim, InOrder) else "goal.too-few"


def _named(table: Table) -> set[Card]:
    return {card for goal in table.goals for cards in cards_named(goal.claim) for card in cards}


def _challenge(table: Table) -> Iterator[Question]:
    if removed := [card for card in DECK if card in _named(table) and card not in table.deck]:
        which = f"{listed(map(card_name, removed))}, which" if len(removed) < 4 else "cards that"
        asked = f"What about {which} the challenge removes?"
        left = [card_name(card) for card in table.deck if card in _named(table)]
        rest = listed(left) if 0 < len(left) < 4 else "the cards that remain"
        yield Question(asked, f"The goal speaks only of {rest}.", "challenge.deck")


def _jarvis(table: Table) -> Iterator[Question]:
    if not table.has_jarvis:
        return
    mission, chooses = table.mission, "Yes. The commander still chooses its cards."
    for role in mission.roles:
        asked = f"Can JARVIS be {role_name(role.name)}?"
        if isinstance(role.filled_by, LeftOf) and role.filled_by.card == ROCKETS[-1]:
            where = "Only if it sits on the commander's left." if role.filled_by.places else "No."
            yield Question(asked, f"{where} It is never dealt rocket 4.", "jarvis.deal")
        elif isinstance(role.filled_by, LeftOf):
            yield Question(asked, chooses, "role.left-of")
            yield Question(
                f"What if JARVIS has {card_name(role.filled_by.card)} face down?",
                "JARVIS is announced as its holder, as neither player claims it.",
                "role.left-of",
            )
        elif role.name == mission.radio.silent:
            yield Question(asked, "No. It has no radio to lose.", "jarvis.voice")
        else:
            yield Question(asked, chooses, "role.pick" if role.is_picked else "role.draft")
    is_given = table.task_count > 0 and mission.tasks.assign in ("decision", "distribution")
    if is_given:
        yield Question("Can JARVIS be given tasks?", chooses, f"task.{mission.tasks.assign}")
    if is_given or (mission.answers and any(role.is_picked for role in mission.roles)):
        answer = "No. The choice is made without a word from it."
        yield Question("Does JARVIS answer the question?", answer, "jarvis.voice")
    if mission.exchange_after:
        yield Question(
            "Which card is drawn from JARVIS?",
            "A face-down one. The card that JARVIS draws takes that place, face down.",
            "jarvis.exchange",
        )


def _answers(table: Table) -> Iterator[Question]:
    mission, only = table.mission, "One word each and no more, and it binds nobody."
    picked = [role_name(role.name) for role in mission.roles if role.is_picked]
    if picked and mission.answers:
        about = f"They are asked how their hand would suit being {listed(picked, 'or')}."
        yield Question("What are the players asked?", f"{about} {only}", "setup.answer")
    about_tasks = {
        "decision": "Whether you could do all the tasks, which nobody has seen yet.",
        "distribution": "Whether you want the task that has just been turned up.",
    }
    if table.task_count and (about := about_tasks.get(mission.tasks.assign, "")):
        yield Question("What does the commander ask?", f"{about} {only}", "setup.answer")


def _tasks(table: Table) -> Iterator[Question]:
    """A goal that speaks of the tasks' cards may overrule these answers."""
    tokens = () if found_in(table.claims, TaskCards) else table.mission.tasks.tokens
    if len(tokens) > 1:
        yield Question(
            "May two tasks with tokens be done in the same trick?",
            "Yes, if no other task has to come between them. It does not matter which card is "
            "played first.",
            "token.same-trick",
        )
    if OMEGA in tokens:
        yield Question(
            "Must the omega task wait for the last trick?",
            "No. It only has to be the last of the tasks.",
            "token.omega",
        )


def _goals(table: Table) -> Iterator[Question]:
    numbers = {word for cards in found_in(table.claims, NamedCards) for word in cards.words}
    apart = [card for card in ROCKETS if card in table.deck and card not in _named(table)]
    if alike := [card for card in apart if f"{card.rank}s" in numbers]:
        one = f"Does {card_name(alike[0])} count as a {alike[0].rank}?"
        asked = "Does a rocket count by its number?" if alike[1:] else one
        yield Question(asked, "No. Only colour cards do.", None)
    if table.goals and not any(goal.when for goal in table.mission.goals):
        yield Question(
            "When is the attempt over?",
            "As soon as it is lost, or when all that is asked is done and the cards that remain "
            "cannot undo it. That may take until the last trick.",
            "verdict.won",
        )
