"""Random claims in the whole core, most of which no file can spell, in every reading."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise
from random import Random
from typing import get_args

import pytest

from crew import engine
from crew.analysis.check.order import order_graph
from crew.constraints import Impossible, KnownGame, Outcome, Search
from crew.constraints.goals import meets
from crew.generate.games import steered_game
from crew.logic import TimeLimit
from crew.model import goals as core
from crew.model.cards import DECK, THAT, Card
from crew.model.mission import Mission, Role, RoleBid, TaskRules
from crew.model.moves import Bid, Play
from crew.model.phrases import cards_named, found_in
from crew.model.record import Record
from crew.model.table import Table
from crew.pages.goal_formulas import goal_formula
from crew.render.goals import goal_sentence
from crew.shortcuts.counting import CountingArgument
from crew.shortcuts.demands import Demand, DemandTerms
from tests.agreement import profile
from tests.agreement.tables import CREWS
from tests.goals import plain
from tests.goals.terms import as_terms

CLAIMS = 6000 if profile.LONG else 200
SET_UP = Mission(
    roles=(Role("mate", "crew-picks"),), tasks=TaskRules(count=2, tokens=("1",)), bids="own"
)
ROLE_BIDS = RoleBid("mate", "by-the-others"), RoleBid("commander", "by-the-others")
WORDS = "pink", "green", "9s", "1s", "rockets", "colours", "P9", "R4", "odd", "even", "7-9", "any"
TRICK_WORDS = get_args(core.TrickWord)


def random_claim(chance, role_bids=False, depth=2, names=("commander", "mate"), words=WORDS):
    pick = chance.choice

    def cards():
        named = core.NamedCards((pick(words),), pick([(), (), (pick(words),)]))
        return pick([named] * 8 + [core.AllCards(), core.TaskCards(), core.TaskCards("1")])

    def seats():
        one = core.Member(pick(names))
        return pick([one, one, one, core.AllBut(one), core.Owners(), core.Everyone()])

    def test():
        return pick(
            [
                *[core.WonBy(seats())] * 3,
                core.LedBy(seats()),
                core.WonWith(cards()),
                core.LedWith(cards()),
                core.EndedWith(cards()),
                core.PlayedBy(seats(), cards()),
                core.Containing(cards(), pick([0, 1, 2, cards()]), pick([None, None, 1, cards()])),
                core.AddingUpTo(pick([0, 15]), pick([None, 22])),
                core.At((1, pick([2, 9]), pick(TRICK_WORDS))),
                core.NotAt((1, pick([3, *TRICK_WORDS]))),
            ]
        )

    def tally():
        tests = tuple(test() for _ in range(pick([0, 1, 1, 2])))
        order = tuple(chance.sample([Card(name) for name in ("R1", "R3", "R4", "P9")], 2))
        return pick([core.Tricks(tests), core.CardsWon(cards(), tests), core.InOrder(order, tests)])

    def rival():
        return core.Rival(tally(), pick([0, 0, 1, 3, 50]))

    def bound():
        of_a_role = core.BidOf(core.Member(pick(ROLE_BIDS).role))
        bid = of_a_role if role_bids else core.BidFor(core.Member(pick(names)))
        return pick([0, 1, 1, 2, 3, 50, core.SizeOf(cards()), bid, rival(), rival()])

    def part(seat=(), word=()):
        return random_claim(chance, role_bids, depth - 1, names + seat * 4, words + word * 12)

    def for_sets(kind, word):
        among = tuple(core.NamedCards((each,)) for each in chance.sample(THAT[word], 3))
        return kind(word, among, part(word=(word,)))

    comparisons = [
        lambda: core.AtTheEnd(tally(), pick([0, bound()]), pick([None, bound()])),
        lambda: core.AtTheEnd(tally(), bound()),
        lambda: core.AtTheEnd(tally(), 0, bound()),
        lambda: core.AfterEveryTrick(tally(), rival(), pick([0, 0, 1, 2])),
    ]
    combinations = [
        lambda: pick([core.AllOf, core.AnyOf])((part(), part())),
        lambda: core.UntilTasksDone(part()),
        lambda: core.ForEachSeat(f"seat {depth}", seats(), part((f"seat {depth}",))),
        lambda: core.ForSomeSeat(f"seat {depth}", part((f"seat {depth}",))),
        lambda: for_sets(pick([core.ForEachSet, core.ForSomeSet]), pick(list(THAT))),
        lambda: pick([core.InEveryRun, core.InSomeRun])(pick([2, 5, 8, 11]), part()),
    ]
    by_size = [lambda: core.ByCrewSize((part(), part(), part()))]
    return pick(comparisons + combinations * 2 + by_size if depth else comparisons)()


def drawn(number):
    chance = Random(f"{profile.SEED} claim {number}")
    return random_claim(chance, number % 3 == 0), chance.choice(CREWS), chance.randrange(8)


@cache
def played(crew, seed):
    """A deal that is played to its end, and does its tasks."""
    table, chance = Table.of(SET_UP, *crew), Random(seed)
    while (game := steered_game(table, "win", (), chance)).state.verdict.result != "won":
        pass
    return game


def under(claim, record):
    """The same game with the claim as its goal. Where that reads roles' bids, two bids are kept."""
    table, moves = record.start.table, record.moves
    mission = replace(set_up_for(claim), goals=(core.Goal("g", claim),))
    if mission.role_bids:
        bids = (Bid(None, move.tricks) for move in moves[: len(mission.role_bids)])
        moves = (*bids, *moves[table.seats :])
    return Record(replace(record.start, table=replace(table, mission=mission)), moves)


def set_up_for(claim):
    return (
        replace(SET_UP, bids=None, role_bids=ROLE_BIDS) if found_in(claim, core.BidOf) else SET_UP
    )


def test_the_claims_use_every_phrase():
    used = {type(each) for n in range(CLAIMS) for each in found_in(drawn(n)[0], core.Phrase)}
    unrolled_only = {core.SeatBySeat, core.SeatNumber}
    known = {kind for kind in core.Phrase.__subclasses__() if kind.__module__ == core.__name__}
    assert used == known - unrolled_only


def test_every_reading_gives_the_plain_meaning():
    results = Counter()
    for number in range(CLAIMS):
        claim, crew, seed = case = drawn(number)
        record = under(claim, played(crew, seed).record)
        (end, _, illegal), (goal,) = engine.replay(record), record.start.table.goals
        met, verdict = plain.holds(claim, end), end.verdict
        assert (illegal, verdict.result) == (None, "won" if met else "lost"), case

        bids = [move for move in record.moves if not isinstance(move, Play)]
        setup, tricks = KnownGame.of(record.start, bids).setup, as_terms(end)
        early = Outcome(setup, tricks)
        assert (early.won_in if met else early.lost_in)(verdict.trick), case
        assert met or early.breaks(verdict.rule), case
        assert meets(goal, setup, tricks) is met, case
        assert goal_sentence(goal, end.table).endswith(".") and goal_formula(goal).text, case
        results[verdict.result] += 1
    assert min(results["won"], results["lost"]) > CLAIMS // 4


def test_counting_never_refutes_what_a_game_does():
    terms = cache(lambda table: DemandTerms(Search(table, backend="cadical"), None))
    for number in range(CLAIMS // 10):
        claim, crew, seed = case = drawn(number)
        demands = [Demand(core.Goal("g", claim))]
        end = engine.replay(under(claim, played(crew, seed).record)).state
        asked = (demands, None) if plain.holds(claim, end) else ([], demands)
        games = terms(Table.of(set_up_for(claim), *crew))
        answer = CountingArgument(games, {}, *asked).turn(200, TimeLimit(1))
        assert not isinstance(answer, Impossible), case


def test_neighbours_that_a_claim_does_not_name_can_change_places():
    swaps = 0
    for number in range(CLAIMS):
        claim, crew, seed = case = drawn(number)
        record = under(claim, played(crew, seed).record)
        start = record.start
        sets = [*cards_named(claim), *({task.card} for task in start.tasks)]
        pairs = [
            {low: high, high: low}
            for low, high in pairwise(DECK)
            for seat, hand in enumerate(start.hands)
            if low.suit == high.suit and {low, high} <= hand and seat != start.jarvis
            if all((low in cards) == (high in cards) for cards in sets)
        ]
        for other in pairs[:2]:
            moves = [
                Play(other.get(m.card, m.card)) if type(m) is Play else m for m in record.moves
            ]
            games = (engine.replay(game) for game in (record, Record(start, tuple(moves))))
            assert len({(game.illegal, game.state.verdict.result) for game in games}) == 1, case
            swaps += 1
    assert swaps > CLAIMS


def test_a_phrase_cannot_hide_its_cards_from_the_walk():
    @dataclass(frozen=True, slots=True)
    class Slotted(core.Phrase):
        cards: object

    assert cards_named(Slotted(Card("P9"))) == [{"P9"}]
    with pytest.raises(TypeError, match="frozenset"):
        cards_named(Slotted(frozenset([Card("P9")])))


def test_a_rival_cannot_have_fewer():
    with pytest.raises(ValueError, match="the other way round"):
        core.Rival(core.Tricks(), -1)


def test_only_an_order_that_must_be_finished_orders_its_cards():
    cards = Card("R1"), Card("R2")
    for wanted, edges in (1, 0), (core.SizeOf(core.NamedCards(cards)), 1):
        mission = Mission(goals=(core.Goal("g", core.AtTheEnd(core.InOrder(cards), wanted)),))
        assert len(order_graph(Table.of(mission, 4)).edges) == edges
