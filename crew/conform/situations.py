"""What a game puts to work: its clauses, and the special cases in which engines go wrong."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Final, NamedTuple

from crew.conform.plain import TRICKS_ALONE
from crew.engine import History, State, radio, steps
from crew.engine.tricks import next_player, played_out
from crew.model.cards import ROCKET, Card, Seat
from crew.model.clauses import clauses
from crew.model.goals import AfterEveryTrick, AtTheEnd, InOrder, UntilTasksDone
from crew.model.mission import LeftOf
from crew.model.moves import (
    Answer,
    Appoint,
    Assign,
    Bid,
    Distress,
    Draft,
    Draw,
    HandOver,
    Move,
    Pass,
    Play,
    Radio,
    Shift,
    Swap,
    Take,
)
from crew.model.phrases import cards_named, found_in
from crew.model.table import Table
from crew.model.tasks import ARROWS, NUMBERS, OMEGA


class Situation(NamedTuple):
    """A clause at work. A `case` narrows it, in words that follow "cases in which"."""

    clause: str
    case: str = ""


GOVERNED_BY: Final[dict[type, tuple[str, ...]]] = {
    Play: ("trick.held",),
    Radio: ("radio.mark", "radio.held", "radio.no-rocket", "radio.once", "radio.timing"),
    Swap: ("token.swap",),
    Shift: ("token.shift",),
    Answer: ("setup.answer",),
    Appoint: ("role.pick",),
    Draft: ("role.draft",),
    Bid: ("setup.bid",),
    Take: ("task.draft",),
    Assign: ("task.distribution",),
    HandOver: ("task.hand-over",),
    Distress: ("distress.pass",),
    Pass: ("distress.pass", "distress.no-rocket"),
    Draw: ("exchange.draw",),
}
"""The clauses that every move of a kind obeys, the likeliest to be got wrong first."""


_AT_THE_END: Final = ("verdict.won", "deal.leftover")


def _holding(cases: dict[tuple[str, str], object]) -> list[Situation]:
    return [Situation(*key) for key, holds in cases.items() if holds]


def of_game(history: History, *, past_the_verdict: bool = False) -> list[Situation]:
    """All that a game shows, once each but for the `leads`.

    An engine that is asked may stop at the verdict, as a log need not.
    """
    game = history.to_verdict()
    end, played = game.state, history if past_the_verdict else game
    found = {Situation("deal.hands"), Situation("deal.commander"), *of_start(game.states[0])}
    for before, move in zip(played.states, played.moves, strict=False):
        found.update(of_move(before, move))
    for collected in after_tricks(game):
        found.update(of_judging(collected))
    cases: dict[tuple[str, str], object] = {
        ("task.draw", ""): end.tasks,
        ("deal.redeal", ""): end.table.mission.redeal,
        ("jarvis.deal", ""): end.start.columns,
        ("deal.leftover", ""): played_out(end) and any(end.hands),
        ("setup.order", ""): any(not isinstance(move, Play | Radio) for move in game.moves),
        ("verdict.final", ""): len(game.moves) < len(history.moves),
        (end.verdict.rule or "", ""): end.verdict.rule,
    }
    return [*found.union(_holding(cases), of_length(end), of_goals(end.table)), *leads(played)]


def leads(history: History) -> list[Situation]:
    """The situations of every lead. Most games have most of them, so they count trick by trick."""
    return [why for state in (history.states[0], *after_tricks(history)) for why in of_lead(state)]


def of_length(state: State) -> list[Situation]:
    tenth = len(state.tricks) + (state.verdict.result == "open") > 10
    return _holding(
        {("deal.leftover", "a game goes past trick 10"): tenth and state.table.tricks > 10}
    )


def puts_to_the_test(situation: Situation) -> bool:
    """A game that comes near a loss does not show that its engine knows that loss."""
    kind = clauses()[situation.clause].kind
    return not situation.case or (kind != "loss" and situation.clause not in _AT_THE_END)


def after_tricks(history: History) -> list[State]:
    """The state as each trick ends."""
    made = zip(history.moves, history.states[1:], strict=True)
    return [state for move, state in made if isinstance(move, Play) and not state.trick]


def of_start(state: State) -> list[Situation]:
    """What is settled without a move, so that a mistake in it shows only later."""
    table, given = state.table, dict(state.start.roles)
    tied = (role for role in table.mission.roles if isinstance(role.filled_by, LeftOf))
    dealt_round = table.mission.tasks.assign == "random" and not steps.owners_given(state)
    return _holding(
        {
            ("challenge.deck", ""): "R1" not in table.deck,
            ("role.left-of", ""): any(role.name not in given for role in tied),
            ("task.random", ""): dealt_round and state.tasks,
        }
    )


@lru_cache(maxsize=64)
def of_goals(table: Table) -> list[Situation]:
    """The kinds of goal that are in force."""
    if table.mission == TRICKS_ALONE:
        return []
    counts = [c for c in found_in(table.claims, AtTheEnd) if not isinstance(c.tally, InOrder)]
    removed = {card for cards in cards_named(table.claims) for card in cards} - {*table.deck}
    return _holding(
        {
            ("goal.balance", "a goal is judged after every trick"): found_in(
                table.claims, AfterEveryTrick
            ),
            ("goal.order", "cards must win in order"): found_in(table.claims, InOrder),
            ("goal.too-few", "a goal has a lower bound"): any(c.at_least for c in counts),
            ("goal.too-many", "a goal has an upper bound"): any(
                c.at_most is not None for c in counts
            ),
            ("verdict.won", "a goal ends with the tasks"): found_in(table.claims, UntilTasksDone),
            ("challenge.deck", "a goal names the missing rocket"): "R1" in removed,
            ("challenge.deck", "a goal names the missing colour"): removed - {"R1"},
        }
    )


def of_move(state: State, move: Move) -> list[Situation]:
    """The clauses that allow a legal move, the narrowest first."""
    mission, jarvis = state.table.mission, state.start.jarvis
    usual = list(map(Situation, GOVERNED_BY[type(move)]))
    match move:
        case Play(card):
            return [*_of_card(state, card), *usual]
        case Radio(seat, card):
            dealt = {held for held in state.start.hands[seat] if held.suit == card.suit}
            cases: dict[tuple[str, str], object] = {
                ("radio.disruption", ""): mission.radio.from_trick > 1,
                ("radio.dead-zone", ""): mission.radio.dead_zone,
                ("radio.silent", ""): mission.radio.silent,
                ("radio.mark", "a colour is shown that was played from"): dealt - state.hands[seat],
                ("radio.once", "a second seat signals"): state.signals,
                ("radio.timing", "a signal comes after trick 1"): state.tricks,
                ("jarvis.voice", ""): jarvis is not None,
            }
        case Assign(card=None):
            return [Situation("task.decision")]
        case Draft(role=None):
            return [*usual, Situation("role.pass")]
        case Bid() if mission.role_bids:
            return [Situation("role.bid")]
        case Appoint():
            return [*usual, *_holding({("role.different", ""): state.roles})]
        case Draw(seat):
            neighbour = state.left_of(seat, -1)
            return usual + _holding(
                {
                    ("exchange.shown", ""): radio.signal_of(state, neighbour),
                    ("jarvis.exchange", ""): neighbour == jarvis,
                }
            )
        case _:
            return usual
    return [*_holding(cases), *usual]


def _of_card(state: State, card: Card) -> Iterator[Situation]:
    seat = next_player(state)
    if any(move.card == card for move in state.draws):
        yield Situation("exchange.draw", "a drawn card is played")
    elif any(move.card == card for move in state.passes):
        yield Situation("distress.pass", "a passed card is played")
    elif any(move.card == card for move in state.signals):
        yield Situation("radio.held", "a shown card is played")
    if seat == state.start.jarvis:
        uncovered = any(column.face_down == card for column in state.start.columns)
        yield Situation("jarvis.uncover" if uncovered else "jarvis.face-up")
    if state.trick:
        void = card.suit != state.trick[0].suit
        yield Situation("trick.follow", "a player cannot follow suit" * void)
        if len(state.trick) == 1:
            yield Situation("trick.turn")


def of_lead(state: State) -> dict[Situation, Seat | None]:
    """Why an engine might give the lead to the wrong seat, and to which, if that follows."""
    if not state.tricks:
        holders = {card: seat for seat, hand in enumerate(state.start.hands) for card in hand}
        others: dict[Situation, Seat | None] = {
            Situation("deal.commander", f"rockets 4 and {card[1]} are in different hands"): seat
            for card in map(Card, ("R3", "R1"))
            if (seat := holders.get(card)) is not None
        }
        others[Situation("trick.lead", "the commander is not seat 0")] = 0
        others[Situation("trick.lead", "the first trick is led")] = None
    else:
        leader, cards, winner, best = state.tricks[-1]
        others = {
            situation: state.left_of(leader, cards.index(card))
            for situation, card in _other_winners(cards)
        }
        others |= {
            Situation("trick.trump" if best.suit == ROCKET else "trick.highest"): None,
            Situation("trick.lead", "the winner is not next to play"): state.left_of(leader),
            Situation("trick.lead", "the leader loses a trick"): leader,
            Situation("trick.lead", "the commander loses a trick"): state.commander,
            Situation("trick.lead", "a trick is won"): state.left_of(winner),
        }
    others[Situation("trick.lead")] = None
    return {situation: seat for situation, seat in others.items() if seat != state.leader}


def _other_winners(cards: tuple[Card, ...]) -> Iterator[tuple[Situation, Card]]:
    def highest(among: list[Card]) -> Card:
        return max(among, key=lambda card: card.rank)

    rockets = [card for card in cards if card.suit == ROCKET]
    led = [card for card in cards if card.suit == cards[0].suit]
    if rockets:
        yield Situation("trick.trump", "a trick's first rocket is not its highest"), rockets[0]
        yield Situation("trick.trump", "a trick's last rocket is not its highest"), rockets[-1]
        yield Situation("trick.trump", "a rocket trumps a colour"), highest(led)
    else:
        yield Situation("trick.highest", "a higher card is not of the led suit"), highest([*cards])


def of_judging(state: State) -> list[Situation]:
    """What the trick that has just ended, or the one under way, does to the tasks."""
    cards = state.trick or (state.tricks[-1].cards if state.tricks else ())
    done = [task.token for task in state.tasks if task.card in cards]
    if not done:
        return []
    waiting = [task.token for task in state.open_tasks()]
    arrow, several = any(token in ARROWS for token in done), len(done) > 1
    return _holding(
        {
            ("token.same-trick", ""): several and any(done) and state.verdict.rule != "task.owner",
            ("token.omega", "the omega task shares its trick"): several and OMEGA in done,
            ("token.omega", "the omega task is done"): OMEGA in done,
            ("token.arrow", "an arrow task is done before one without a token"): arrow
            and None in waiting,
            ("token.arrow", "an arrow task is done"): arrow,
            ("token.number", "a task is done while a number is open"): any(
                token in NUMBERS for token in (*done, *waiting)
            ),
            ("task.owner", "one trick does several tasks"): several,
            ("task.owner", "a task is done"): True,
        }
    )
