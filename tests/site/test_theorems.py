"""A theorem's box says in the game's words just what was proved."""

import re
from dataclasses import replace
from itertools import product
from random import Random

import pytest
from rules_site import proof_pages
from rules_site.evidence import Evidence
from rules_site.scope import blocks, scope
from rules_site.site import Site

import proofs
from crew.files import logbook_mission
from crew.model.mission import Mission, RadioRules, TaskRules
from crew.model.rulings import READINGS, Rulings
from proofs import tables
from proofs.tables import CREWS, FOUR, PEOPLE, playing, under_each, with_tasks

NAMED_CREWS = {
    "every crew without JARVIS": PEOPLE,
    "every crew with JARVIS": tables.WITH_JARVIS,
    "every crew": CREWS,
    "2 players with JARVIS": [tables.JARVIS],
    "the challenge for 3": [tables.CHALLENGE],
    "the challenge with JARVIS": [tables.JARVIS_CHALLENGE],
}
DRAFTS = dict(enumerate(with_tasks(10)[::-1], 1))


def numbers(words):
    runs = re.findall(r"(\d+)(?: to (\d+))?", words)
    return [n for first, last in runs for n in range(int(first), int(last or first) + 1)]


def claimed(sentence):
    """The tables that a reader would take to be proved, if the missions are plain ones."""
    found, crews = set(), []
    for part in sentence.split("; and "):
        part, _, under = part.partition(", under ")
        who, *where = re.split(r",(?: or)? (?=in mission|with )", part)
        crews = crews if who == "for the same crews" else []
        for words, named in NAMED_CREWS.items():
            crews, who = [*crews, *named] if words in who else crews, who.replace(words, "")
        crews += [PEOPLE[players - 3] for players in numbers(who)]
        missions = [n if each[0] == "i" else DRAFTS[n] for each in where for n in numbers(each)]
        at = playing(*missions or [Mission()], crews=crews)
        if both := re.fullmatch(r"both readings of `(.+)`", under):
            at = under_each(both[1], at)
        else:
            chosen = {name: value for value, name in re.findall(r"“(.+?)” of `(.+?)`", under)}
            at = [replace(table, rulings=Rulings().updated(chosen)) for table in at]
        found.update(at)
    return found


def test_the_words_claim_any_tables_and_no_others():
    chance = Random(0)
    for _ in range(300):
        missions = chance.sample([*DRAFTS.values(), 3, 4, 5, 17], chance.randint(1, 6))
        every = playing(*missions, crews=chance.sample(CREWS, chance.randint(1, 6)))
        for ruling in chance.sample(list(READINGS), chance.randint(0, 2)):
            every = under_each(ruling, every)
        some = chance.sample(every, max(1, len(every) - chance.choice([0, 1, 3, len(every) // 2])))
        assert claimed(scope(some)) == set(some), scope(some)


def test_the_scope_of_each_theorem_is_its_tables():
    for theorem in proofs.theorems():
        found = blocks(theorem.tables)
        assert set().union(*(block.tables for block in found)) == set(theorem.tables), theorem.name
        missions = {table.mission for table in theorem.tables}
        assert all(each == logbook_mission(each.number) for each in missions if each.number)
        if missions == {Mission()} or all(m.number or m in DRAFTS.values() for m in missions):
            assert claimed(scope(theorem.tables)) == set(theorem.tables), theorem.name


def test_crews_missions_and_rulings_are_grouped():
    at = under_each("same-trick-tasks", playing(*with_tasks()))
    assert scope(at) == (
        "for every crew, with 1 to 10 drafted tasks, under both readings of `same-trick-tasks`"
    )
    assert scope([*playing(DRAFTS[3]), *playing(*with_tasks(), crews=[FOUR])]) == (
        "for every crew, with 3 drafted tasks; and for 4 players, with 1 to 10 drafted tasks"
    )


def test_what_else_a_mission_has_is_said():
    radios = RadioRules(), RadioRules(dead_zone=True)
    rules = (
        TaskRules(count=2),
        TaskRules(count=2, hand_over=True),
        TaskRules(count=2, tokens=("1",)),
    )
    missions = [Mission(radio=radio, tasks=tasks) for radio, tasks in product(radios, rules)]
    assert len({scope(playing(mission)) for mission in missions}) == len(missions)


@pytest.mark.parametrize(
    "table",
    [
        replace(FOUR, deck=FOUR.deck[4:]),
        replace(FOUR, mission=Mission(exchange_after=1)),
        replace(FOUR, mission=Mission(radio=RadioRules(from_trick=2))),
        replace(FOUR, mission=Mission(tasks=TaskRules(count=1, per_player=True))),
    ],
)
def test_what_has_no_words_is_not_passed_over(table):
    with pytest.raises(ValueError, match="has no words"):
        scope([table])


def test_a_box_says_what_it_is_and_covers_before_it_is_opened():
    line = {"status": "proved", "obligations": 8, "reads": [], "topic": "The verdict"}
    line |= {"theorem": "a_verdict_is_final", "rules": ["verdict.final"]}
    site = Site(Evidence({}, {}, [line | {"refuted_by": ["verdict.final-dropped"]}], None, ()))
    (section,) = proof_pages._theorems(site, lambda *a: site.templates.fill("{}/{}".format, *a))
    closed, _, opened = section.text.partition("<details>")
    assert closed.striptags().startswith("Theorem about the game: a verdict is final An attempt")
    assert "Proved for every crew without JARVIS, in missions 3 and 16." in closed.striptags()
    assert 'href="clause/verdict.final"' in closed
    assert 'href="theorem/the_first_verdict_is_the_one_that_playing_on_gives"' in closed
    assert "_" not in closed.striptags()
    assert "This rule is removed, so that it may be broken: “The first verdict" in opened
