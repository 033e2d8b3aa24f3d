"""The search, in Chromium at the width of a phone."""

import tomllib
from pathlib import Path

import pytest
from rules_site import places, search

from crew.model.clauses import clauses
from crew.model.rulings import READINGS

pytestmark = pytest.mark.slow

QUESTIONS = Path(__file__).with_name("questions")


def address(label):
    kind, _, name = label.replace(":", "").partition(" ")
    if not name:
        kind, name = "ruling" if label in READINGS else "clause", label
    return places.link("search", kind, name)


def found(page, question):
    page.fill("article [name=q]", question)
    return page.locator(".site-answers a").evaluate_all(
        "all => all.map(a => a.getAttribute('href'))"
    )


def misses(page, questions):
    tops = {question: found(page, question)[:3] for question in questions}
    return {q: top for q, top in tops.items() if not {*top} & {*map(address, questions[q])}}


@pytest.mark.parametrize("name", ["first", "held-out"])
def test_nine_questions_in_ten_have_their_answer_among_the_first_three(site, visit, name):
    questions = tomllib.loads((QUESTIONS / f"{name}.toml").read_text(encoding="utf-8"))
    missed = misses(visit(site + "search.html"), questions)
    assert len(missed) <= len(questions) / 10, missed


def test_these_come_first(site, visit):
    wanted = {
        "middle card": "radio.mark",
        "talk": "view.hands",
        "17": "mission 17",
        "\uff11\uff17": "mission 17",
        "無線": "term: radio token",
        "司令官は誰ですか": "term: commander",
        "[radio.dead-zone]": "radio.dead-zone",
        "seat 2 cannot play B4: pink was led and they hold P3. [trick.follow]": "trick.follow",
        "leftover-pink": "leftover-pink",
        "deep-sea/no-pink": "mission deep-sea/no-pink",
        "disruptoin": "term: disruption",
        "misson 7 setup": "mission 7",
    }
    page = visit(site + "search.html")
    assert address("mission 13") not in found(page, "what happens in trick 13")[:1]
    assert {q: found(page, q)[:1] for q in wanted} == {q: [address(a)] for q, a in wanted.items()}


def test_every_id_finds_its_own_entry_and_every_result_opens_at_its_anchor(built, site, visit):
    page = visit(site + "search.html")
    for name in *clauses(), *READINGS:
        assert found(page, name)[0] == address(name)
    texts = {}
    for entry in page.evaluate("ANSWERS.entries"):
        file, _, anchor = entry["address"].partition("#")
        text = texts.setdefault(file, texts.get(file) or (built / file).read_text(encoding="utf-8"))
        assert not anchor or f'id="{anchor}"' in text, entry["address"]


def test_from_the_front_page_to_the_sentence_without_a_server(built, visit):
    page = visit((built / "index.html").as_uri())
    page.fill("article [name=q]", "Can I show my middle card?")
    page.keyboard.press("Enter")
    first = page.locator(".site-answers a").first
    assert clauses()["radio.mark"].sentence in first.inner_text()
    first.click()
    page.wait_for_url("**/03-radio.html#radio.mark")
    page.wait_for_function(
        "Math.abs(document.querySelector(':target').getBoundingClientRect().top) < 200"
    )
    page.go_back()
    assert page.input_value("article [name=q]") == "Can I show my middle card?"


def test_a_developers_words_put_the_manual_first(site, visit):
    page = visit(site + "search.html?q=write an adapter")
    page.wait_for_selector(".site-manual:visible + .site-answers", state="attached")
    assert page.locator(".site-results a").first.get_attribute("href").startswith("implementers")
    found(page, "can I lead a rocket")
    page.wait_for_selector(".site-answers + .site-manual", state="attached")


def test_any_text_is_only_a_question(site, visit):
    page = visit(site + "search.html")
    for question in "<img src=x onerror=alert(1)>", "* ^ ~ : + -", "__proto__ constructor":
        found(page, question)
        assert page.locator("article img").count() == 0
    assert found(page, "zzzzqq") == []
    page.get_by_text("Nothing fits").wait_for()


def test_every_everyday_phrase_is_for_something_that_exists():
    keys = {
        f"mission {e.names[0]}" if e.kind == "Mission" else e.names[0] for e in search.answers()
    }
    assert set(clauses()) <= set(search.wording("asked")) <= keys
