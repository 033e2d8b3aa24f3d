"""What a table asks about a mission, and the answer for its crew."""

from collections.abc import Iterator
from typing import NamedTuple

from crew.files.rulings import described_rulings, presets
from crew.model.cards import DECK, ROCKETS, Card
from crew.model.goals import (
    AtTheEnd,
    CardsWon,
    InOrder,
    NamedCards,
    PlainClaim,
    SizeOf,
    TaskCards,
    Tricks,
    WonWith,
)
from crew.model.mission import LeftOf
from crew.model.phrases import cards_named, found_in
from crew.model.table import Table
from crew.model.tasks import OMEGA
from crew.model.wording import listed
from crew.render.missions import rulings_of
from crew.render.names import card_name, one_of, role_name


class Question(NamedTuple):
    """`cites` is the clause or the ruling that gives the answer."""

    asked: str
    answer: str
    cites: str | None


def questions(table: Table) -> list[Question]:
    """The open points come first, then what this crew's cards and seats raise, then the rest."""
    asking = _rulings, _leftover, _challenge, _jarvis, _tasks, _goals
    return list(dict.fromkeys(question for ask in asking for question in ask(table)))


def _has_leftover(table: Table) -> bool:
    return len(table.deck) % table.seats > 0


def _rulings(table: Table) -> Iterator[Question]:
    arises = {
        "leftover-pink": _has_leftover(table),
        "hand-over-timing": table.players == 5,
        "jarvis-exchange": table.has_jarvis,
    }
    for name in rulings_of(table.mission):
        if arises.get(name, True):
            ruling, ours, theirs = described_rulings()[name], table.rulings[name], presets()["bga"]
            other = f" Board Game Arena answers otherwise: “{ruling.readings[theirs[name]]}”"
            answer = ruling.readings[ours] + other * (theirs[name] != ours)
            yield Question(ruling.question, answer, name)


def _leftover(table: Table) -> Iterator[Question]:
    if not _has_leftover(table):
        return
    lost = f"The attempt is lost after trick {table.tricks}"
    if table.task_count:
        yield Question("What if a task's card is the one left over?", f"{lost}.", "task.leftover")
    for goal, claim in zip(table.goals, table.claims, strict=True):
        if "leftover-pink" in dict(goal.when) or not cards_named(claim):
            continue
        cards, needed = _counted(claim) or (None, None)
        asked = f"What if {one_of(cards) if cards else 'a card that a goal names'} is left over?"
        if cards and needed == len(cards.cards):
            yield Question(
                asked, f"{lost}: a card that is never played never counts.", _lost(claim)
            )
        else:
            harm = ", so it does no harm" * (needed == 0)
            yield Question(asked, f"It wins no trick, and nobody wins it{harm}.", "deal.leftover")


def _counted(claim: PlainClaim) -> tuple[NamedCards, int] | None:
    """The cards of a goal that counts nothing else, and how many of them it needs."""
    if not isinstance(claim, AtTheEnd):
        return None
    match claim.tally:
        case InOrder(in_order):
            cards = NamedCards(in_order)
        case CardsWon(NamedCards() as cards):
            pass
        case Tricks(tests) if winning := [t.cards for t in tests if isinstance(t, WonWith)]:
            if not isinstance(winning[0], NamedCards):
                return None
            cards = winning[0]
        case _:
            return None
    match claim.at_least:
        case SizeOf(NamedCards() as every):
            return cards, len(every.cards)
        case int(needed):
            return cards, needed
    return None


def _lost(claim: PlainClaim) -> str:
    return "goal.order" if found_in(claim, InOrder) else "goal.too-few"


def _named(table: Table) -> set[Card]:
    return {card for goal in table.goals for cards in cards_named(goal.claim) for card in cards}


def _challenge(table: Table) -> Iterator[Question]:
    if removed := [card for card in DECK if card in _named(table) and card not in table.deck]:
        which = listed(map(card_name, removed)) if len(removed) < 4 else "the cards"
        asked = f"What about {which}, which the challenge removes?"
        yield Question(asked, "The goal speaks only of the cards in the game.", "challenge.deck")


def _jarvis(table: Table) -> Iterator[Question]:
    if not table.has_jarvis:
        return
    mission, chooses = table.mission, "Yes. The commander still chooses its cards."
    for role in mission.roles:
        asked = f"Can JARVIS be {role_name(role.name)}?"
        if isinstance(role.filled_by, LeftOf):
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


def _tasks(table: Table) -> Iterator[Question]:
    tokens = table.mission.tasks.tokens
    if len(tokens) > 1:
        yield Question(
            "May two tasks with tokens be done in the same trick?",
            "Yes, if no other task has to come between them. It does not matter which card is "
            "played first.",
            "token.same-trick",
        )
    if OMEGA in tokens and not found_in(table.claims, TaskCards):
        yield Question(
            "Must the omega task wait for the last trick?",
            "No. It only has to be the last of the tasks.",
            "token.omega",
        )


def _goals(table: Table) -> Iterator[Question]:
    numbers = {word for cards in found_in(table.claims, NamedCards) for word in cards.words}
    for rocket in ROCKETS:
        if f"{rocket.rank}s" in numbers and rocket in table.deck and rocket not in _named(table):
            asked = f"Does {card_name(rocket)} count as a {rocket.rank}?"
            yield Question(asked, "No. Only colour cards do.", None)
    if table.goals and not any(goal.when for goal in table.mission.goals):
        yield Question(
            "Must every trick be played?",
            "No. Stop when the attempt is lost, or when all that is asked is done and the cards "
            "that remain cannot undo it.",
            "verdict.won",
        )
