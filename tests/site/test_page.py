"""`crew page`, and the stepper in a real browser."""

import base64
import json
import re

import pytest
from bs4 import BeautifulSoup
from click.testing import CliRunner

from crew import Game
from crew.cli import main

TITLE = "<script>alert(1)</script> & </title></style> {{ 7*7 }}"
MISSION = f"""
title = '{TITLE}'
players = [4]
# a private remark

[tasks]
count = 3
tokens = ["1", "2"]
"""
IMPOSSIBLE = """
players = [4]
[goals.idle]
count = "tricks"
winner = "commander"
exactly = 0
"""


def crew(*arguments, **options):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, **options)


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    folder = tmp_path_factory.mktemp("page")
    (folder / "mine.toml").write_text(MISSION)
    run = crew("page", folder / "mine.toml", "--deals", 3, "-o", folder / "mine.html")
    assert run.exit_code == 0
    return folder / "mine.html"


@pytest.fixture(scope="module")
def soup(shared):
    return BeautifulSoup(shared.read_text(encoding="utf-8"), "html.parser")


def test_a_title_stays_text(soup):
    assert soup.h1.text == soup.title.text == TITLE
    assert ["alert" in script.text for script in soup("script")] == [False]


def test_the_page_has_every_section_and_no_comment_of_the_file(soup):
    assert [heading.text for heading in soup("h2")] == [
        "The rules",
        "At the table",
        "How hard it is",
        "A game that wins",
        "A game that loses",
        "The specification",
        "The rules and rulings cited",
    ]
    assert "of 3 deals" in soup.text
    assert "private remark" not in soup.text


def test_the_page_needs_nothing_else(soup):
    assert soup.select("[src]") == []
    ids = [tag["id"] for tag in soup.select("[id]")]
    assert len(ids) == len(set(ids))
    for address in {tag["href"] for tag in soup.select("[href]")}:
        assert address.startswith("data:") or address.removeprefix("#") in ids


def test_each_download_replays_as_its_name_says(soup):
    links = soup.select("a[download$='-wins.json'], a[download$='-loses.json']")
    assert len(links) == 4
    for link in links:
        saved = json.loads(base64.b64decode(link["href"].split(",")[1]))
        verdict = Game.from_dict(saved).verdict
        assert verdict.result == ("won" if "-wins" in link["download"] else "lost")
        assert f"{saved['id']}.json" == link["download"]
        assert saved["expect"].items() >= {"result": verdict.result, "trick": verdict.trick}.items()


def test_the_loss_is_by_the_missions_own_rule(soup):
    assert [link.text for link in soup.select(".crew-decides .crew-clause")] == [
        "verdict.won",
        "token.number",
    ]


def test_an_impossible_mission_gets_a_page_that_says_why(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run = crew("page", "-", "--json", input=IMPOSSIBLE)
    assert run.exit_code == 1
    line = {"mission": "-", "players": 4, "variant": "standard", "verdict": "impossible"}
    assert json.loads(run.stdout) == line | {"page": "mission.html"}
    text = " ".join((tmp_path / "mission.html").read_text(encoding="utf-8").split())
    assert "No deal can be won by 4 players" in text
    assert "A game that wins" not in text


def test_nothing_is_overwritten_unasked_or_written_for_bad_input(tmp_path):
    (page := tmp_path / "page.html").write_text("mine")
    refused = crew("page", 1, "-o", page)
    assert (refused.exit_code, page.read_text()) == (2, "mine")
    assert "--force" in refused.stderr
    assert crew("page", 1, 51, "-o", tmp_path / "new.html").exit_code == 2
    assert list(tmp_path.iterdir()) == [page]


def test_a_game_steps_by_buttons_and_keys(shared, visit):
    game = visit(shared.as_uri()).locator(".crew-game").first
    scene = game.locator(".crew-scene-name:visible")
    last = game.locator(".crew-scene").count() - 1

    def cards(now):
        return game.locator(f".crew-hand [data-now={now}]").count()

    assert (scene.text_content(), cards("held")) == ("The set-up", 40)
    game.get_by_label("Step on").click()
    game.press("ArrowRight")
    assert (scene.text_content(), cards("gone"), cards("played")) == ("Trick 2", 4, 4)
    game.press("End")
    game.press("ArrowRight")
    assert scene.text_content() == f"Trick {last}"
    assert "verdict.won" in game.locator(".crew-verdict:visible").text_content()
    assert game.locator(".crew-duty[data-now=done]").count() == 3
    game.get_by_label("Step back").click()
    assert scene.text_content() == f"Trick {last - 1}"
    game.get_by_label("Trick 1", exact=True).click()
    game.press("ArrowLeft")
    assert (scene.text_content(), cards("held")) == ("The set-up", 40)


def test_a_downloaded_game_is_a_file_for_replay(shared, visit):
    page = visit(shared.as_uri())
    with page.expect_download() as saving:
        page.locator(".crew-game").last.get_by_text("Download").click()
    assert saving.value.suggested_filename == "mine-4-loses.json"
    assert re.search(r"Lost in trick \d+", crew("replay", saving.value.path()).stdout)
    assert crew("audit", saving.value.path()).exit_code == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 375


def test_the_arrows_need_no_click_and_step_the_game_on_screen(shared, visit):
    page = visit(shared.as_uri())
    page.locator(".crew-game").last.evaluate("game => game.scrollIntoView()")
    page.keyboard.press("ArrowRight")
    assert page.locator(".crew-scene-name:visible").all_text_contents() == ["The set-up", "Trick 1"]


def test_each_mission_of_a_page_has_its_own_choice_of_crew(tmp_path, visit):
    assert crew("page", 1, 2, "--deals", 0, "-o", tmp_path / "two.html").exit_code == 0
    page = visit((tmp_path / "two.html").as_uri())
    page.get_by_role("button", name="5", exact=True).first.click()
    assert page.locator(".crew-for:visible").all_inner_texts() == [
        "With 5 players",
        "With 4 players",
    ]
    assert [
        game.locator(".crew-seat").count() for game in page.locator(".crew-game:visible").all()
    ] == [5, 5, 4, 4]


def test_without_javascript_every_trick_shows(shared, visit):
    game = visit(shared.as_uri(), java_script_enabled=False).locator(".crew-game").first
    tricks = game.locator(".crew-scene").count() - 1
    assert game.locator(".crew-scene .crew-card:visible").count() == 4 * tricks > 0
    assert game.locator("button:visible").count() == 0
