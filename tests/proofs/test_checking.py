"""The checks on a theorem can fail, and the command says so."""

import json
from dataclasses import replace

import pytest
from click.testing import CliRunner

from crew.constraints.sets import same
from crew.logic import Var, and_, any_of, not_
from crew.model.cards import Card
from crew.model.errors import Disagreement
from proofs import checking, command, counting, tempting
from proofs.checking import check
from proofs.claim import Denial
from proofs.induction import invariant
from proofs.tables import FOUR, THREE, playing
from proofs.theorem import Case, theorem, whichever
from proofs.topics import cards, tricks


@theorem("trick.trump", at=[FOUR])
def rocket_3_always_wins(table):
    """Whoever plays rocket 3 wins."""
    _, trick, legal = tricks.any_legal_trick(table)
    plays_it = [card[Card("R3")] for card in trick.plays]
    yield Case([*legal, any_of(plays_it)], same(trick.winner, plays_it))


def one_case(case):
    return theorem("trick.trump", at=[FOUR])(lambda table: [case])


def test_a_false_theorem_is_refuted():
    report = check(rocket_3_always_wins)
    assert (report.status, report.complaints) == ("refuted", ["4 players: refuted"])


def test_the_commander_theorem_is_refuted_for_three():
    assert check(replace(cards.the_commander_wins_a_trick, tables=(THREE,))).status == "refuted"


def test_an_invariant_must_hold_at_the_start():
    something_is_played = invariant("trick.held", at=[FOUR])(
        lambda now: any_of(now.played.values())
    )
    assert "4 players, start: refuted" in check(something_is_played).complaints


@pytest.mark.parametrize(
    "claim",
    [
        lambda now: not_(any_of(now.played.values())),
        lambda now: not_(now.exchanged),
        lambda now: not_(now.state.radios[3].used),
    ],
    ids=["trick", "exchange", "signal"],
)
def test_an_invariant_must_be_kept_by_each_move(claim):
    assert check(invariant("trick.held", at=[FOUR])(claim)).complaints == [
        "4 players, kept: refuted"
    ]


def test_a_wrong_lemma_is_refuted():
    def too_small(tallies):
        return not_(tallies[0][3])

    lemma = counting.Lemma(
        "", 1, [(False,) * 5], lambda t, x: [counting._counted(t[0], x[0])], too_small
    )
    assert check(one_case(lemma.proof())).status == "refuted"


def test_premises_that_cannot_be_met_are_caught_even_in_one_branch():
    a = Var("a")
    case = whichever([], {"fine": Case([a], a), "empty": Case([a, not_(a)], a)})
    report = check(one_case(case))
    assert report.status == "proved" and not report.satisfiable
    assert "4 players: no example meets the premises" in report.complaints


def test_a_theorem_that_needs_no_rule_is_caught():
    a, b = Var("a"), Var("b")
    report = check(one_case(Case([and_(a, b)], a)))
    assert report.complaints == ["no fault of trick.trump refutes it"]


def test_a_folded_conclusion_is_caught():
    assert "4 players: the conclusion is a constant" in check(one_case(Case([], True))).complaints


def test_running_out_of_budget_is_not_a_proof(monkeypatch):
    monkeypatch.setattr(checking, "CONFLICTS", 1)
    monkeypatch.setattr(checking, "_PROVED", set())
    report = check(replace(cards.cards_are_conserved, tables=(FOUR,)))
    assert report.status == "unknown" and report.complaints and not report.refuted_by


def test_a_true_claim_gets_no_counterexample(monkeypatch):
    monkeypatch.setattr("proofs.claim._DEALS_TRIED", 1)
    claim = replace(tempting.a_task_is_lost_only_to_another_seat, table=playing(1, crews=[FOUR])[0])
    assert claim.counterexample() is None


def test_the_reference_must_see_the_counterexample():
    claim = replace(
        tempting.an_only_card_stays_alone, function=lambda _: Denial([], lambda _: False)
    )
    with pytest.raises(Disagreement):
        claim.counterexample()


def test_the_command_exits_1_for_a_false_theorem(monkeypatch):
    monkeypatch.setattr(command, "theorems", lambda: (rocket_3_always_wins,))
    text = CliRunner().invoke(command.main, ["rocket_3"])
    assert text.exit_code == 1 and "FAILED rocket_3_always_wins" in text.output
    data = CliRunner().invoke(command.main, ["rocket_3", "--json"])
    assert data.exit_code == 1 and json.loads(data.output)["status"] == "refuted"


def test_a_word_that_matches_nothing_is_refused_with_a_hint():
    run = CliRunner().invoke(command.main, ["rocket_4_allways_wins"])
    assert run.exit_code == 2 and "rocket_4_always_wins" in run.output


def test_an_edited_export_is_not_overwritten_unasked(tmp_path):
    arguments = ["a_dead_zone_hides", "--smtlib", str(tmp_path / "new")]
    assert CliRunner().invoke(command.main, arguments).exit_code == 0
    assert CliRunner().invoke(command.main, arguments).exit_code == 0
    path = next((tmp_path / "new").iterdir())
    path.write_text("mine")
    assert CliRunner().invoke(command.main, arguments).exit_code == 2
    assert path.read_text() == "mine"
    assert CliRunner().invoke(command.main, [*arguments, "--force"]).exit_code == 0
    assert "(check-sat)" in path.read_text()
