import pytest

from tests.scripted import scripted

CARDS = [f"Y{rank}" for rank in range(1, 10)]


def drawn(mission, count, **keys):
    return scripted(mission=mission, tasks=CARDS[:count], **keys)


def owners(game):
    return [task.owner for task in game.tasks]


def tokens(game):
    return [task.token for task in game.tasks]


def verbs(game):
    return {move.split()[1] if " " in move else "play" for move in game.legal_moves}


def test_the_draft_goes_clockwise_from_the_commander_until_no_task_is_left(refusal):
    game = drawn(10, 4, players=3)
    assert game.legal_moves == ("0 take Y1", "0 take Y2", "0 take Y3", "0 take Y4")
    assert refusal(game, "1 take Y1").endswith("it is seat 0's turn to choose. [task.draft]")
    assert refusal(game, "0 take P1").endswith("P1 is not a task. [task.draft]")
    assert refusal(game, "R4").endswith("assigning the tasks comes first. [setup.order]")
    assert refusal(game, "0 assign Y1 1").endswith("given out in a draft. [setup.order]")
    assert refusal(game, "1 answer yes").endswith("no question is being asked. [setup.order]")
    game = game.play("0 take Y4", "1 take Y1")
    assert game.turn == 2
    assert refusal(game, "2 take Y4").endswith("seat 0 has already taken it. [task.draft]")
    game = game.play("2 take Y2", "0 take Y3")
    assert owners(game) == [1, 2, 0, 0]
    assert verbs(game) == {"distress", "radio", "play"}


def test_a_decision_gives_every_task_to_one_other_seat(refusal):
    game = drawn(20, 2, players=3)
    assert set(game.legal_moves) == {
        *("1 answer yes", "1 answer no", "2 answer yes", "2 answer no"),
        *("0 assign all 1", "0 assign all 2"),
    }
    assert refusal(game, "0 assign all 0").endswith("one of the other seats. [task.decision]")
    assert refusal(game, "1 assign all 2").endswith("seat 0, decides. [task.decision]")
    assert refusal(game, "0 assign Y1 2").endswith("to one player, unseen. [task.decision]")
    assert refusal(game, "0 answer no").endswith("and the others answer. [setup.answer]")
    assert refusal(game, "1 answer good").endswith("the answer is yes or no. [setup.answer]")
    game = game.play("2 answer no")
    assert refusal(game, "2 answer yes").endswith("have already answered. [setup.answer]")
    assert owners(game.play("0 assign all 2")) == [2, 2]


def test_a_distribution_must_be_even_only_in_the_end(refusal):
    game = drawn(24, 6).play("1 answer yes", "0 assign Y1 0", "1 answer no", "0 assign Y2 0")
    assert refusal(game, "0 assign Y3 0").endswith(
        "seat 0 would end with two tasks more than another. [task.distribution]"
    )
    assert refusal(game, "0 assign Y4 1").endswith("and Y3 is revealed. [task.distribution]")
    assert refusal(game, "1 assign Y3 1").endswith("distributes the tasks. [task.distribution]")
    game = game.play("0 assign Y3 1", "0 assign Y4 1", "0 assign Y5 2")
    assert [move for move in game.legal_moves if "assign" in move] == ["0 assign Y6 3"]


def test_random_tasks_are_dealt_round_from_the_commander():
    game = drawn({"tasks": {"per_player": 2, "assign": "random"}}, 6, players=3)
    assert owners(game) == [0, 1, 2, 0, 1, 2]


def test_two_tokens_may_be_swapped_once_before_the_draft(refusal):
    game = drawn(23, 5)
    assert sum("swap" in move for move in game.legal_moves) == 10
    assert refusal(game, "crew swap Y1 Y1").endswith("both have a token. [token.swap]")
    assert refusal(game, "crew shift Y1 Y2").endswith("swapped, not shifted. [token.shift]")
    swapped = game.play("crew swap Y4 Y1")
    assert tokens(swapped) == ["4", "2", "3", "1", "5"]
    for later in swapped, game.play("0 take Y1"):
        assert refusal(later, "crew swap Y2 Y3") == (
            "the crew cannot swap Y2 Y3: the time for moving a token is over. [setup.order]"
        )


def test_a_token_may_be_shifted_only_to_a_task_without(refusal):
    game = drawn(40, 8)
    assert sum("shift" in move for move in game.legal_moves) == 3 * 5
    assert tokens(game.play("crew shift Y2 Y8")) == ["1", None, "3", None, None, None, None, "2"]
    for move in "crew shift Y1 Y2", "crew shift Y5 Y6":
        assert refusal(game, move).endswith("to a task without. [token.shift]")
    assert refusal(game, "crew swap Y1 Y2").endswith("shifted, not swapped. [token.swap]")


def test_five_players_may_hand_over_one_task_from_mission_25(refusal):
    game = drawn(27, 3, players=5).play("0 assign all 2")
    assert verbs(game) == {"hand-over", "distress", "radio", "play"}
    assert refusal(game, "1 hand-over Y1 3").endswith("belongs to seat 2. [task.hand-over]")
    assert refusal(game, "2 hand-over Y1 2").endswith("one of the other seats. [task.hand-over]")
    handed = game.play("2 hand-over Y1 0")
    assert (owners(handed), verbs(handed)) == ([0, 2, 2], {"distress", "radio", "play"})
    assert "hand-over" not in verbs(drawn(27, 3, players=4).play("0 assign all 2"))
    assert refusal(drawn(20, 2, players=5).play("0 assign all 2"), "2 hand-over Y1 0").endswith(
        "this attempt does not call for handing over a task now. [setup.order]"
    )


def test_a_hand_over_may_wait_for_the_passes_and_the_radio_but_not_for_a_card(refusal):
    game = drawn(27, 3, players=5).play("0 assign all 2", "crew distress left")
    assert refusal(game, "2 hand-over Y1 0").endswith("passing cards comes first. [setup.order]")
    while verbs(game) == {"pass"}:
        game = game.play(game.legal_moves[0])
    game = game.play(next(move for move in game.legal_moves if " radio " in move))
    handed = game.play("2 hand-over Y1 0")
    assert (owners(handed), verbs(handed)) == ([0, 2, 2], {"radio", "play"})
    for late in handed, game.play(game.legal_cards[0]):
        assert refusal(late, "2 hand-over Y2 0").endswith("a task is over. [setup.order]")


def test_a_position_is_past_token_moves_and_hand_over_but_not_distress():
    game = scripted(mission=40, players=5, tasks=[f"{card} 0" for card in CARDS[:8]])
    assert verbs(game) == {"distress", "radio", "play"}


@pytest.mark.parametrize(
    ("mission", "ruling", "allowed"),
    [(5, "forbidden", False), (5, "allowed", True), (33, "allowed", False)],
)
def test_whether_the_commander_may_pick_themself(mission, ruling, allowed):
    game = scripted(mission=mission, rulings={"self-pick": ruling})
    assert ("0 appoint chosen 0" in game.legal_moves) == allowed
    assert game.play("0 appoint chosen 3").roles == {"chosen": 3}


def test_the_crew_picks_two_different_players_after_everyone_may_answer(refusal):
    game = scripted(mission=50).play("0 answer first")
    assert game.turn is None
    assert refusal(game, "0 appoint opener 1").endswith("is picked by the crew. [role.pick]")
    game = game.play("crew appoint closer 0")
    assert game.legal_moves == tuple(f"crew appoint opener {seat}" for seat in (1, 2, 3))
    assert refusal(game, "crew appoint opener 0").endswith("already has a role. [role.different]")
    assert refusal(game, "crew appoint closer 1").endswith("waiting to be filled. [role.pick]")


def test_a_pick_must_leave_seats_for_the_other_roles(refusal):
    roles = {"a": "crew-picks", "b": "commander-picks-other", "c": "commander-picks-other"}
    game = scripted(mission={"roles": roles}, players=3)
    assert refusal(game, "crew appoint a 1").endswith("nobody for another role. [role.different]")
    assert refusal(game, "0 appoint b 0").endswith("must pick someone else. [role.pick]")
    assert refusal(game, "1 appoint b 2").endswith("by the commander, seat 0. [role.pick]")


def test_bids_go_clockwise_and_may_bind_the_left_neighbour(refusal):
    game = scripted(mission={"bids": "left-neighbour"}, players=5)
    assert game.legal_moves == tuple(f"0 bid {tricks}" for tricks in range(9))
    assert refusal(game, "0 bid 9").endswith("the deal has only 8 tricks. [setup.bid]")
    assert refusal(game, "1 bid 0").endswith("it is seat 0's turn to bid. [setup.bid]")
    game = game.play("0 bid 4", "1 bid 0")
    assert game.turn == 2
    assert [seat.bid for seat in game.view(0).seats] == [None, 4, 0, None, None]
