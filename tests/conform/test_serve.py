"""`crew serve`."""

import json
import subprocess
import sys

from click.testing import CliRunner

from crew import Game
from crew.cli import main
from tests.conform.engines import served

GAME = Game.deal(9, seed=1).to_dict()


def test_a_bad_line_gets_an_error_and_the_server_carries_on():
    requests = [
        {"id": 1},
        {"id": 2, "op": "judg"},
        {"id": 3, "op": "judge"},
        {"id": 4, "op": "judge", "game": GAME | {"mission": 51}},
        {"id": 5, "op": "view", "game": GAME, "seat": 4},
    ]
    junk = [b"\xff\xfe{", b"[]", b"{", b"[" * 5000, b"x" * 2**21]
    lines = [*(json.dumps(r).encode() for r in requests), b"", *junk]
    lines.append(json.dumps({"id": "last", "op": "judge", "game": GAME}).encode())
    result = CliRunner().invoke(main, ["serve"], input=b"\n".join(lines))
    *errors, last = map(json.loads, result.stdout.splitlines())
    assert [reply["id"] for reply in errors] == [1, 2, 3, 4, 5, *[None] * len(junk)]
    assert all(set(reply) == {"id", "error"} for reply in errors)
    assert 'Did you mean "judge"?' in errors[1]["error"]
    assert (last["id"], last["result"], result.exit_code) == ("last", "open", 0)


def test_it_solves_and_names_the_winners():
    solved = served({"op": "solve", "game": GAME})
    judged = served({"op": "judge", "game": GAME | {"moves": solved["moves"]}})
    assert (solved["verdict"], judged["result"]) == ("winnable", "won")
    assert judged["winners"] == [
        t.winner for t in Game.from_dict(GAME).play(*solved["moves"]).tricks
    ]


def test_a_view_holds_no_other_seat_s_cards():
    text = json.dumps(served({"op": "view", "game": GAME, "seat": 1})["view"])
    assert [card for hand in GAME["hands"] for card in hand if card in text] == GAME["hands"][1]


def test_it_judges_the_outside_cases(cases):
    for case in cases("games")[::20]:
        assert served({"op": "judge", "game": case})["result"] == case["expect"]["result"]


def test_it_passes_conform_with_every_feature(tmp_path):
    crew = [sys.executable, "-m", "crew"]
    missions = [word for number in ("12", "24", "46") for word in ("--mission", number)]
    options = ["--json", "--games", "30", "--timeout", "60", *missions]
    command = [*crew, "conform", *options, "--", *crew, "serve"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, check=True)
    summary = json.loads(done.stdout)
    assert summary["passed"]
    assert "features: custom, format-2 and library" in summary["skipped"], "as it names missions"
    assert list(tmp_path.iterdir()) == []
