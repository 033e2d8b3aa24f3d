"""Why a tally can no longer get high enough: the chance that was missed, and the score."""

from collections.abc import Sequence

from crew.engine import State, tallies
from crew.model.cards import Card, in_order
from crew.model.goals import (
    At,
    AtTheEnd,
    BidFor,
    BidOf,
    Bound,
    CardSet,
    CardsWon,
    Containing,
    InOrder,
    LedWith,
    Member,
    NotAt,
    SeatBySeat,
    Tally,
    Test,
    WonBy,
    WonWith,
)
from crew.model.wording import counted, listed
from crew.render.deeds import Deed
from crew.render.figures import after, counts, figure, so_far
from crew.render.happenings import happened, played, took
from crew.render.names import noun_for, role_name
from crew.render.scores import score, tricks_left, unplayed, used_up, what_is_left, whose


def too_few(state: State, tally: Tally, bound: Bound) -> list[str]:
    """The chance that was missed, and then the score, unless that chance says it all."""
    need, at_first = figure(state, bound).so_far, tallies.room(after(state, 0), tally)
    standing = f"{score(state, tally)}, and {what_is_left(state, tally)}"
    if isinstance(tally, InOrder):
        return [_out_of_order(state, tally) or standing]
    standing += needed(state, tally, bound, "need" if state.tricks_to_come else "needed")
    missed = _missed_cards(state, tally, need) if need <= at_first else None
    if need == at_first and not missed:
        missed = _missed_trick(state, tally)
    if not missed:
        return [standing]
    says_it_all = need in (1, at_first) and not isinstance(bound, BidFor | BidOf)
    return [missed] if says_it_all else [missed, standing]


def needed(state: State, tally: Tally, bound: Bound, verb: str) -> str:
    """`: they need 4 in all`. A need of 1 goes without saying, and so does that of an order."""
    number = figure(state, bound).so_far
    if isinstance(tally, InOrder):
        return ""
    if isinstance(bound, BidFor | BidOf):
        return f": the bid was {number}"
    return f": they {verb} {number} in all" * (number > 1)


def not_enough_for_all(state: State, claim: SeatBySeat) -> str:
    """Seats that are waiting for the same tricks or cards."""
    short: dict[str, int] = {}
    for seat in tallies.seats_in(state, claim.among):
        own = claim.claims[seat]
        assert isinstance(own, AtTheEnd)
        if (gap := figure(state, own.at_least).so_far - so_far(state, own.tally)) > 0:
            short[f"seat {seat}"], tally = gap, own.tally
    who = "the players" if len(short) == len(state.seats) else listed(short)
    noun = "more card" if isinstance(tally, CardsWon) else "more trick"
    more = counted(sum(short.values()), noun)
    return f"{who} need {more} between them, and {what_is_left(state, tally)}"


def _missed_trick(state: State, tally: Tally) -> str | None:
    """A trick that had to count, and does not."""
    failed = _failed(state, tally)
    if not failed or _is_untimely(failed) or isinstance(tally, CardsWon):
        return None
    if tricks_left(after(state, 0), tally) > tallies.room(after(state, 0), tally):
        return None
    if _is_the_wrong_winner(failed):
        return f"{happened(state, failed)}, and {_in_need(state, tally)} needed that trick"
    return happened(state, failed)


def _missed_cards(state: State, tally: Tally, need: int) -> str | None:
    """Cards that a tally could not spare: they went in the last trick, or one is left over."""
    sets, gap = used_up(state, tally), need - so_far(state, tally)
    if scarce := [cards for cards in sets if unplayed(state, cards) < gap]:
        return next(filter(None, (_wasted(state, tally, cards, need) for cards in scarce)), None)
    several = [t.cards for t in tally.tests if isinstance(t, Containing) and t.at_least != 1]
    for cards in () if state.tricks_to_come else sets:
        kept = tallies.cards_in(state, cards) - state.gone
        if len(kept) == 1 and cards not in several:
            return _left_over(min(kept), had_to_win=WonWith(cards) in tally.tests)
    return None


def _wasted(state: State, tally: Tally, cards: CardSet, need: int) -> str | None:
    """How the last trick used up cards of a set, and added less than that to a tally."""
    trick, spent, failed = state.tricks[-1], played(state, cards), _failed(state, tally)
    if WonWith(cards) in tally.tests and (idle := [c for c in spent if c != trick.won_with]):
        return f"{_were_played(state, idle, cards)} and did not win"
    if LedWith(cards) in tally.tests and (idle := [c for c in spent if c != trick.cards[0]]):
        return f"{_were_played(state, idle, cards)} and not led"
    if not spent or counts(state, tally):
        return f"{listed(spent)} fell in the same trick" if spent[1:] else None
    if isinstance(tally, CardsWon) and cards == tally.cards and _is_the_wrong_winner(failed):
        if need < len(tallies.cards_in(state, cards)):
            return took(state, spent)
        return f"seat {trick.winner} won {listed(spent)}, which {_in_need(state, tally)} needed"
    return _did_not_count(state, tally, _were_played(state, spent, cards))


def _out_of_order(state: State, tally: InOrder) -> str | None:
    """A card that had yet to win in its turn, and now cannot."""
    trick, to_win = state.tricks[-1], tallies.still_to_win(state, tally, so_far(state, tally))
    if idle := [card for card in to_win if card in trick.cards and card != trick.won_with]:
        return f"{_were_played(state, idle)} and did not win"
    if trick.won_with in to_win[:1]:
        return _did_not_count(state, tally, _were_played(state, [trick.won_with]))
    if not to_win or state.gone.intersection(to_win) - {trick.won_with}:
        return None
    if trick.won_with in to_win:
        return f"{trick.won_with} won before {to_win[0]}"
    if not state.tricks_to_come and len(to_win) == 1:
        return _left_over(to_win[0], had_to_win=True)
    have = "have" if to_win[1:] else "has"
    return f"{listed(to_win)} {have} yet to win, and {what_is_left(state, tally)}"


def _left_over(card: Card, *, had_to_win: bool) -> str:
    fate = "it never wins a trick" if had_to_win else "nobody wins it"
    return f"{card} is the card left over, so {fate}"


def _were_played(state: State, some: Sequence[Card], among: CardSet | None = None) -> str:
    """`G1 was played`, or `the last colour 1, G1, was played` if no more of its set is left."""
    named = listed(in_order(some))
    if among and not unplayed(state, among) and {*some} == {*played(state, among)}:
        noun = noun_for(among, state.table.deck, plural=len(some) > 1)
        if noun and len(tallies.cards_in(state, among)) > len(some):
            named = f"the last {noun}, {named},"
    return f"{named} {'were' if some[1:] else 'was'} played"


def _did_not_count(state: State, tally: Tally, were_played: str) -> str:
    """Cards were played to a trick that fails a test. The wrong winner is reason enough."""
    failed, when = _failed(state, tally), f"{were_played} in trick {len(state.tricks)}"
    if _is_untimely(failed):
        is_early = tricks_left(state, tally) == tricks_left(after(state, 0), tally) > 0
        return f"{when}, which {'is too soon' if is_early else 'does not count'}"
    if any(isinstance(test, WonBy) for test in failed):
        return f"{when}, but seat {state.tricks[-1].winner} won that trick"
    return f"{when}, but {happened(state, failed, 'that trick')}"


def _failed(state: State, tally: Tally) -> list[Test]:
    return [test for test in tally.tests if not tallies.passes(state, test)]


def _is_untimely(failed: Sequence[Test]) -> bool:
    return any(isinstance(test, At | NotAt) for test in failed)


def _is_the_wrong_winner(failed: Sequence[Test]) -> bool:
    return all(isinstance(test, WonBy) for test in failed)


def _in_need(state: State, tally: Tally) -> str:
    """Whose tally it is. A role is called as the goal calls it."""
    seats = Deed.of(tally).seats
    return role_name(seats.role) if isinstance(seats, Member) else whose(state, tally)
