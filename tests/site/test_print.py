"""What a real browser prints."""

import json
import re
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from click.testing import CliRunner

from crew.cli import main

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
PARAGRAPH = "The relay at <b>Ceres</b> has gone quiet & {{ 7*7 }}\nnobody knows why. ケレスの沈黙。"
TASKS = {"count": 4, "tokens": ["1", "omega"]}
DRAW = ["no-pink", "two-in-a-row", "open-bid", "secret-bid", "more-than-commander"]


def long_story(words):
    return "\n\n".join([" ".join([PARAGRAPH] * 4)] * (words // 60))


@pytest.fixture
def made(tmp_path):
    def make(source, *options):
        if isinstance(source, dict):
            (tmp_path / "source.json").write_text(json.dumps(source))
            source = tmp_path / "source.json"
        arguments = ["page", source, "--force", "-o", tmp_path / "page.html", *options]
        assert CliRunner().invoke(main, list(map(str, arguments))).exit_code == 0
        return tmp_path / "page.html"

    return make


def sheets(page, paper):
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper)))


def on_paper(visit, path):
    page = visit(path.as_uri(), color_scheme="dark")
    page.emulate_media(media="print")
    return page


def test_a_card_leads_with_its_goals_under_their_titles(made):
    mission = {"include": ["deep-sea/sum-under-8-12-16", "deep-sea/no-pink"]}
    soup = BeautifulSoup(made(mission, "--cards").read_text("utf-8"), "html.parser")
    first, second, draft = (rule.text.strip() for rule in soup.select(".crew-face li"))
    assert first.startswith("A light trick: ")
    assert second.endswith("must win none of the pink cards.")
    assert draft.startswith("From the commander clockwise")


def test_a_card_has_its_story_as_text_and_its_tokens_as_tokens(made):
    mission = {"title": "<i>A</i>", "story": long_story(120), "credit": "<me>", "tasks": TASKS}
    soup = BeautifulSoup(made(mission, "--cards").read_text("utf-8"), "html.parser")
    (card,) = soup.select(".crew-face")
    paragraph = " ".join([PARAGRAPH.replace("\n", " ")] * 4)
    assert [each.text for each in card.select(".crew-story p")] == [paragraph] * 2
    assert (card.select_one(".crew-title").text, card.bdi.text) == ("<i>A</i>", "<me>")
    laid = [[each["aria-label"] for each in duty("svg")] for duty in card.select(".crew-duty")]
    assert laid == [["a task", "token 1"], ["a task", "token omega"], ["a task"], ["a task"]]
    assert not soup.select(".crew-game")


def test_a_library_name_gives_a_plain_file_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run = CliRunner().invoke(main, ["page", "deep-sea/no-pink", "--cards", "--json"])
    assert json.loads(run.stdout) == {"mission": "deep-sea/no-pink", "page": "no-pink.html"}


def test_a_whole_page_prints_as_its_card_unless_the_rest_is_asked_for(made, visit):
    mission = {"include": "deep-sea/open-bid", "players": 4, "tasks": {"count": {3: 1, 4: 2, 5: 2}}}
    page = visit(made(mission, "--deals", 1).as_uri(), color_scheme="dark")
    assert not page.locator(".crew-face").is_visible()
    assert (sheets(page, "A4"), sheets(page, "Letter")) == (1, 1)
    page.check(".crew-whole")
    page.emulate_media(media="print")
    assert not page.locator(".crew-face").is_visible()
    assert page.locator(".crew-scene:visible").count() == page.locator(".crew-scene").count() > 2
    bar = page.locator(".crew-bar i").first
    assert bar.evaluate("bar => getComputedStyle(bar).printColorAdjust") == "exact"
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(255, 255, 255)"


def test_a_game_prints_the_hands_as_dealt_and_every_trick(made, visit):
    page = visit(made(EXAMPLES / "games" / "one-slip.toml").as_uri())
    page.locator(".crew-game").press("End")
    page.emulate_media(media="print")
    assert page.locator(".crew-scene .crew-card:visible").count() == 6 * 4
    hands = page.locator(".crew-hand > span")
    assert hands.evaluate_all("all => all.map(c => getComputedStyle(c).opacity)") == ["1"] * 40
    assert sheets(page, "Letter") == 1


@pytest.mark.parametrize(
    ("source", "counts"),
    [
        pytest.param({"missions": [22, "deep-sea/no-pink", 50]}, [2], id="campaign of 3"),
        pytest.param({"story": long_story(1000), "tasks": TASKS}, [1], id="long story"),
        *(
            pytest.param(source, counts, id=name, marks=pytest.mark.slow)
            for name, source, counts in [
                ("tokens", 48, [1]),
                ("five tasks", {"include": [f"deep-sea/{name}" for name in DRAW]}, [1]),
                ("story", {"story": long_story(400), "tasks": TASKS}, [1]),
                ("endless story", {"story": long_story(2400)}, [2, 3]),
                ("campaign of 50", {"missions": [*range(1, 51)]}, range(8, 13)),
            ]
        ),
    ],
)
def test_the_number_of_sheets(made, visit, source, counts):
    page = on_paper(visit, made(source, "--cards"))
    assert sheets(page, "A4") in counts
    assert sheets(page, "Letter") in counts


def test_a_campaigns_page_has_each_mission_and_a_row_for_its_attempts(made):
    campaign = {"title": "Trip", "missions": [1, 1], "every_mission": {"players": 4}}
    soup = BeautifulSoup(made(campaign, "--deals", 0).read_text("utf-8"), "html.parser")
    assert [each.text for each in soup("h1")] == ["Trip", "1. Mission 1", "2. Mission 1"]
    assert [each.text for each in soup.select(".crew-place")] == ["1", "2"]
    assert [row.th.text for row in soup.select(".crew-tries tbody tr")] == ["1", "2"]
    ids = [tag["id"] for tag in soup.select("[id]")]
    assert len(ids) == len(set(ids))
