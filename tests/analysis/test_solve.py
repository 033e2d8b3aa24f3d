"""Verdicts, their reasons, and `crew solve`."""

import json
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest
from click.testing import CliRunner

from crew import IllegalMove, engine, files
from crew.analysis.rate.trial import sample
from crew.analysis.solve import deciding, solve, why_unwinnable
from crew.cli import main
from crew.constraints import Search
from crew.engine import radio
from crew.generate import dealing
from crew.logic import TimeLimit
from crew.model.errors import Disagreement
from crew.model.moves import Distress, Draw, HandOver, Pass, Play, Take
from crew.model.record import Record
from crew.model.rulings import Rulings
from crew.model.table import Table
from crew.shortcuts.copied_tricks import CopiedTricks
from tests.constraints.finding import Found, find

HANDS = [
    "P1 P6 P7 G2 G4 G5 G7 Y1 Y5 R1",
    "P8 B2 B3 B5 B7 G3 Y6 Y8 R2 R4",
    "P2 P3 P5 P9 B4 B6 G6 G9 Y7 Y9",
    "P4 B1 B8 B9 G1 G8 Y2 Y3 Y4 R3",
]
OPEN = {"id": "open", "mission": 3, "hands": HANDS, "tasks": ["P5", "G7"]}
DRAFT = ["1 take P5", "2 take G7"]
THROWN = {**OPEN, "id": "thrown", "moves": [*DRAFT, "P8", "P9", "P4", "P1", "P5", "R3", "P6", "B2"]}
ILLEGAL = {**OPEN, "moves": [*DRAFT, "P8", "B4"]}
# Seat 1 holds rocket 4, so it wins a trick whatever happens.
HOPELESS = {
    "id": "hopeless",
    "mission": 5,
    "roles": {"chosen": 1},
    "hands": HANDS,
}


def record_of(data):
    return files.record_from(files.Node(data))


def crew(*args, games=()):
    lines = (game if isinstance(game, str) else json.dumps(game) for game in games)
    return CliRunner().invoke(
        main, ["solve", *args], input="\n".join(lines), catch_exceptions=False
    )


def answers(run):
    return [json.loads(line) for line in run.stdout.splitlines()]


def random_position(mission, players, number):
    return sample(Table.of(files.logbook_mission(mission), players), 1, number).random


def first_unwinnable(mission, players):
    records = (random_position(mission, players, number) for number in range(100))
    return next(record for record in records if solve(record).verdict == "unwinnable")


def is_won(record):
    state, _, illegal = engine.replay(record)
    return not illegal and state.verdict.result == "won"


@pytest.mark.parametrize("name", ["deals", "goal-deals", "peer-deals"])
def test_every_outside_verdict_agrees(name, cases, cases_dir):
    run = crew(str(cases_dir / f"{name}.jsonl"), "--jobs", "1", "--json")
    assert run.exit_code == 0
    for case, answer in zip(cases(name), answers(run), strict=True):
        assert (answer["id"], answer["verdict"]) == (case["id"], case["expect"]["verdict"])
        if answer["verdict"] == "winnable":
            assert record_of(answer["game"]).start == record_of(case).start
            assert is_won(record_of(answer["game"]))
        else:
            assert answer["game"] is None


@pytest.mark.parametrize("mission", [3, 17])
def test_a_win_keeps_the_moves_given_and_ends_with_its_verdict(mission):
    record = record_of({**OPEN, "mission": mission, "moves": ["1 take P5"]})
    game = solve(record).game
    assert game.moves[:2] == (Take(1, "P5"), Take(2, "G7"))
    assert is_won(game)
    assert not is_won(replace(game, moves=game.moves[:-1]))
    assert solve(game).game == game


def test_an_illegal_move_is_refused():
    with pytest.raises(IllegalMove, match=r"trick\.follow"):
        solve(record_of(ILLEGAL))


def test_a_hand_over_is_made_when_nothing_else_wins():
    for number in range(100):
        position = random_position(25, 5, number)
        start = sample(position.start.table, 1, number).best.start
        state, draft = engine.begin(start), []
        while not engine.legal_cards(state):
            taken = (Take(t.owner, t.card) for t in position.start.tasks)
            draft.append(next(move for move in taken if move in engine.legal_moves(state)))
            state = engine.apply(state, draft[-1])
        if not solve(position).game and (game := solve(Record(start, tuple(draft))).game):
            assert isinstance(game.moves[len(draft)], HandOver)
            signal = next(radio.signals(state))
            late = solve(Record(start, (*draft, signal))).game
            assert isinstance(late.moves[len(draft) + 1], HandOver)
            table = replace(start.table, rulings=Rulings(hand_over_timing="before-distress"))
            assert not solve(Record(replace(start, table=table), (*draft, signal))).game
            return
    pytest.fail("no deal needed a hand-over")


def test_a_search_that_begins_among_the_passes_may_hand_over_after_them():
    start = dealing.deal(Table.of(files.logbook_mission(27), 5), Random(1))
    state, moves = dealing.random_set_up(engine.begin(start), Random(1))
    search = Search.of(Record(start, (*moves, Distress("left"))), horizon=0)
    model = search.solver.check({"handed": search.setup.tasks[0].owner[state.commander]})
    record = search.record(model)
    assert isinstance(record.moves[-1], HandOver) and not engine.replay(record).illegal


def test_the_distress_signal_is_sent_only_when_allowed_and_needed():
    record = first_unwinnable(8, 5)
    game = solve(record, distress=True).game
    assert isinstance(game.moves[0], Distress)
    assert is_won(game)
    easy = solve(record_of({**OPEN, "mission": 17}), distress=True).game
    assert not any(isinstance(move, Distress) for move in easy.moves)
    data = files.record_data(record)
    assert "add --distress" in crew("-", "--no-explain", games=[data]).stdout
    assert "only with the distress signal" in crew("-", "--distress", games=[data]).stdout


def test_a_win_says_when_it_counts_on_the_draws():
    record = Record(dealing.deal(Table.of(files.logbook_mission(12), 5), Random(1)))
    solution = solve(record)
    assert solution.lucky
    drawn = max(n for n, move in enumerate(solution.game.moves, 1) if isinstance(move, Draw))
    assert not solve(replace(record, moves=solution.game.moves[:drawn])).lucky
    data = files.record_data(record)
    assert "drawn at random" in answers(crew("-", "--json", games=[data]))[0]["assumes"]
    assert "This assumes" in crew("-", games=[data]).stdout
    assert answers(crew("-", "--json", games=[OPEN]))[0]["assumes"] is None


def test_a_line_that_the_reference_does_not_accept_is_never_shown(monkeypatch):
    moves = CopiedTricks.moves
    monkeypatch.setattr(CopiedTricks, "moves", lambda *args: moves(*args)[::-1])
    with pytest.raises(Disagreement):
        solve(record_of({**OPEN, "mission": 17}))


def test_a_deal_that_comes_down_to_counting_is_decided():
    hands = [
        "P5 P9 B1 B4 B6 B8 G1 G3 G4 Y3 Y4 Y5 Y9 R1",
        "P2 B2 B7 G2 G5 G7 G8 G9 Y1 Y6 Y7 R2 R3",
        "P1 P3 P4 P6 P7 P8 B3 B5 B9 G6 Y2 Y8 R4",
    ]
    owners = {"B6": 1, "G4": 0, "P2": 2, "G2": 2}
    tasks = [{"card": card, "owner": owner} for card, owner in owners.items()]
    assert solve(record_of({"mission": 14, "hands": hands, "tasks": tasks})).verdict == "unwinnable"


@pytest.mark.parametrize(("mission", "players"), [(8, 5), (22, 5), (31, 4), (34, 5), (50, 5)])
def test_the_clash_is_impossible_and_nothing_smaller_is(mission, players):
    record = first_unwinnable(mission, players)
    reasons = why_unwinnable(record)
    search = Search.of(record, backend="cadical")
    parts = search.outcome.parts

    def can_meet(some):
        return isinstance(find(search, *(parts[part] for part in some)), Found)

    assert reasons.slip is None
    assert reasons.clash.smallest
    assert not can_meet(reasons.clash.parts)
    assert all(map(can_meet, combinations(parts, len(reasons.clash.parts) - 1)))


def test_the_slip_is_the_first_move_that_leaves_no_win(cases):
    lost = [case for case in cases("games") if case["expect"]["result"] == "lost"]
    slips = 0
    for record in map(record_of, [case for case in lost if len(case["hands"]) == 5][::16]):
        reasons = why_unwinnable(record)
        assert solve(reasons.position).verdict == "unwinnable"
        assert reasons.clash.parts
        if slip := reasons.slip:
            assert reasons.position.moves == record.moves[: slip.move + 1]
            kept = (*record.moves[: slip.move], slip.instead)
            assert slip.rescue.game.moves[: slip.move + 1] == kept
            assert is_won(slip.rescue.game)
            slips += 1
        else:
            assert not reasons.position.moves
    assert slips >= 5


def test_a_crew_that_sent_the_signal_is_not_told_that_there_never_was_a_win():
    record = first_unwinnable(8, 5)
    moves = list(solve(record, distress=True).game.moves[:6])
    state = engine.replay(replace(record, moves=tuple(moves))).state
    while state.verdict.result == "open":
        moves.append(Play(engine.legal_cards(state)[0]))
        state = engine.apply(state, moves[-1])
    assert state.verdict.result == "lost"
    assert why_unwinnable(replace(record, moves=tuple(moves))).slip.move >= 6


def test_a_bad_pass_is_answered_with_another_card_of_the_same_seat():
    record = first_unwinnable(8, 5)
    signal, *passes = solve(record, distress=True).game.moves[:6]
    tries = (
        (signal, *(kept for kept in passes[1:] if kept.seat != seat), Pass(seat, card))
        for seat in range(1, 5)
        for card in sorted(record.start.hands[seat])
        if card.suit != "rocket"
    )
    games = (replace(record, moves=moves) for moves in tries)
    lost = next(game for game in games if not solve(game).game)
    slip = why_unwinnable(lost).slip
    assert (slip.move, slip.instead.seat) == (4, lost.moves[4].seat)
    assert slip.rescue.game.moves[4] == slip.instead
    assert is_won(slip.rescue.game)


def test_one_game_is_explained_to_people():
    run = crew("-", games=[THROWN])
    assert run.exit_code == 0
    assert "Lost in trick 2." in run.stdout
    assert "The last win went with move 10, in trick 2: Seat 1 plays B2." in run.stdout
    assert "This would have kept one: Seat 1 plays R4." in run.stdout
    assert run.stdout.endswith("no play meets this:\n  Seat 1 must win P5. [task.owner]\n")
    assert "The last win" not in crew("-", "--no-explain", games=[THROWN]).stdout


def test_a_batch_is_explained_on_request():
    games = [OPEN, HOPELESS, THROWN]
    assert crew("-", "--jobs", "1", games=games).stdout.splitlines() == [
        "open: winnable with open hands",
        "hopeless: unwinnable with open hands",
        "thrown: unwinnable with open hands",
    ]
    assert "conflict" not in answers(crew("-", "--json", games=[THROWN]))[0]
    won, hopeless, thrown = answers(crew("-", "--json", "--explain", "--jobs", "1", games=games))
    assert won["conflict"] is won["lost_at"] is hopeless["lost_at"] is None
    assert [(c["kind"], c["name"]) for c in hopeless["conflict"]] == [("goal", "no-trick")]
    assert [(c["kind"], c["name"]) for c in thrown["conflict"]] == [("task", "P5")]
    assert (thrown["lost_at"]["move"], thrown["lost_at"]["played"]) == (9, "B2")
    assert thrown["lost_at"]["game"]["moves"][9] == thrown["lost_at"]["instead"]


@pytest.mark.parametrize(
    ("tokens", "sentence"),
    [
        (["2", "1"], "Task G7 (1) must be the 1st task done.|Task P5 (2) must be the 2nd task"),
        ([">>", ">"], "Task P5 (>>) must wait for task G7 (>)."),
        (["omega", None], "Task P5 (omega) must be the last task done."),
    ],
)
def test_a_token_in_a_clash_names_its_task(tokens, sentence):
    tasks = [{"card": "P5", "owner": 1}, {"card": "G7", "owner": 2}]
    tasks = [task | ({"token": t} if t else {}) for task, t in zip(tasks, tokens, strict=True)]
    run = crew("-", games=[{"hands": HANDS, "tasks": tasks, "moves": ["R4", "P5"]}])
    assert any(each in run.stdout for each in sentence.split("|"))


def test_bad_lines_are_reported_and_the_rest_run_in_order_on_any_number_of_cores():
    games = [OPEN, "{", ILLEGAL, HOPELESS, {**OPEN, "mission": 99}, THROWN]
    alone, shared = (crew("-", "--json", "--jobs", jobs, games=games) for jobs in "12")
    assert [answer["id"] for answer in answers(alone)] == ["open", "hopeless", "thrown"]
    assert (alone.exit_code, len(alone.stderr.splitlines())) == (2, 3)
    assert (shared.exit_code, shared.stdout, shared.stderr) == (2, alone.stdout, alone.stderr)


def test_an_illegal_move_is_a_finding_with_its_place():
    run = crew("-", games=[ILLEGAL])
    assert (run.exit_code, run.stdout) == (1, "")
    assert "move 4: seat 2 cannot play B4" in run.stderr


def test_a_missing_file_does_not_stop_the_others(tmp_path):
    run = crew(str(tmp_path / "absent.json"), "-", "--jobs", "1", games=[OPEN])
    assert (run.exit_code, run.stdout) == (2, "open: winnable with open hands\n")


def test_the_time_limit_gives_unknown_and_never_a_verdict():
    run = crew("-", "--json", "--explain", "--time-limit", "1e-9", games=[HOPELESS])
    assert (run.exit_code, answers(run)[0]["verdict"]) == (1, "unknown")
    lost = crew("-", "--time-limit", "1e-9", games=[THROWN])
    assert "not found in time" in lost.stdout


def test_a_clash_found_as_time_runs_out_is_not_called_the_smallest(monkeypatch):
    record, check = first_unwinnable(31, 4), deciding.Decider.check

    def last_check(self, assuming):
        answer = check(self, assuming)
        monkeypatch.setattr(TimeLimit, "run_out", True)
        return answer

    monkeypatch.setattr(deciding.Decider, "check", last_check)
    clash = why_unwinnable(record).clash
    assert clash.parts
    assert not clash.smallest


def test_a_ruling_changes_the_verdict():
    tasks = [{"card": "P5", "owner": 1, "token": "1"}, {"card": "P4", "owner": 1}]
    game = {"hands": HANDS, "tasks": tasks, "moves": ["P8", "P5", "P4"]}
    strict = ["--ruling", "same-trick-tasks=strict"]
    assert answers(crew("-", "--json", games=[game]))[0]["verdict"] == "winnable"
    assert answers(crew("-", "--json", *strict, games=[game]))[0]["verdict"] == "unwinnable"


def test_an_id_cannot_drive_the_terminal():
    games = [{**OPEN, "id": "\x1b[2J"}, OPEN]
    assert "\x1b" not in crew("-", "--jobs", "1", games=games).stdout
