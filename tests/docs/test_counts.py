"""Pages get their counts from the project, and those typed in the README are held to the same."""

import io
import re
import sys

import pytest
from rules_site.counts import counts, substitutions
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace

from tests.agreement.hunt import FAULTS, IN_PLAY
from tests.docs.test_examples import PAGES, ROOT

COUNTED_IN_THE_README = ("all {missions} missions", "the sequel's {sequel_tasks} tasks")
A_COUNT = (
    r"(?i)\b(?:\d[\d,]*|three|four|five|six|seven|eight|nine|ten|eleven|twelve) (?:[\w-]+ )?"
    r"(?:missions|tasks|add-ons|campaigns|clauses|rulings|points|crews|theorems|faults|vectors)\b"
)
WINS = r"(\d+)% of the deals with (\d+) tasks and (\d+)% with (\d+)"


def words_of(name):
    """A page's text on one line, without its examples."""
    text = (ROOT / name).read_text(encoding="utf-8")
    return " ".join(re.sub(r"(?ms)^```(console|pycon)\n.*?^```$", "", text).split())


def test_each_count_in_the_readme_is_the_computed_one():
    rest = re.sub(WINS, "", words_of("README.md"))
    for phrase in (each.format(**counts()) for each in COUNTED_IN_THE_README):
        assert phrase in rest
        rest = rest.replace(phrase, "")
    assert re.findall(A_COUNT, rest) == []
    assert "{{" not in rest


def test_the_readme_repeats_the_measured_shares_of_wins():
    rows = re.findall(r"`autoplay`, (\d+) tasks \| ([\d.]+) % won", words_of("docs/performance.md"))
    measured = {tasks: f"{float(share):.0f}" for tasks, share in rows}
    first, few, second, many = re.search(WINS, words_of("README.md")).groups()
    assert (first, second) == (measured[few], measured[many])


def test_every_name_on_a_page_is_a_count():
    named = {name for page in PAGES for name in re.findall(r"{{ *(.*?) *}}", words_of(page))}
    assert named
    assert named <= set(substitutions())


def test_the_faults_are_counted_as_the_comparison_divides_them():
    assert (counts()["faults"], counts()["faults_in_play"]) == (len(FAULTS), len(IN_PLAY))


@pytest.mark.filterwarnings("ignore:.*MystReferenceResolver")
def test_an_unchanged_page_shows_a_count_that_has_changed(tmp_path, monkeypatch):
    (tmp_path / "index.md").write_text("# Home\n\nThere are {{ number_of_clauses }} clauses.\n")
    monkeypatch.setattr("sys.path", [*sys.path])

    def built():
        out, quiet = tmp_path / "out", io.StringIO()
        plain = {"extensions": ["myst_parser"]}
        with docutils_namespace():
            Sphinx(tmp_path, ROOT / "docs", out, out / "trees", "text", plain, quiet, quiet).build()
        return (out / "index.txt").read_text(encoding="utf-8")

    assert f"There are {counts()['clauses']} clauses." in built()
    monkeypatch.setattr("rules_site.counts.clauses", lambda: range(1234))
    assert "There are 1,234 clauses." in built()
