"""Every piece of every clause is shown with what states it, and a wrong account is refused."""

from dataclasses import replace

import pytest
from rules_site import statements
from rules_site.evidence import Evidence
from rules_site.site import Site

from crew.constraints import rules_of
from crew.model.clauses import clauses

LEADS, NEXT = "The commander leads the first trick,", "and each trick's winner leads the next."
FIRST = ["first_leader", "leader_plays_first"]


@pytest.fixture(scope="module")
def shown():
    templates = Site(Evidence({}, {}, [], None, ())).templates
    return lambda name: templates.fill("{}/{}".format, "formulas.of_clause", name)


def test_the_file_accounts_for_every_clause():
    assert list(statements.faults()) == []


@pytest.mark.parametrize(
    ("entry", "said"),
    [
        ({NEXT: ["next_leader"], LEADS: FIRST}, "word for word and in order"),
        ({LEADS: [*FIRST, "next_leader"]}, "not its whole sentence"),
        ({LEADS.lower(): FIRST, NEXT: ["next_leader"]}, "word for word"),
        ({LEADS: FIRST, NEXT: ["next_leader", "last_leader"]}, "no rules are called last_leader"),
        ({LEADS: FIRST, NEXT: ["next_leader", "tricks.gone"]}, "no function"),
        ({LEADS: FIRST, NEXT: ["next_leader", "gone.after_trick"]}, "no function"),
        ({LEADS: FIRST, NEXT: ["next_leader", "model.table.CREW_SIZES"]}, "no function"),
        ({LEADS: FIRST, NEXT: ["tricks.after_trick"]}, "no piece names its rule next_leader"),
        ({LEADS: [*FIRST, "next_leader"], NEXT: []}, "no note says why"),
        ({LEADS: FIRST, NEXT: {"by": ["next_leader"], "proved": ["it"]}}, "no theorem it"),
        ({LEADS: FIRST, NEXT: {"buy": ["next_leader"]}}, "a table of by, note, proved"),
        ({LEADS: FIRST, NEXT: "next_leader"}, "needs a list of names"),
    ],
)
def test_a_wrong_entry_is_a_fault(monkeypatch, entry, said):
    monkeypatch.setitem(statements.written(), "trick.lead", entry)
    (fault,) = statements.faults()
    assert "trick.lead" in fault and said in fault


def test_an_entry_needs_a_clause_and_a_clause_without_rules_an_entry(monkeypatch):
    new = replace(clauses()["view.bid"], id="view.wink")
    others = {name: each for name, each in clauses().items() if name != "view.bid"}
    monkeypatch.setattr(statements, "clauses", lambda: others | {new.id: new})
    unexplained, unknown = statements.faults()
    assert "view.wink: nothing states" in unexplained
    assert "view.bid: there is no such clause" in unknown


def test_each_clause_shows_its_pieces_in_order_and_each_of_its_rules_once(shown):
    for name in clauses():
        text = shown(name).striptags()
        assert text.startswith("The formula" if rules_of(name) else "Why it has no formula"), name
        formulas = text.partition("The constraints' code")[0]
        for rule in rules_of(name):
            assert formulas.count(" ".join(rule.__doc__.replace("`", "").split())) == 1, rule
            assert f"def {rule.__name__}(" in text
        if (pieces := statements.pieces_of(name))[1:]:
            places = [formulas.index(f"“{piece.words}”") for piece in pieces]
            assert places == sorted(places), name


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        ("radio.dead-zone", 'href="clause/radio.mark"'),
        ("token.swap", 'href="clause/setup.order"'),
        ("token.swap", "after_moving_tokens(setup, first, second)"),
        ("exchange.draw", "after_draws(state, draws, draws_first)"),
        ("challenge.deck", "deck_of(variant)"),
        ("challenge.deck", "task_pile(self)"),
        ("challenge.deck", "Stated by <code>deck_of</code>, above."),
        ("view.bid", 'href="theorem/a_view_shows_just_the_bids_that_its_seat_may_know"'),
    ],
)
def test_what_a_clause_does_not_state_itself_is_shown_or_linked(shown, name, wanted):
    assert wanted in shown(name)
