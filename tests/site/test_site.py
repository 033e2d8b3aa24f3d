"""The built site: its pages and links, and in Chromium at the width of a phone."""

import json
import re
from functools import cache
from urllib.parse import unquote

import pytest
from rules_site import evidence, places

from crew.analysis.rate.stored import with_hidden_hands
from crew.model.clauses import clauses

pytestmark = pytest.mark.slow

MISSION_SECTIONS = "rules winnable wins loses specification formulas checks"


@cache
def text_of(path):
    return path.read_text(encoding="utf-8")


@cache
def ids_in(path):
    return set(re.findall(r' id="([^"]+)"', text_of(path)))


def test_every_mission_and_every_clause_has_its_place(built):
    for key in evidence.logbook() | evidence.library():
        assert ids_in(built / places.link("index", "mission", key)) >= set(MISSION_SECTIONS.split())
    shown = [name for page in built.glob("rules/*.html") for name in ids_in(page) & set(clauses())]
    assert sorted(shown) == sorted(clauses())


def test_every_link_leads_somewhere_and_nothing_comes_from_other_sites(built):
    for page in built.rglob("*.html"):
        text = text_of(page)
        assert not re.search(r'(src|<link[^>]* href)="(https?:)?//', text), page
        for address in set(re.findall(r'<[^<>]* (?:href|src)="(?!\w+:)([^"]*)"', text)):
            file, _, anchor = unquote(address).partition("#")
            target = (page.parent / file.split("?")[0]).resolve() if file else page
            assert target.exists(), (page, address)
            assert not anchor or anchor in ids_in(target), (page, address)


def test_no_page_scrolls_sideways_or_logs_an_error(built, site, visit):
    """Of the missions: the most tasks, the longest formula and the most goals."""
    pages = [*built.glob("*.html"), *built.glob("rules/*.html")]
    pages += [built / f"missions/{number}.html" for number in (17, 49, 50)]
    pages += [built / "library/deep-sea/open-bid.html", built / "checks/trick.follow.html"]
    page, too_wide = visit(site), []
    for path in pages:
        page.goto(site + path.relative_to(built).as_posix())
        page.evaluate("document.querySelectorAll('details').forEach((each) => each.open = true)")
        if page.evaluate("document.documentElement.scrollWidth") > 375:
            too_wide.append(path.name)
    assert too_wide == []


def test_a_missions_game_steps_to_its_deciding_clause(site, visit):
    page = visit(site + "missions/22.html")
    game = page.locator("#loses .crew-game:visible")
    assert game.locator(".crew-verdict:visible").count() == 0
    game.press("End")
    game.locator(".crew-verdict:visible a").click()
    page.wait_for_url("**/rules/*#token.arrow")
    assert clauses()["token.arrow"].sentence in page.locator(":target").text_content()


def test_a_missions_page_shows_the_crew_that_is_chosen_and_keeps_it(site, visit):
    page = visit(site + "missions/46.html")
    assert page.locator("#wins .crew-seat:visible").count() == 4
    page.get_by_role("button", name="what if the card left over is pink").click()
    assert "is pink" in page.locator("#questions .crew-box:visible").first.inner_text()
    assert page.url.endswith("?crew=3")
    assert set(page.locator(".crew-for:visible").all_inner_texts()) == {"With 3 players"}
    assert page.locator("#wins .crew-seat:visible").count() == 3
    won = with_hidden_hands()[46, 3].shares["hidden"].share
    assert f"{won:.1%}" in page.locator("#winnable tr:visible").first.inner_text()
    assert "The radio is worth" in page.locator("#winnable").inner_text()
    page.goto(site + "missions/11.html")
    assert page.locator("#loses .crew-seat:visible").count() == 3
    page.goto(site + "missions/11.html?crew=2")
    assert "Can JARVIS be the chosen player?" in page.locator("#questions").inner_text()


def missions_shown(page):
    return list(map(int, page.locator(".site-index tbody tr:visible th").all_inner_texts()))


def test_the_index_filters_and_sorts_and_keeps_that_in_its_address(site, visit):
    page = visit(site + "missions.html")
    assert missions_shown(page) == list(range(1, 51))
    page.select_option("[name=kind]", "Dead zone")
    assert missions_shown(page) == [6, 14, 21, 25, 29, 39]
    page.get_by_role("button", name="Tasks").click()
    assert missions_shown(page) == [29, 6, 14, 21, 25, 39]
    page.fill("[name=find]", "arrows")
    page.get_by_role("button", name="5", exact=True).click()
    for _ in range(2):
        page.get_by_role("button", name="Hidden").click()
    shares = {n: with_hidden_hands()[n, 5].shares["hidden"].share for n in (6, 14, 25, 39)}
    assert missions_shown(visit(page.url)) == sorted(shares, key=shares.get, reverse=True)


def test_the_index_finds_whole_words_and_numbers(site, visit):
    page = visit(site + "missions.html")
    for words, wanted in {
        "Rocket": [13, 33, 41, 44],
        "rock": [13, 33, 41, 44],
        "7": [7],
        "9s": [16, 17, 46],
        "nine": [16, 17, 46],
        "Ω": [7, 12, 28, 48],
        "silent radio": [11],
        "mission 1": [1],
        "1 task": [1],
        "10 tasks": [47, 49],
        "disruption 2": [18, 30],
        ">>>>": [22],
        "ock": [],
    }.items():
        page.fill("[name=find]", words)
        assert missions_shown(page) == wanted, words


def test_the_curve_and_the_ranking_have_readable_numbers_on_a_phone(site, visit):
    page = visit(site + "campaign.html?crew=5")
    rows = page.locator(".site-bars a:visible")
    stored = [with_hidden_hands()[n, 5].shares["hidden"].share for n in range(1, 51)]
    assert rows.locator("b").all_inner_texts() == [f"{share:.1%}" for share in stored]
    assert rows.first.bounding_box()["height"] >= 24
    page.goto(site + "harder-than.html")
    assert "mission 23 or 40 in which the crew has moved a token" in page.inner_text("article")
    assert len(set(page.locator("#table .site-number:visible").all_inner_texts())) == 50


def test_a_clause_leads_to_its_terms_its_proofs_and_its_vectors(site, visit):
    page = visit(site + "rules/03-radio.html")
    clause = page.locator("[id='radio.reminder']")
    assert (
        clause.get_by_role("link", name="reminder card")
        .get_attribute("href")
        .endswith("glossary.html#term-reminder-card")
    )
    for picture in "reminder card", "red radio token":
        assert clause.get_by_role("img", name=picture).first.is_visible()
    clause.get_by_role("link", name="proofs").click()
    assert "Proved" in page.locator(":target .site-theorem").first.inner_text()
    with page.expect_download() as saving:
        page.locator("#vectors").get_by_text("radio.reminder-held").click()
    saved = json.loads(saving.value.path().read_text())
    assert (saved["id"], saved["expect"]["result"]) == ("radio.reminder-held", "open")


def test_a_page_of_rules_prints_without_its_controls(site, visit):
    page = visit(site + "rules/03-radio.html", color_scheme="dark")
    page.emulate_media(media="print")
    assert page.locator("article :is(button, summary):visible").count() == 0
    assert page.locator(".crew-scene:visible").count() > 20
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="A4"))) <= 7


def test_the_dark_mode_follows_the_device(site, visit):
    page = visit(site + "missions/01.html", color_scheme="dark")
    colour = "getComputedStyle(document.querySelector('.crew-game')).backgroundColor"
    dark = page.evaluate(colour)
    page.emulate_media(color_scheme="light")
    light = page.evaluate(colour)
    assert int(re.findall(r"\d+", dark)[0]) < 50 < 200 < int(re.findall(r"\d+", light)[0])
