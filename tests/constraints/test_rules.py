"""Every clause is stated, and can be dropped or altered from outside."""

import pytest

from crew.constraints import (
    Impossible,
    KnownGame,
    Search,
    altered,
    dropped,
    goals,
    obeyed,
    radio,
    rules_of,
    tricks,
)
from crew.constraints.free import free_setup
from crew.constraints.sets import one_card, within
from crew.logic import Model, Solver, all_of, at_most, exactly, implies, not_
from crew.model.clauses import STATED_BY, clauses
from proofs import free
from tests.constraints.finding import Found, find
from tests.constraints.tables import seeded, small_table, table, verdict_of


def test_every_clause_of_play_has_a_rule_that_the_docs_can_find():
    for clause in clauses().values():
        rules = rules_of(clause.id)
        assert bool(rules) == (clause.kind not in ("view", "logbook")), clause.id
        assert all(rule.written in STATED_BY[clause.id] and rule.__doc__ for rule in rules)


@pytest.mark.parametrize("clause", [c.id for c in clauses().values() if c.kind in ("move", "loss")])
def test_every_clause_that_can_be_broken_can_be_dropped(clause):
    with dropped(clause):
        assert any(rule.in_force is not rule.written for rule in rules_of(clause))
    assert all(rule.in_force is rule.written for rule in rules_of(clause))


def test_a_definition_cannot_be_dropped():
    with pytest.raises(ValueError, match="no condition to drop"):
        dropped("trick.trump")


@pytest.mark.parametrize("clause", ["trick.follow", "trick.held"])
def test_a_dropped_clause_is_gone_from_search_and_known_game_whatever_is_cached(clause):
    record = seeded(small_table(16))

    def breach():
        search = Search.of(record, horizon=1)
        state, trick = search.states[0], search.tricks[0]
        kept = (
            tricks.follows_suit.written(hand, trick.led, card)
            if clause == "trick.follow"
            else within(card, hand)
            for hand, card in zip(state.hands, trick.plays, strict=True)
        )
        return find(search, not_(all_of(kept)))

    assert isinstance(breach(), Impossible)
    with dropped(clause):
        game = breach().record
        verdict_of(game)
    assert isinstance(breach(), Impossible)
    with pytest.raises(ValueError, match=clause):
        KnownGame.of(game.start, game.moves)


def test_an_altered_rule_changes_the_verdict():
    def gap_of_two():
        search = Search(small_table(29))
        return find(
            search, search.outcome.won, search.tricks[0].winner[0], search.tricks[1].winner[0]
        )

    with altered({goals.is_balanced: lambda a, b, gap: goals.is_balanced.written(a, b, gap + 1)}):
        found = gap_of_two()
        assert isinstance(found, Found)
        assert verdict_of(found.record).result == "won"
    assert isinstance(gap_of_two(), Impossible)


def counterexample(premises, claim):
    solver = Solver(premises)
    assert isinstance(solver.check(), Model)
    return solver.check({"claim": not_(claim)})


def test_a_step_on_a_free_state_proves_that_a_trick_has_one_winner():
    at = table(1)

    def attempt():
        state = free.free_state(at)
        trick = tricks.trick_of(state.leader, free.free_cards(at, "plays"))
        apart = (at_most((hand[card] for hand in state.hands), 1) for card in at.deck)
        premises = [*apart, exactly(state.leader, 1), obeyed(tricks.trick_checks(state, trick))]
        return counterexample(premises, exactly(tricks.after_trick(state, trick).leader, 1))

    assert isinstance(attempt(), Impossible)
    with dropped("trick.held"):
        assert isinstance(attempt(), Model)


def test_a_step_on_a_free_state_proves_that_a_reminder_means_a_held_card():
    at = table(11, 2)
    state, signal = free.free_state(at), free.free_signal(at, "new_")
    checks = radio.sender_checks(state, free_setup(at), 0, False)
    checks += radio.signal_checks(at, state.hands[0], signal)
    trick = tricks.trick_of(state.leader, free.free_cards(at, "plays"))
    after = tricks.after_trick(radio.after_signal(state, 0, signal), trick)
    held = implies(after.radios[0].reminder, within(signal.card, after.hands[0]))
    premises = [obeyed(checks), one_card(trick.plays[0])]
    assert isinstance(counterexample(premises, held), Impossible)
