"""Each clause, and each part of one, names its source, and the site says so."""

from pathlib import Path
from typing import get_args

import pytest
from jinja2 import FileSystemLoader
from markupsafe import Markup
from rules_site.lessons import lesson

from crew.files.rulings import described_rulings
from crew.model.clauses import Part, Source, clauses
from crew.pages.html import Templates

TEMPLATES = Path(__file__).parents[2] / "docs" / "_ext" / "rules_site" / "templates"
PAGES_OF_RULES = range(2, 22)
RULINGS = described_rulings()


@pytest.fixture(scope="module")
def note():
    """The HTML under a clause's sentence."""
    unused = dict.fromkeys(["highlighted", "record_of", "rule_formula"], str)
    templates = Templates(FileSystemLoader(TEMPLATES), **unused, lesson=lesson)

    def under(name):
        rulings = [ruling for ruling in described_rulings().values() if name in ruling.clauses]
        html = templates.fill("{}/{}".format, "rules.sentence", clauses()[name], rulings)
        return Markup(html[html.index('<p class="crew-note">') :])

    return under


def test_sources_are_known_and_pages_are_in_the_rulebook():
    for clause in clauses().values():
        assert clause.source in get_args(Source), clause.id
        assert clause.page in PAGES_OF_RULES, clause.id
        for part in clause.parts:
            assert part.source in (*get_args(Source), "ruling"), part
            assert part.page in (PAGES_OF_RULES if part.source == "rulebook" else [None]), part
            assert part.ruling in (RULINGS if part.source == "ruling" else [None]), part


def test_parts_are_pieces_of_the_sentence_in_order_with_another_source():
    for clause in clauses().values():
        rest = clause.sentence
        for part in clause.parts:
            assert clause.sentence.count(part.fragment) == 1, part
            assert part.fragment in rest, part
            rest = rest.partition(part.fragment)[2]
            assert part.source != clause.source or part.page not in (None, clause.page), part


def test_what_the_rulebook_does_not_say_is_not_credited_to_it():
    assert clauses()["task.leftover"].source == "bga"
    assert clauses()["jarvis.voice"].parts == (
        Part("gives no answers", "ours"),
        Part("cannot be picked as the silent member", "bga"),
    )
    assert clauses()["jarvis.face-up"].parts == (
        Part("or passed", "bga"),
        Part("only they count for following suit", "bga"),
        Part("a card passed to JARVIS takes the place of the one that it gave", "bga"),
    )


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("trick.trump", "Source: the rulebook, page 4."),
        ("task.leftover", "Source: Board Game Arena."),
        ("view.bid", "Source: the sequel, Mission Deep Sea."),
        ("radio.timing", "Source: the rulebook, page 5. Depends on the ruling radio-timing."),
        (
            "task.draw",
            "Source: the rulebook, page 8."
            " For “its tokens are laid on them in drawing order”: the rulebook, page 15.",
        ),
        (
            "jarvis.voice",
            "Source: the rulebook, page 19. For “gives no answers”: our own choice."
            " For “cannot be picked as the silent member”: Board Game Arena.",
        ),
        (
            "role.pick",
            "Source: the logbook. For “only where that is allowed”: the ruling self-pick.",
        ),
    ],
)
def test_the_line_under_a_clause(note, name, line):
    assert note(name).striptags() == line


def test_only_the_rulebook_is_cited_by_page_and_a_ruling_is_linked_once(note):
    for name, clause in clauses().items():
        cited = [each for each in (clause, *clause.parts) if each.source == "rulebook"]
        assert note(name).count("page ") == len(cited), name
        for ruling in filter(None, (part.ruling for part in clause.parts)):
            assert note(name).count(f'href="ruling/{ruling}"') == 1, name
