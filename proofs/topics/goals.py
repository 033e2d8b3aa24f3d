"""The missions' goals."""

from itertools import pairwise

from crew.constraints.sets import same
from crew.logic import (
    Term,
    all_of,
    and_,
    any_of,
    at_least,
    iff,
    none_of,
    not_,
    or_,
)
from crew.model.cards import ROCKET
from crew.model.table import Table
from proofs.scoring import Game, any_game
from proofs.tables import PEOPLE, THREE, playing
from proofs.theorem import Case, Cases, theorem


@theorem("goal.order", "challenge.deck", at=playing(44, crews=PEOPLE))
def mission_44_wants_the_rockets_that_there_are(table: Table) -> Cases:
    """Mission 44 is won exactly if each rocket of the deck wins a trick, in ascending order: from
    rocket 2 in the challenge."""
    game = any_game(table)
    wins = [[t.best[card] for t in game.tricks] for card in table.deck if card.suit == ROCKET]
    ascending = (
        none_of(and_(now, any_of(lower[number:])) for number, now in enumerate(higher))
        for lower, higher in pairwise(wins)
    )
    won = _won(game)
    yield Case(game.given, iff(won, all_of([*map(any_of, wins), *ascending])), examples=[won])


@theorem("goal.too-few", "goal.order", at=playing(13, 44, crews=[THREE]))
def a_leftover_rocket_loses_missions_13_and_44(table: Table) -> Cases:
    """With three players, missions 13 and 44 are lost if a rocket is never played."""
    game = any_game(table)
    rockets = (card for card in table.deck if card.suit == ROCKET)
    left_over = any_of(none_of(trick.cards[card] for trick in game.tricks) for card in rockets)
    lost_at_last = game.outcome.lost_in(table.tricks)
    yield Case(
        [*game.given, left_over], game.outcome.lost_by(table.tricks), examples=[lost_at_last]
    )


@theorem("verdict.won", at=playing(16, crews=PEOPLE))
def mission_16_is_won_once_the_9s_are_harmless(table: Table) -> Cases:
    """Mission 16 is won as soon as no 9 has won and either all 9s are gone or the last trick is
    over, so a 9 that is left over does no harm."""
    game = any_game(table)
    nines = [card for card in table.deck if card.rank == 9]

    def as_said(number: int) -> Term:
        tricks = game.tricks[:number]
        all_gone = all_of(any_of(trick.cards[nine] for trick in tricks) for nine in nines)
        none_won = none_of(trick.best[nine] for trick in tricks for nine in nines)
        return iff(
            game.outcome.won_by(number), and_(none_won, or_(number == table.tricks, all_gone))
        )

    then = all_of(map(as_said, range(1, table.tricks + 1)))
    yield Case(game.given, then, examples=[game.outcome.won_in(table.tricks)])


@theorem("goal.balance", at=playing(29, crews=PEOPLE))
def balance_means_winning_in_rounds(table: Table) -> Cases:
    """Mission 29 is won exactly if the tricks fall into rounds, one trick a seat, and nobody wins
    twice in a round."""
    game = any_game(table)
    rounds = (
        game.tricks[first : first + table.seats] for first in range(0, table.tricks, table.seats)
    )
    once_a_round = all_of(
        not_(at_least((trick.winner[seat] for trick in tricks), 2))
        for tricks in rounds
        for seat in range(table.seats)
    )
    yield Case(game.given, iff(_won(game), once_a_round), examples=[once_a_round])


@theorem("goal.too-few", at=playing(46, crews=PEOPLE))
def the_collector_must_win_every_pink_card(table: Table) -> Cases:
    """Under the default ruling mission 46 is lost unless the collector wins all nine pink cards,
    even if one is left over."""
    game = any_game(table)
    collector = game.setup.holder("collector")
    collected = all_of(
        any_of(and_(trick.cards[card], same(collector, trick.winner)) for trick in game.tricks)
        for card in table.deck
        if card.suit == "pink"
    )
    yield Case([*game.given, not_(collected)], game.outcome.lost_by(table.tricks))


@theorem("goal.too-few", "goal.too-many", at=playing(50, crews=PEOPLE))
def mission_50_is_lost_by_the_first_trick_that_goes_astray(table: Table) -> Cases:
    """Mission 50 is lost as soon as a trick goes to the wrong seat, and no sooner."""
    game = any_game(table)
    opener, closer = game.setup.holder("opener"), game.setup.holder("closer")
    right = [
        and_(
            iff(same(opener, trick.winner), number <= 4),
            iff(same(closer, trick.winner), number == table.tricks),
        )
        for number, trick in enumerate(game.tricks, 1)
    ]
    numbers = range(1, table.tricks + 1)
    then = all_of(iff(game.outcome.lost_by(n), not_(all_of(right[:n]))) for n in numbers)
    yield Case(game.given, then, examples=[all_of(right)])


def _won(game: Game) -> Term:
    return game.outcome.won_by(len(game.tricks))
