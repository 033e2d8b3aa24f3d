"""What `check` says about a designer's missions."""

import tomllib

import pytest

from crew import engine, files
from crew.analysis.check import check
from crew.analysis.check.idle import idle_setup
from crew.analysis.inquiry import Inquiry
from crew.constraints import Unknown
from crew.model.rulings import Rulings
from crew.model.table import Table

ROLES = 'roles = {a = "crew-picks", b = "crew-picks"}\n'


def tricks(name, keys):
    return f'goals.{name} = {{count = "tricks", {keys}}}\n'


def cards(name, keys):
    return f'goals.{name} = {{count = "cards", {keys}}}\n'


def mission_of(text):
    return files.mission_from(files.Node(tomllib.loads(text)))


def checked(text, players=4, variant=None, thorough=True, **rulings):
    table = Table.of(mission_of(text), players, variant, Rulings(**rulings))
    return check(table, 300, thorough=thorough)


def of_kind(report, kind):
    return [finding for finding in report.findings if finding.kind == kind]


def result(game, **readings):
    data = files.record_data(game)
    data["rulings"] = {**data.get("rulings", {}), **readings}
    state, _, illegal = engine.replay(files.record_from(files.Node(data)))
    return "illegal" if illegal else state.verdict.result


BYSTANDER = tricks("bystander", 'won_with = "P9", exactly = 0')
IMPOSSIBLE = {
    "three each of ten": (tricks("x", 'winner = "each", at_least = 3'), {"x": {"at_least": 2}}),
    "six and six": (
        ROLES + tricks("x", 'winner="a", at_least=6') + tricks("y", 'winner="b", at_least=6'),
        {"x": {"at_least": 4}, "y": {"at_least": 4}},
    ),
    "36 cards in 8 tricks": (
        ROLES
        + cards("x", 'winner = "a", of = "colours", exactly = "all"')
        + tricks("y", 'winner = "a", at_most = 8'),
        {"x": {"exactly": 32}, "y": {"at_most": 9}},
    ),
    "idle commander": (tricks("x", 'winner = "commander", exactly = 0'), {"x": {"at_most": 1}}),
    "no gap": ("goals.x = {max_lead = 0}\n", {"x": {"max_lead": 1}}),
    "equal shares of ten": (
        tricks("x", 'winner = "each", exactly = 3'),
        {"x": {"at_least": 2, "at_most": 3}},
    ),
    "a million": (
        cards("x", 'winner = "commander", of = "pink", at_least = 1000000'),
        {"x": {"at_least": 9}},
    ),
    "a trick beyond the deal": (tricks("x", "at = [11], at_least = 1"), {"x": None}),
}


@pytest.mark.parametrize("name", IMPOSSIBLE)
def test_a_conflict_is_minimal_and_its_nearest_bounds_are_won(name):
    text, bounds = IMPOSSIBLE[name]
    report = checked(text + BYSTANDER, thorough=False)
    assert (report.verdict, report.win, report.conflict) == ("impossible", None, tuple(bounds))
    assert of_kind(report, "conflict")[0].details["minimal"]
    nearest = of_kind(report, "nearest-bound")
    assert {each.goals[0]: each.details["bounds"] for each in nearest} == {
        goal: bound for goal, bound in bounds.items() if bound
    }
    assert all(result(each.game) == "won" for each in nearest)
    assert result(report.loss) == "lost"


@pytest.mark.parametrize(
    ("text", "players"),
    [
        (ROLES + tricks("x", 'winner = "not a", exactly = 0'), 4),
        (tricks("x", 'won_with = "1s", exactly = "all"'), 4),
        (tricks("x", 'won_with = "pink", exactly = "all"'), 4),
        (tricks("x", 'won_with = ["rockets", "9s"], exactly = "all"'), 5),
        (tricks("x", 'winner = "commander", exactly = 0'), 3),
        (tricks("x", 'winner = "commander", exactly = 0') + "exchange.after_trick = 1", 4),
    ],
)
def test_a_win_that_needs_a_rare_deal_is_found(text, players):
    report = checked(text, players, thorough=False)
    assert (report.verdict, result(report.win), result(report.loss)) == (
        "consistent",
        "won",
        "lost",
    )


def test_a_win_that_needs_the_distress_signal_is_found():
    text = 'roles.c = "left-of P9"\n' + tricks("x", 'winner = "c", won_with = "P9", exactly = 1')
    assert any("distress" in str(move) for move in checked(text, thorough=False).win.moves)
    assert checked(text, thorough=False, collector_fixed="after-distress").verdict == "impossible"


def test_the_commander_of_two_players_cannot_keep_rocket_4_back():
    report = checked(tricks("x", 'winner = "commander", exactly = 0'), 2, thorough=False)
    assert report.conflict == ("x",)


def test_a_bound_that_leaves_a_second_conflict_says_so():
    text = tricks("x", 'winner = "each", at_least = 3') + cards(
        "y", 'winner = "each", of = "9s", at_least = 2'
    )
    (nearest,) = of_kind(checked(text, thorough=False), "nearest-bound")
    assert (nearest.details["mends_mission"], nearest.game) == (False, None)


def test_tasks_can_be_part_of_a_conflict():
    report = checked("tasks.count = 4\n" + ROLES + tricks("x", 'winner = "a", exactly = 0'))
    assert report.conflict == ("x",)
    assert of_kind(report, "conflict")[0].details["tasks"]


def test_an_order_that_goes_round_is_reported_as_the_cycle():
    orders = {"x": ["P9", "B9"], "aside": ["Y9", "P9"], "y": ["B9", "G1", "P9"]}
    report = checked("".join(f"goals.{k}.win_in_order = {v}\n" for k, v in orders.items()))
    assert report.conflict == ("x", "y")
    assert of_kind(report, "cycle")[0].details["cycle"] == ["pink 9", "blue 9", "green 1", "pink 9"]


def test_two_tokens_that_both_come_last_are_a_cycle():
    report = checked('tasks = {count = 3, tokens = ["1", "3", "omega"]}', thorough=False)
    assert of_kind(report, "conflict")[0].details["tokens"] == ["3", "omega"]
    assert set(of_kind(report, "cycle")[0].details["cycle"]) == {"the 3 task", "the omega task"}


def test_a_mission_that_cannot_be_set_up_is_impossible():
    report = checked('roles.c = "left-of G9"', 3, "challenge")
    assert report.verdict == "impossible"
    assert [(f.kind, f.details["rule"]) for f in report.findings] == [("misfit", "role.left-of")]


def test_a_mission_that_cannot_be_lost_is_consistent_without_a_loss():
    text = cards("x", 'of = "colours", at_least = 36')
    report = checked(text)
    assert (report.verdict, report.loss) == ("consistent", None)
    assert of_kind(report, "unlosable")[0].goals == ("x",)
    assert result(checked(text, 3).loss) == "lost"


def test_a_goal_that_others_imply_is_redundant():
    report = checked(
        ROLES
        + tricks("few", 'winner = "a", at_most = 2')
        + cards("fewer-cards", 'winner = "a", of = "colours", at_most = 8')
        + cards("one-less", 'winner = "b", of = "colours", at_most = 7')
        + tricks("few-too", 'winner = "b", at_most = 2')
    )
    implied = {f.goals[0]: f.details["implied_by"] for f in of_kind(report, "redundant")}
    assert implied == {"fewer-cards": ["few"], "few-too": ["one-less"]}


def test_two_hundred_goals_hide_no_conflict():
    harmless = "".join(tricks(f"g{n}", f"at_most = {10 + n}") for n in range(198))
    clash = tricks("x", 'won_with = "P1", exactly = 1') + tricks(
        "y", 'led_with = "P1", exactly = 0'
    )
    assert checked(harmless + clash, thorough=False).conflict == ("x", "y")


def test_a_role_is_idle_unless_it_is_silent_or_has_a_goal_that_can_be_missed():
    roles = "".join(f'roles.{name} = "crew-picks"\n' for name in "abcd")
    goals = tricks("x", 'winner = "a", at_most = 1') + tricks("y", 'winner = "b", at_most = 10')
    report = checked(roles + 'radio.silent = "c"\n' + goals)
    assert [f.details["role"] for f in of_kind(report, "idle-role")] == ["b", "d"]


@pytest.mark.parametrize(
    ("opens", "last", "timing", "idle"),
    [
        (11, 10, "any-trick", True),
        (3, 2, "any-trick", True),
        (3, 3, "any-trick", False),
        (3, 3, "first-trick", True),
    ],
)
def test_a_radio_that_never_opens_makes_its_settings_idle(opens, last, timing, idle):
    goal = tricks("x", f'winner = "commander", at = [{last}], exactly = 1')
    report = checked(f"radio = {{dead_zone=true, from_trick={opens}}}\n{goal}", radio_timing=timing)
    found = [f.details["settings"] for f in of_kind(report, "idle-radio")]
    assert found == [["from_trick", "dead_zone"]] * idle


@pytest.mark.parametrize(("others", "idle"), [("a", ["a"]), ("ab", ["a", "b"]), ("abc", [])])
def test_a_role_that_keeps_another_from_a_seat_has_an_effect(others, idle):
    roles = "".join(f'roles.{name} = "commander-picks-other"\n' for name in others)
    asleep = tricks("asleep", 'winner = "sleeper", exactly = 0')
    report = checked(f'{roles}roles.sleeper = "crew-picks"\n{asleep}')
    assert report.verdict == ("consistent" if idle else "impossible")
    assert [finding.details["role"] for finding in of_kind(report, "idle-role")] == idle


@pytest.mark.parametrize(("others", "idle"), [("a", ["a"]), ("abc", [])])
def test_a_drafted_role_has_an_effect_if_it_moves_another(others, idle):
    roles = "".join(f'roles.{name} = "draft"\n' for name in [*others, "x", "y"])
    goals = "".join(tricks(name, f'winner = "{name}", at_least = 2') for name in "xy")
    report = checked(roles + goals)
    assert [finding.details["role"] for finding in of_kind(report, "idle-role")] == idle


def test_a_bid_that_no_goal_reads_and_a_radio_that_nobody_has_are_idle():
    text = 'bids = {a = "open", b = "secret"}\nradio = {silent = "crew", dead_zone = true}\n'
    goals = tricks("x", 'winner = "a", exactly = "bid"') + tricks("y", 'winner = "b", exactly = 1')
    radio, bid = checked(ROLES + text + goals).findings
    assert (radio.kind, radio.details["settings"]) == ("idle-radio", ["dead_zone"])
    assert (bid.kind, '"b"' in bid.sentence) == ("idle-setup", True)


@pytest.mark.parametrize(("players", "verdict"), [(3, "impossible"), (4, "consistent")])
def test_a_redeal_that_every_deal_calls_for_is_a_misfit(players, verdict):
    pairs = [f"P{low} P{high}" for high in range(1, 5) for low in range(1, high)]
    report = checked(f"redeal = {pairs}\ntasks.count = 1", players)
    rules = [finding.details["rule"] for finding in report.findings]
    assert (report.verdict, rules) == (verdict, ["deal.redeal"] * (verdict == "impossible"))


def test_what_a_goal_under_another_ruling_speaks_of_is_not_idle():
    when = 'when = {leftover-pink = "ignored"}'
    goal = tricks("g", f'winner = "chosen", exactly = "bid", {when}')
    report = checked(f'bids = "own"\nroles.chosen = "crew-picks"\ntasks.count = 1\n{goal}')
    assert not of_kind(report, "idle-role") + of_kind(report, "idle-setup")


@pytest.mark.parametrize(
    ("tasks", "ruling", "idle"),
    [
        ('count = 2, tokens = ["1", ">"]', "any-order", True),
        ('count = 2, tokens = ["1", ">"]', "strict", False),
        ('count = 3, tokens = [">>", "omega"]', "strict", False),
        ('count = 3, tokens = [">"]', "strict", True),
        ('count = 2, tokens = ["1", ">"], move_tokens = "swap"', "any-order", False),
    ],
)
def test_a_single_arrow_is_idle_only_if_no_trick_is_judged_otherwise(tasks, ruling, idle):
    report = checked(f"tasks = {{{tasks}}}", same_trick_tasks=ruling)
    assert len(of_kind(report, "idle-setup")) == idle


def test_a_goal_stays_lapsed_while_another_keeps_the_attempt_open():
    no_nines = tricks("no-nines", 'won_with = "9s", exactly = 0, until = "tasks-done"')
    late_nine = tricks("late-nine", 'won_with = "9s", at = ["last"], exactly = 1')
    report = checked(f"tasks.count = 1\n{no_nines}\n{late_nine}")
    assert (report.verdict, report.findings) == ("consistent", ())


def test_steps_of_the_set_up_that_nothing_comes_of_are_idle():
    text = 'answers = ["aye"]\nbids = "own"\ntasks = {count=2, tokens=[">"], move_tokens="swap"}'
    assert len(of_kind(checked(text), "idle-setup")) == 4
    for mission in map(files.logbook_mission, files.LOGBOOK):
        assert not list(idle_setup(Table.of(mission, 4)))


@pytest.mark.parametrize(
    ("number", "players", "otherwise"),
    [
        (17, 4, {"mission-17-end": ("nines-played", "lost")}),
        (5, 3, {"self-pick": ("forbidden", "illegal")}),
        (5, 4, {}),
        (12, 3, {"same-trick-tasks": ("strict", "lost")}),
        (46, 4, {"collector-fixed": ("after-distress", "lost")}),
    ],
)
def test_a_ruling_that_matters_comes_with_its_game(number, players, otherwise):
    report = check(Table.of(files.logbook_mission(number), players), 300)
    assert [finding.details["ruling"] for finding in report.findings] == list(otherwise)
    for finding, (ruling, (reading, ending)) in zip(
        report.findings, otherwise.items(), strict=True
    ):
        assert result(finding.game) == "won"
        assert result(finding.game, **{ruling: reading}) == ending


def test_a_question_that_is_not_decided_is_never_a_finding(monkeypatch):
    ask = Inquiry.ask

    def no_proofs(self, met, missed=None, provided=None):
        return Unknown() if met and missed else ask(self, met, missed, provided)

    monkeypatch.setattr(Inquiry, "ask", no_proofs)
    report = checked(BYSTANDER + BYSTANDER.replace("bystander", "twin"))
    assert report.verdict == "consistent"
    assert [(f.kind, f.goals) for f in report.findings] == [("unsettled", ("bystander", "twin"))]


@pytest.mark.parametrize("bound", ["exactly = 0", "at_most = 0"])
def test_a_lapsing_goal_is_mended_by_a_bound_that_can_lapse(bound):
    goal = tricks("quiet", f'winner = "commander", {bound}, until = "tasks-done"')
    (mended,) = of_kind(checked("tasks.count = 4\n" + goal, thorough=False), "nearest-bound")
    assert (mended.details["bounds"], result(mended.game)) == ({"at_most": 1}, "won")
