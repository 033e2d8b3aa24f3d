"""A formula on a page says what the solver is given: all of it, and nothing else."""

import ast
import inspect
import re
from dataclasses import dataclass, fields, replace
from itertools import product
from pathlib import Path
from random import Random

import pytest

from crew import files, logic
from crew.constraints import rules_of, tasks, tricks
from crew.files.missions import library_missions
from crew.model import goals
from crew.model.clauses import clauses
from crew.model.phrases import found_in
from crew.model.rulings import Rulings
from crew.model.table import Table
from crew.pages.goal_formulas import goal_formula
from crew.pages.html import keywords
from crew.pages.mission import demands
from crew.pages.rule_formulas import function_formula, rule_formula

EXAMPLES = sorted(Path(__file__).parents[2].glob("docs/examples/missions/*.toml"))
MISSIONS = [files.read_mission(source) for source in (*files.LOGBOOK, *EXAMPLES)]
MISSIONS += library_missions()
RULES = [rule for clause in clauses() for rule in rules_of(clause)]


def printed(source, width=72):
    return "\n".join(function_formula(ast.parse(source).body[0]).lines(width))


def asked(number, rulings=Rulings()):
    return list(demands(Table.of(files.logbook_mission(number), 4, rulings=rulings)))


def of_claim(claim):
    return goal_formula(goals.Goal("goal", claim))


# --- Rules ---


def test_a_rule_reads_as_words_with_a_key_from_its_docstrings():
    assert rule_formula(tricks.follows_suit) == (
        "follows_suit(hand, led, card) means\n"
        "  for every suit, is_led in led.items():\n"
        "    if (is_led and has_suit(hand, suit)) then has_suit(card, suit)",
        {
            "hand, card": "For each card, whether it is in the set",
            "has_suit(cards, suit)": "Some card of the set has this suit",
        },
    )


def test_a_long_rule_is_indented_in_the_place_of_brackets():
    assert rule_formula(tasks.takes_its_place).text.splitlines() == [
        "takes_its_place(carrier, number, done) means",
        "  let place_taken be",
        "    all of:",
        "    • not (|done.before| is at least number)",
        "    • |done.after| is at least number",
        "  let still_open be any(carrier) and not same(carrier, done.before)",
        "  if still_open then (same(carrier, done.now) exactly when place_taken)",
    ]


def test_the_key_gives_every_argument_of_a_helper():
    assert "carrying(tasks, *tokens)" in rule_formula(tasks.comes_last).key


def test_a_helper_without_a_docstring_is_printed_too():
    (swap,) = rules_of("token.swap")
    assert "\n_two_tasks(first, second) means\n" in rule_formula(swap).text


@pytest.mark.parametrize(
    ("name", "head"), [("all_of", "all of"), ("any_of", "one or more of"), ("none_of", "none of")]
)
def test_a_list_that_does_not_fit_is_bulleted(name, head):
    source = f"def f():\n  return {name}([hand.get(card, False), other])"
    assert printed(source, width=20) == f"f() means\n  {head}:\n  • card in hand\n  • other"


def test_a_statement_that_has_no_words_stays_python():
    source = "def f():\n  match x:\n    case 1:\n      return not_(y)"
    assert printed(source) == "f() means\n  match x:\n      case 1:\n          return (not y)"


def test_a_plain_list_is_bulleted_but_nothing_inside_python_is():
    assert printed("def f():\n  return [first, second]", 16).endswith("\n  • first\n  • second")
    assert printed("def f():\n  return g(x, none_of([a, b]))") == "f() means g(x, none_of([a, b]))"


def test_a_map_does_not_capture_a_name():
    source = "def f(i, b):\n  return all_of(map(implies, i, b))"
    assert printed(source) == "f(i, b) means for every j: if i[j] then b[j]"


def random_logic(chance, depth, names=("a", "b")):
    if not depth:
        return chance.choice(names)
    x, bound = f"x{depth}", chance.randint(0, 2)
    p, q, r = (random_logic(chance, chance.randrange(depth), names) for _ in range(3))
    inner = random_logic(chance, depth - 1, (*names, x, x))
    terms = chance.choice(["xs", f"({inner} for {x} in xs)", f"[{inner} for {x} in xs if {p}]"])
    quantifier = chance.choice(["all_of", "any_of", "none_of"])
    return chance.choice(
        [
            *(f"{name}({p}, {q})" for name in ("and_", "or_", "implies", "iff")),
            *(f"not_({p})", f"({p} or {q})", f"({p} and not {q})", f"({p} if {q} else {r})"),
            *(f"all_of([{p}, *{terms}])", f"any_of([{p}, *{terms}])", f"{quantifier}({terms})"),
            *(f"{name}({terms}, {bound})" for name in ("exactly", "at_least", "at_most")),
            f"between({terms}, {bound}, 2)",
        ]
    )


READINGS = {
    r"for every (\w+) in xs(?: with ([^:]+))?: (.+)": "all({2} for {0} in xs if {1})",
    r"for some (\w+) in xs(?: with ([^:]+))?: (.+)": "any({2} for {0} in xs if {1})",
    r"for no (\w+) in xs(?: with ([^:]+))?: (.+)": "not any({2} for {0} in xs if {1})",
    r"(\w+) in xs(?: with ([^:]+))?: (.+)": "[{2} for {0} in xs if {1}]",
    r"if (.+) then (.+) otherwise (.+)": "{1} if {0} else {2}",
    r"if (.+) then (.+)": "not {0} or {1}",
    r"(.+) exactly when (.+)": "{0} == {1}",
}
COUNTS = {
    r"(@\d+) is exactly (\d)": r"sum(\1) == \2",
    r"(@\d+) is at least (\d)": r"sum(\1) >= \2",
    r"(@\d+) is at most (\d)": r"sum(\1) <= \2",
    r"(@\d+) is between (\d) and (\d)": r"\2 <= sum(\1) <= \3",
}


def read_back(line):
    """A printed line as Python, by the table in docs/pictures.md. Inner brackets go first."""
    parts = []

    def read(text):
        for pattern, python in COUNTS.items():
            text = re.sub(pattern, python, text)
        for pattern, python in READINGS.items():
            if found := re.fullmatch(pattern, text):
                binds = "in xs" in pattern
                first, *rest = found.groups("True")
                text = python.format(first if binds else read(first), *map(read, rest))
                break
        parts.append(f"({text})")
        return f"@{len(parts) - 1}"

    line = re.sub(r"\b(all|any|none)\(xs\)", r"\1_xs", line)
    line = re.sub(r"\|(?=[\w])", "(", line).replace("|", ")")
    while "(" in line:
        line = re.sub(r"\(([^()]*)\)", lambda inner: read(inner[1]), line)
    line = read(line)
    while "@" in line:
        line = re.sub(r"@(\d+)", lambda part: parts[int(part[1])], line)
    return line


@pytest.mark.parametrize("seed", range(4))
def test_printed_logic_has_the_truth_table_of_its_source(seed):
    chance = Random(seed)
    for _ in range(100):
        source = random_logic(chance, chance.randint(1, 3))
        line = printed(f"def f():\n  return {source}", width=10_000).removeprefix("f() means ")
        ours, theirs = (compile(code, "", "eval") for code in (read_back(line), source))
        for a, b, *xs in product((False, True), repeat=5):
            names = {"a": a, "b": b, "xs": xs}
            names |= {"all_xs": all(xs), "any_xs": any(xs), "none_xs": not any(xs)}
            assert eval(ours, names) == eval(theirs, vars(logic.terms) | names), (source, line)


def changes(node):
    """Make each small change to a piece of source, and undo it afterwards."""
    for name, value in ast.iter_fields(node):
        others = []
        if isinstance(node, ast.Name | ast.Attribute | ast.Constant) and name != "kind":
            others = ["changed"] if not isinstance(value, ast.AST) else []
        elif name in ("args", "elts", "values", "ifs") and isinstance(value, list) and value:
            others = [value[::-1]] if name in ("args", "elts") else [value[1:]] * (name == "ifs")
        for other in others:
            before = ast.dump(node)
            setattr(node, name, other)
            if ast.dump(node) != before:
                yield
            setattr(node, name, value)
        if name not in ("annotation", "returns"):
            for part in value if isinstance(value, list) else [value]:
                if isinstance(part, ast.AST):
                    yield from changes(part)


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.written.__name__)
def test_any_change_to_a_rule_shows_in_its_formula(rule):
    function = ast.parse(inspect.getsource(rule.written)).body[0]
    lines = function_formula(function).lines()
    assert rule_formula(rule).text.startswith("\n".join(lines))
    for statement in function.body[1:]:
        for _ in changes(statement):
            assert function_formula(function).lines() != lines, ast.unparse(statement)


# --- Goals ---


def test_a_goal_reads_as_words_with_a_key_from_its_phrases():
    assert asked(16)[0].formula == (
        "at the end: tricks(won_with({9s})) is exactly 0",
        {
            "at the end": "After the last trick, the tally is within these bounds",
            "tricks": "The number of tricks that pass all these tests",
            "won_with": "The trick's winning card is one of these",
        },
    )
    assert asked(29)[0].formula.text.splitlines() == [
        'for every seat "the player" in everyone:',
        '  for every seat "the other" in all_but("the player"):',
        "    after every trick:",
        '      tricks(won_by("the player"))',
        '      is at most tricks(won_by("the other")) + 1',
    ]


@pytest.mark.parametrize(
    ("least", "most", "words"),
    [
        (2, None, "is at least 2"),
        (0, 3, "is at most 3"),
        (2, 2, "is exactly 2"),
        (2, 3, "is at least 2 and at most 3"),
    ],
)
def test_bounds(least, most, words):
    claim = goals.AtTheEnd(goals.Tricks(), least, most)
    assert of_claim(claim).text == f"at the end: tricks {words}"


@pytest.mark.parametrize(
    ("keys", "lines"),
    [
        (
            {"for_some": "colour", "won_with": "that colour but not odd", "at_least": 1},
            [
                "for some set {that colour} in [{pink}, {blue}, {green}, {yellow}]:",
                "  at the end:",
                "    tricks(won_with({that colour} without {odd})) is at least 1",
            ],
        ),
        (
            {"for_some": "player", "played": {"that player": "9s"}, "exactly": 4},
            [
                'for some seat "the player":',
                '  at the end: tricks(played_by("the player", cards {9s})) is exactly 4',
            ],
        ),
        (
            {"at": "odd", "more_than": {"at": "even"}, "always": True},
            ["after every trick: tricks(at([even])) + 1 is at most tricks(at([odd]))"],
        ),
    ],
)
def test_choices_exceptions_and_margins(keys, lines):
    (goal,) = files.mission_from(files.Node({"goals": {"g": {"count": "tricks", **keys}}})).goals
    assert goal_formula(goal).text.splitlines() == lines
    assert all(of_claim(other).text != of_claim(goal.claim).text for other in variants(goal.claim))


def test_a_number_shows_even_if_it_is_the_default():
    assert "containing(task_cards(omega), at least 1)" in asked(48)[-1].formula.text


def test_a_new_primitive_needs_no_change_to_the_pages():
    @dataclass(frozen=True)
    class LostBy(goals.Phrase):
        """One of these seats loses the trick. The key leaves this out."""

        seats: goals.Seats
        by_at_least: int = 1

    @dataclass(frozen=True)
    class OneOf(goals.Phrase):
        """Just one of these holds."""

        claims: tuple

    lost = goals.AtTheEnd(goals.Tricks((LostBy(goals.Owners(), 2),)), 1)
    formula = of_claim(OneOf((lost, goals.InSomeRun(3, lost))))
    assert formula.text.splitlines() == [
        "one of:",
        "• at the end: tricks(lost_by(owners, by at least 2)) is at least 1",
        "• in some run (length 3):",
        "    at the end: tricks(lost_by(owners, by at least 2)) is at least 1",
    ]
    assert formula.key["lost_by"] == "One of these seats loses the trick"


def variants(value):
    """The value with one small change, in every way."""
    if isinstance(value, goals.Phrase):
        for field in fields(value):
            for other in variants(getattr(value, field.name)):
                yield replace(value, **{field.name: other})
    elif isinstance(value, tuple):
        for place, part in enumerate(value):
            for other in ((), *((each,) for each in variants(part))):
                yield (*value[:place], *other, *value[place + 1 :])
    else:
        yield value + 1 if isinstance(value, int) else "other" if value else 7


def test_any_change_to_a_goal_shows_in_its_formula():
    sums = goals.AtTheEnd(goals.Tricks((goals.AddingUpTo(3, 9), goals.LedBy(goals.Owners()))), 1)
    both = goals.ByCrewSize((goals.AllOf((sums, sums)), goals.AnyOf((sums,)), sums))
    for claim in {both, *(goal.claim for mission in MISSIONS for goal in mission.goals)}:
        text = of_claim(claim).text
        assert all(of_claim(other).text != text for other in variants(claim)), text
        tests = [test for tally in found_in(claim, goals.Tally) for test in tally.tests]
        assert len(of_claim(claim).key) > len(set(map(type, tests)))


# --- Missions ---


def test_every_mission_has_a_short_formula_for_all_that_it_asks():
    for mission in MISSIONS:
        shown = list(demands(Table.of(mission, 4)))
        assert [each.goal for each in shown if each.goal] == [goal.id for goal in mission.goals]
        assert {token for each in shown for token in each.tokens} == set(mission.tasks.tokens)
        for each in shown:
            assert each.formula.key
            assert len(each.formula.text.splitlines()) < 20


def test_a_token_shows_the_rules_that_bind_it_under_the_rulings():
    def rules(*arguments):
        texts = (each.formula.text for each in asked(*arguments))
        return [re.findall(r"^(\w+)\(", text, re.MULTILINE) for text in texts]

    of_tasks = ["done_in", "nobody_else_wins", "done_by_the_end"]
    assert rules(3) == [of_tasks, ["takes_its_place"]]
    assert rules(6) == [of_tasks, ["waits_for_fewer_arrows"]]
    assert rules(7) == [of_tasks, ["comes_last"]]
    assert rules(7, Rulings(same_trick_tasks="strict"))[1] == ["comes_last", "apart_if_strict"]


def test_a_formula_stays_text_and_only_its_logic_is_bold():
    html = keywords('if won_by("not-me") then a.let <b> 1')
    assert re.findall("<b>(.*?)</b>", html) == ["if", "then"]
    assert "&lt;b&gt;" in html
