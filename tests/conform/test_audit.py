"""`crew audit`."""

import json
from pathlib import Path
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from crew import Game, files, solve
from crew.api.game import record_of
from crew.cli import main
from crew.conform import audit as auditing
from crew.conform import vectors
from tests.scripted import scripted

WON = scripted("P9 P1 P2 P3", "B9 B1 B2 B3", tasks=["B1 0"]).to_dict()
LOST = scripted("P9 P1 P2 P3", tasks=["P1 1"]).to_dict()
OPEN = WON | {"moves": WON["moves"][:4]}
RENEGE = scripted("P9 P1 P2 P3", tasks=["B1 0"], holding={1: "Y1"}).to_dict()
RENEGE["moves"][1:] = ["Y1"]
TRICKS = {"hands": WON["hands"], "moves": WON["moves"]}
DRAFTING = (drawn := Game.deal(4, seed=1)).play(drawn.legal_moves[0]).to_dict()
UNWINNABLE = Game.deal({"tasks": {"count": 6, "assign": "random"}}, 5, seed=2).to_dict()


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def audit(games, *options):
    lines = "".join(f"{game if isinstance(game, str) else json.dumps(game)}\n" for game in games)
    return CliRunner().invoke(main, ["audit", "-", *options], input=lines, catch_exceptions=False)


def lines_of(games, *options):
    result = audit(games, "--json", *options)
    *lines, summary = map(json.loads, result.stdout.splitlines())
    assert result.exit_code == (1 if lines else 0)
    return lines, summary


@pytest.mark.parametrize("name", ["bot-logs", "full-games", "peer-deals"])
def test_the_outside_logs_all_agree(cases, name):
    lines, summary = lines_of(cases(name))
    assert (lines, summary["games"], summary["skipped"]) == ([], len(cases(name)), [])


def test_the_outside_games_need_the_ruling_on_jarvis(cases):
    lines, summary = lines_of(cases("full-games"), "--ruling", "jarvis-exchange=after-uncovering")
    assert [line["ruling"] for line in lines] == ["jarvis-exchange=before-uncovering"] * 6
    assert summary["groups"][0]["rule"] == "jarvis.exchange"


def test_a_vector_agrees_with_its_own_expect():
    some = vectors.broadest_first(vectors.suite())[:300]
    lines, summary = lines_of([vector["game"] | {"expect": vector["expect"]} for vector in some])
    assert (lines, summary["games"], summary["unreadable"]) == ([], 300, 0)


@pytest.mark.parametrize(
    ("game", "expect"),
    [
        (WON, "won"),
        (WON, {"Result": "WON", "trick": 2, "by_trick": 2, "winners": [0, 0]}),
        (LOST, {"result": "lost", "by_trick": 9, "rule": "task.owner", "reason": "anything"}),
        (LOST | {"moves": ["P9", "P1"]}, {"result": "lost"}),
        (RENEGE, {"result": "illegal", "move": 1, "rule": "trick.follow"}),
        (WON | {"moves": [*WON["moves"], "R4"]}, {"result": "illegal"}),
        (OPEN, {"result": "open", "turn": 0}),
        (OPEN, {"verdict": "winnable"}),
        (TRICKS, {"result": "open", "winners": [0, 0]}),
        (TRICKS, {"result": "won", "trick": 1}),
        (UNWINNABLE, "unwinnable"),
        (OPEN, {"verdict": "winnable", "moves": WON["moves"][4:]}),
    ],
)
def test_what_agrees(game, expect):
    assert lines_of([game | {"expect": expect}])[0] == []


@pytest.mark.parametrize(
    ("game", "expect", "rule", "words"),
    [
        (LOST, "won", "task.owner", "says won, and the attempt is lost"),
        (LOST, "open", "task.owner", "says open"),
        (WON, "lost", "task.owner", "says lost, and the attempt is won"),
        (WON, {"result": "won", "trick": 3}, "verdict.won", '"by_trick"'),
        (WON, {"by_trick": 1}, "verdict.won", "not by trick 1"),
        (WON, {"winners": [0, 3]}, "trick.highest", "Seat 0 wins trick 2"),
        (LOST, {"rule": "token.arrow"}, "task.owner", "cites token.arrow"),
        (LOST, {"goal": "balance"}, "task.owner", "another goal"),
        (OPEN, "lost", "verdict.won", "can still be won, by: "),
        (OPEN, "won", "task.owner", "can still be lost, by: "),
        (OPEN, "illegal", "trick.follow", 'refuses the legal move "P3"'),
        (OPEN, {"legal": ["R4"]}, "trick.held", "does not allow"),
        (OPEN | {"moves": ["P9"]}, {"turn": 2}, "trick.turn", "has seat 2 play"),
        (DRAFTING, {"turn": Game.from_dict(DRAFTING).commander}, "task.draft", "whose turn it is"),
        (OPEN, {"trick": 1}, "verdict.won", "there is none yet"),
        (WON, {"winners": [0]}, "trick.turn", "1 winner for 2 tricks"),
        (TRICKS, {"result": "illegal"}, "trick.follow", "refuses the legal move"),
        (TRICKS, {"result": "open", "legal": []}, "setup.order", "does not allow"),
        (RENEGE, "lost", "trick.follow", "accepts an illegal move"),
        (RENEGE, None, "trick.follow", "accepts an illegal move"),
        (RENEGE, {"result": "illegal", "move": 0}, "trick.lead", "refuses"),
        (OPEN, {"verdict": "winnable", "moves": ["Y1", "Y1"]}, "trick.held", "line does not win"),
        (UNWINNABLE, "winnable", None, "the game is unwinnable"),
    ],
)
def test_what_disagrees(game, expect, rule, words):
    [line], summary = lines_of([game | {"id": 7, "expect": expect}])
    assert (line["id"], line["rule"], line["expected"]) == (7, rule, expect)
    assert words in line["message"]
    assert [(group["rule"], group["count"]) for group in summary["groups"]] == [(rule, 1)]


def test_a_missed_win_is_shown():
    claim = OPEN | {"expect": {"verdict": "unwinnable"}}
    [line], _ = lines_of([claim])
    win = Game.from_dict(line["win"])
    assert (line["kind"], line["got"]) == ("missed-win", {"verdict": "winnable"})
    assert (win.verdict.result, list(win.moves[:4])) == ("won", OPEN["moves"])
    assert "<- decided here\n  This line wins." in audit([claim]).output


def test_a_claim_may_allow_for_the_distress_signal():
    claims = [UNWINNABLE | {"expect": "winnable"}]
    assert (audit(claims).exit_code, audit(claims, "--distress").exit_code) == (1, 0)


def test_a_line_that_wins_needs_no_solver():
    claim = {"verdict": "winnable", "moves": WON["moves"][5:]}
    game = WON | {"moves": WON["moves"][:5], "expect": claim}
    lines, summary = lines_of([game], "--time-limit", "1e-9")
    assert (lines, summary["undecided"], summary["skipped"]) == ([], 0, [])


def test_a_line_that_stops_short_shows_no_win():
    claim = {"verdict": "winnable", "moves": WON["moves"][4:5]}
    games = [WON | {"moves": WON["moves"][:4], "expect": claim}, WON | {"expect": "won"}]
    assert lines_of(games, "--time-limit", "1e-9")[1]["undecided"] == 1


def test_a_line_may_send_the_distress_signal_only_if_that_is_allowed():
    line = solve(UNWINNABLE, distress=True).game.moves
    claims = [UNWINNABLE | {"expect": {"verdict": "winnable", "moves": line}}]
    assert [line["kind"] for line in lines_of(claims)[0]] == ["false-win"]
    assert lines_of(claims, "--distress", "--time-limit", "1e-9")[1]["undecided"] == 0


def test_an_unknown_is_neither_right_nor_wrong():
    hard = Game.deal(50, 4, seed=1).to_dict()
    games = [hard | {"expect": "unwinnable"}, hard | {"expect": "unknown"}]
    lines, summary = lines_of([*games, WON | {"expect": "won"}], "--time-limit", "1e-9")
    assert (lines, summary["undecided"], len(summary["skipped"])) == ([], 1, 2)
    assert audit(games, "--time-limit", "1e-9").exit_code == 2


def test_a_group_shows_its_shortest_game_and_the_ruling_that_explains_it():
    short = scripted("P9 P1 P2 P3", tasks=["P1 0 1", "P2 0"]).to_dict()
    long = scripted("B9 B1 B2 B3", "P9 P1 P2 P3", tasks=["P1 0 1", "P2 0"]).to_dict()
    games = [game | {"expect": "lost"} for game in (long, short, long)]
    output = audit(games, "--output", "found").output
    assert "FAIL token.same-trick (3 games)" in output
    assert "Shortest: standard input:2" in output
    assert "same-trick-tasks=strict would explain all of these" in output
    assert audit(games, "--ruling", "same-trick-tasks=strict").exit_code == 0
    [saved] = Path("found").iterdir()
    assert CliRunner().invoke(main, ["audit", str(saved)]).exit_code == 0


def test_a_loss_is_reached_only_by_a_game_that_it_loses():
    unreached = lines_of([WON | {"expect": "won"}])[1]["unreached"]
    assert {"task.owner", "trick.trump", "radio.mark"} <= set(unreached)
    assert {"trick.highest", "trick.follow", "verdict.won"}.isdisjoint(unreached)
    assert "task.owner" not in lines_of([LOST | {"expect": "lost"}])[1]["unreached"]


def test_a_move_that_a_log_rightly_refuses_reaches_its_clause():
    game = vectors.example("jarvis.voice", "broken")["game"] | {"expect": "illegal"}
    assert "jarvis.voice" not in lines_of([game])[1]["unreached"]


def test_a_signal_after_the_verdict_may_stand_where_the_exchange_was_due():
    tasks = ["P1 1 omega", "B1 0", "B2 0", "B3 0"]
    game = scripted("P9 P1 P2 P3", mission=12, tasks=tasks)
    signal = next(move for move in Game(game.to_dict()["hands"]).legal_moves if " radio Y" in move)
    assert lines_of([game.to_dict() | {"moves": [*game.moves, signal], "expect": "lost"}])[0] == []


def test_the_set_up_may_be_logged_in_another_order():
    game = Game.deal(11, 4, seed=1)
    while not game.legal_cards:
        game = game.play(game.legal_moves[-1])
    pick, *takes = game.moves
    logged = files.record_data(record_of(game)) | {"expect": "open"}
    assert audit([logged | {"moves": [*takes, pick, game.legal_cards[0]]}]).exit_code == 0
    [line], _ = lines_of([logged | {"moves": [*takes, pick, "1 radio R4 only"]}])
    assert (line["rule"], line["got"]["move"]) == ("radio.no-rocket", 5)


@pytest.mark.parametrize(
    ("entry", "status", "words"),
    [
        ("task.owner", 0, "KNOWN task.owner"),
        ("trick.highest", 1, "FAIL task.owner"),
        ("task.owner\ntrick.follow", 1, "trick.follow is listed as a known failure, but now"),
        ("task.owner\nradio.mark\nmissed-win", 0, "passed"),
    ],
)
def test_known_failures(entry, status, words):
    Path("known.txt").write_text(entry)
    result = audit([LOST | {"expect": "won"}], "--known-failures", "known.txt")
    assert (result.exit_code, words in result.output) == (status, True)


def test_junit_has_the_report_as_a_failure_s_body():
    games = [LOST | {"expect": "won", "id": "\x1b<&\uffff"}, Game.deal(9, seed=1).to_dict(), "{"]
    result = audit(games, "--junit", "out.xml")
    suite = ElementTree.parse("out.xml").find("testsuite")
    assert (result.exit_code, suite.get("failures"), suite.get("errors")) == (2, "1", "1")
    body = suite.find("testcase/failure").text
    assert all(words in body for words in ("FAIL task.owner", "Log says:", "Trick  1"))
    assert (suite[0].get("name"), "\x1b" in result.output) == ("mission 9", False)


@pytest.mark.parametrize(
    ("expect", "words"),
    [
        ({"reslt": "won"}, 'standard input:1: unknown key "reslt" in expect. Did you mean'),
        ("victory", 'unknown result "victory"'),
        ({"winners": [4]}, "winners in expect"),
        (True, "expected a table"),
    ],
)
def test_a_bad_expect_is_reported_and_the_rest_still_run(expect, words):
    result = audit([WON | {"expect": expect}, LOST | {"expect": "won"}])
    assert (result.exit_code, words in result.stderr, "FAIL" in result.stdout) == (2, True, True)


def test_a_log_that_expects_nothing_has_not_passed():
    result = audit([WON])
    assert (result.exit_code, "nothing was tested" in result.stderr) == (2, True)


def test_a_game_that_is_undecided_twice_over_counts_once_against_the_log():
    claim = {"verdict": "winnable", "moves": WON["moves"][1:2]}
    undecided = WON | {"moves": WON["moves"][:1], "expect": claim}
    result = audit([undecided], "--time-limit", "1e-9")
    assert (result.exit_code, "nothing was tested" in result.stderr) == (2, True)
    assert audit([undecided, WON | {"expect": "won"}], "--time-limit", "1e-9").exit_code == 0


def test_ctrl_c_reports_on_the_games_so_far(monkeypatch):
    def until_the_second(game, certainty, audited=auditing.audited):
        if game.said == {"result": "open"}:
            raise KeyboardInterrupt
        return audited(game, certainty)

    monkeypatch.setattr(auditing, "audited", until_the_second)
    result = audit([LOST | {"expect": "won"}, LOST | {"expect": "open"}])
    assert (result.exit_code, "interrupted: 1 failure in 1 game" in result.output) == (130, True)
