"""A formula on a page means what the solver's term means."""

from pathlib import Path
from random import Random

import pytest
from rules_site.statements import VOCABULARY, statements

from crew import files
from crew.constraints import altered, counts
from crew.logic import Solver, Var, all_of, any_of, between, iff, implies, not_
from crew.logic.solver import Impossible
from crew.model.cards import DECK
from crew.model.table import Table
from crew.pages.folding import Index, folded
from crew.pages.formulas import demands
from crew.pages.notation import sorts_in, written

EXAMPLES = sorted(Path(__file__).parents[2].glob("docs/examples/missions/*.toml"))
SORTS = sorts_in(VOCABULARY)


def unrolled(formula, bound):
    """The formula as a term again; for a count, as the list of the terms that it counts."""

    def value(slot):
        if not isinstance(slot.value, Index):
            return slot.value
        found = bound[slot.value.level][slot.value.place]
        return found + slot.value.offset if slot.value.offset else found

    slots = [value(slot) for slot in formula.slots]
    if formula.op in ("every", "some", "number"):
        if len(slots) == 2:
            members = range(slots[0], slots[1] + 1)
        else:
            members = [c for c in DECK if c.suit == slots[0]] or slots[0]
        rows = (member if isinstance(member, tuple) else (member,) for member in members)
        parts = [unrolled(formula.parts[0], bound | {formula.level: row}) for row in rows]
    else:
        parts = [unrolled(part, bound) for part in formula.parts]
    match formula.op:
        case "fact":
            name = formula.name + (f"({', '.join(map(str, slots))})" if slots else "")
            return {"true": True, "false": False}.get(name, Var(name))
        case "and" | "every":
            return all_of(parts)
        case "or" | "some":
            return any_of(parts)
        case "plus" | "number":
            return [term for part in parts for term in (part if type(part) is list else [part])]
        case "within":
            added, taken = parts
            limits = {sign: n + len(taken) for sign, n in zip(formula.name, slots, strict=True)}
            return between([*added, *map(not_, taken)], limits.get("≥", 0), limits.get("≤"))
    return {"not": not_, "implies": implies, "iff": iff}[formula.op](*parts)


def assert_faithful(term):
    differs = not_(iff(term, unrolled(folded(term, SORTS), {})))
    assert isinstance(Solver([differs], backend="cadical").check(), Impossible), written(
        term, VOCABULARY
    ).text


def tables():
    """Five players have the fewest tricks. Tasks alone are tried in a few of their numbers."""
    missions = [files.read_mission(source) for source in (*files.LOGBOOK, *EXAMPLES)]
    return [Table.of(each, 5) for each in missions if each.goals or each.tasks.count <= 4]


def test_missions_formulas_are_proved_equal_to_their_terms():
    asked = {each.formula.text: each for table in tables() for each in demands(table)}
    assert len(asked) > 30
    for text, demand in asked.items():
        assert_faithful(demand.term)
        assert len(text.splitlines()) < 30


def test_every_clauses_formula_is_proved_equal_to_its_term_and_has_a_key():
    for statement in (each for of_clause in statements().values() for each in of_clause):
        assert_faithful(statement.term)
        assert written(statement.term, VOCABULARY).key


@pytest.mark.parametrize("seed", range(4))
def test_irregular_terms_are_not_rolled_up_wrongly(seed):
    chance = Random(seed)

    def term(depth):
        if not depth:
            return Var(f"wins({chance.randint(1, 3)}, {chance.randint(0, 2)})")
        parts = [term(depth - 1) for _ in range(chance.randint(1, 4))]
        parts = [not_(part) if chance.random() < 0.2 else part for part in parts]
        least = chance.randint(0, 2)
        return chance.choice([all_of(parts), any_of(parts), between(parts, least, least + 1)])

    for _ in range(60):
        assert_faithful(term(chance.randint(1, 3)))


def formula_of(number):
    return next(demands(Table.of(files.logbook_mission(number), 4))).formula


def test_a_formula_reads_as_words():
    assert formula_of(16) == (
        "for no trick t in 1…10: for some card c in the 9s: won_with(t, c)",
        {"won_with(t, c)": "trick t is won with card c"},
    )
    assert formula_of(29).text.replace("\N{PRIME}", "'").splitlines() == [
        "for every trick t in 2…10:",
        "  for every two different seats s and s':",
        "    the number of tricks t' in 1…t where wins(t', s)",
        "    is at most 1 + (the number of tricks t' in 1…t where wins(t', s'))",
    ]


def test_a_formula_follows_the_constraints():
    with altered({counts.has_lapsed: lambda goal, tasks_over: True}):
        assert formula_of(16).text == "true"
