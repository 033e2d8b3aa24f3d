"""A claim that lapses, beside one that keeps the attempt open."""

from crew import engine
from crew.constraints import KnownGame
from crew.model.goals import AnyOf, AtTheEnd, Tricks, UntilTasksDone
from tests.goals.test_any_claim import played, under


def test_a_claim_that_was_lost_at_its_lapse_is_not_saved_by_later_tricks():
    games = (played((4, "standard"), seed) for seed in range(8))
    game = next(each for each in games if each.state.verdict.trick + 1 < each.state.table.tricks)
    lapse, last = game.state.verdict.trick, game.state.table.tricks
    too_late = UntilTasksDone(AtTheEnd(Tricks(), at_least=lapse + 1))
    record = under(AnyOf((too_late, AtTheEnd(Tricks(), at_most=last - 1))), game.record)
    verdicts = engine.replay(record).state.verdict, KnownGame.of(record.start, record.moves).verdict
    assert [(each.result, each.trick) for each in verdicts] == [("lost", last)] * 2
