"""The built site: its pages and links, and in Chromium at the width of a phone."""

import re
from functools import cache
from urllib.parse import unquote

import pytest

from crew.model.clauses import clauses

MISSION_SECTIONS = (
    "rules crews wins loses specification formulas checks winnable rulings neighbours"
)


@cache
def text_of(path):
    return path.read_text(encoding="utf-8")


@cache
def ids_in(path):
    return set(re.findall(r' id="([^"]+)"', text_of(path)))


def test_every_mission_and_every_clause_has_its_place(built):
    for number in range(1, 51):
        assert ids_in(built / f"missions/{number:02}.html") >= set(MISSION_SECTIONS.split())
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


@pytest.mark.slow
def test_no_page_scrolls_sideways_or_logs_an_error(built, site, visit):
    """Of the missions: the most tasks, the longest formula and the most goals."""
    pages = [*built.glob("*.html"), *built.glob("rules/*.html")]
    pages += [built / f"missions/{number}.html" for number in (17, 49, 50)]
    page, too_wide = visit(site), []
    for path in pages:
        page.goto(site + path.relative_to(built).as_posix())
        page.evaluate("document.querySelectorAll('details').forEach((each) => each.open = true)")
        if page.evaluate("document.documentElement.scrollWidth") > 375:
            too_wide.append(path.name)
    assert too_wide == []


def test_a_missions_game_steps_to_its_deciding_clause(site, visit):
    page = visit(site + "missions/22.html")
    game = page.locator("#loses .crew-game")
    assert game.locator(".crew-verdict:visible").count() == 0
    game.press("End")
    game.locator(".crew-verdict:visible a").click()
    page.wait_for_url("**/rules/*#token.arrow")
    assert clauses()["token.arrow"].sentence in page.locator(":target").text_content()


def test_the_index_filters_and_sorts(site, visit):
    page = visit(site + "missions.html")

    def column(selector):
        return page.locator(f".site-index tbody tr:visible {selector}").all_inner_texts()

    def missions():
        return list(map(int, column("th")))

    assert missions() == list(range(1, 51))
    page.select_option("[name=kind]", "Dead zone")
    assert missions() == [6, 14, 21, 25, 29, 39]
    page.get_by_role("button", name="Tasks").click()
    assert missions() == [29, 6, 14, 21, 25, 39]
    page.select_option("[name=kind]", "")
    page.fill("[name=words]", "Rocket")
    assert missions() == [13, 33, 41, 44]
    page.fill("[name=words]", "7")
    assert (missions(), page.locator("output").inner_text()) == ([7], "1 of 50 missions")
    page.fill("[name=words]", "")
    page.select_option("[name=players]", "5")
    for _ in range(2):
        page.get_by_role("button", name="Random").click()
    shares = [float(text.strip("%\n ")) for text in column("td:last-child")]
    assert shares == sorted(shares, reverse=True) != sorted(shares)


@pytest.mark.parametrize(
    ("words", "wanted"), [("collector", "missions/46.html"), ("reminder card", "rules/03-radio")]
)
def test_search_finds_generated_text(site, visit, words, wanted):
    page = visit(f"{site}search.html?q={words}")
    found = page.locator(f"#search-results a[href^='{wanted}']").first
    found.wait_for()
    assert found.is_visible()


def test_the_dark_mode_follows_the_device(site, visit):
    page = visit(site + "missions/01.html", color_scheme="dark")
    colour = "getComputedStyle(document.querySelector('.crew-game')).backgroundColor"
    dark = page.evaluate(colour)
    page.emulate_media(color_scheme="light")
    light = page.evaluate(colour)
    assert int(re.findall(r"\d+", dark)[0]) < 50 < 200 < int(re.findall(r"\d+", light)[0])
