"""The draft of roles, bids for roles, redeals, and a mission without a radio."""

import pytest

from crew import Game, InputError
from tests.scripted import scripted, standing

AS_BID = {"count": "tricks", "exactly": "bid"}


def drafting(*ways, players=4, **keys):
    roles = dict(zip("abcdefg", ways, strict=False))
    goals = {"long": {"count": "tricks", "at_least": 5}}
    return scripted(mission={"roles": roles, "goals": goals, **keys}, players=players)


def test_a_seat_may_pass_while_enough_others_have_not_had_a_turn(refusal):
    game = drafting("draft", "draft")
    assert game.legal_moves == ("0 take a", "0 take b", "0 pass")
    assert refusal(game, "1 take a").endswith("it is seat 0's turn to choose. [role.draft]")
    assert refusal(game, "0 take c").endswith(
        "it is not among the free roles: a and b. [role.draft]"
    )
    assert refusal(game, "R4").endswith("drafting the roles comes first. [setup.order]")
    game = game.play("0 pass", "1 pass")
    assert (game.turn, game.legal_moves) == (2, ("2 take a", "2 take b"))
    assert refusal(game, "2 pass").endswith("to take what is left. [role.pass]")
    game = game.play("2 take b")
    assert game.legal_moves == ("3 take a",)
    assert dict(game.play("3 take a").roles) == {"a": 3, "b": 2}
    assert refusal(game.play("3 take a"), "0 pass").endswith("[setup.order]")


def test_with_more_roles_than_seats_nobody_passes_and_a_seat_takes_several():
    game = drafting(*["draft"] * 4, players=3)
    for move in "0 take d", "1 take a", "2 take b", "0 take c":
        assert not [each for each in game.legal_moves if each.endswith("pass")]
        game = game.play(move)
    assert dict(game.roles) == {"a": 1, "b": 2, "c": 0, "d": 0}


def test_a_commander_who_may_take_nothing_passes_in_any_round(refusal):
    game = drafting(*["draft-not-commander"] * 3, "draft", players=3)
    assert game.legal_moves == ("0 take d",)
    assert refusal(game, "0 take a").endswith("may not have this role. [role.draft]")
    game = game.play("0 take d", "1 take a", "2 take b")
    assert game.legal_moves == ("0 pass",)
    assert game.play("0 pass").legal_moves == ("1 take c",)


def test_jarvis_does_not_draft_the_silent_role(refusal):
    mission = {"roles": {"a": "draft"}, "radio": {"silent": "a"}, "tasks": {"count": 1}}
    deals = (Game.deal(mission, 2, seed=seed) for seed in range(20))
    game = next(game for game in deals if game.commander == 1).play("1 pass")
    assert game.legal_moves == ("2 pass",)
    assert refusal(game, "2 take a").endswith("JARVIS cannot be the silent member. [jarvis.voice]")
    assert game.play("2 pass").legal_moves == ("0 take a",)


def test_a_seat_with_two_roles_bids_for_each(refusal):
    goals = {role: AS_BID | {"winner": role} for role in "ab"}
    mission = {"roles": dict.fromkeys("ab", "draft"), "bids": {"b": "secret", "a": "open"}}
    keys = {"mission": mission | {"goals": goals}, "roles": {"a": 1, "b": 1}}
    game = scripted(**keys)
    assert game.legal_moves == tuple(f"1 bid {number}" for number in range(11))
    assert refusal(game, "0 bid 1").endswith("it is seat 1's turn to bid. [role.bid]")
    assert refusal(game, "1 bid 11").endswith("the deal has only 10 tricks. [role.bid]")
    game = game.play("1 bid 0", "1 bid 3")
    assert game.view(1).bids == (("b", 0), ("a", 3))
    assert (game.view(0).bids, game.view(0).seats[1].bid) == ((("b", None), ("a", 3)), 3)
    lost = scripted("P1 P9 P2 P3", before=["1 bid 0", "1 bid 3"], **keys)
    assert (*standing(lost), lost.verdict.goal) == ("lost", 1, "goal.too-many", "b")


def test_a_secret_bid_is_in_no_other_view():
    game = scripted(mission="deep-sea/secret-bid", roles={"owner": 2})
    views = [[game.play(f"2 bid {n}").view(seat) for seat in range(4)] for n in (1, 7)]
    assert [one == other for one, other in zip(*views, strict=True)] == [True, True, False, True]


def test_the_others_bid_without_the_commander(refusal):
    game = scripted(mission="add-ons/crew-orders-commander")
    assert game.turn is None
    assert refusal(game, "0 bid 2").endswith("it is the crew's turn to bid. [role.bid]")
    assert [bool(game.view(seat).legal_moves) for seat in range(4)] == [False, True, True, True]
    assert game.play("crew bid 2").view(0).seats[0].bid == 2


def test_a_bid_for_the_commander_leaves_them_their_say_in_other_choices():
    mission = {"roles": {"a": "crew-picks"}, "bids": {"commander": "by-the-others"}}
    assert "crew appoint a 1" in scripted(mission=mission).view(0).legal_moves


def test_a_deal_that_calls_for_a_new_one_is_no_game_and_is_never_dealt(tmp_path):
    hands = scripted(holding={0: "R1"}).to_dict()["hands"]
    lines = ["mission = 'deep-sea/only-rocket-1'", "hands = [", *(f"{h}," for h in hands), "]"]
    (path := tmp_path / "game.toml").write_text("\n".join(lines))
    with pytest.raises(InputError) as caught:
        Game.load(path)
    fault = ":3, hands: seat 0 has R1 and R4, which calls for a new deal. [deal.redeal]"
    assert caught.value.faults[0].endswith(fault)
    dealt = [Game.deal("deep-sea/only-rocket-1", 3, seed=seed).hands for seed in range(30)]
    assert not any({"R1", "R4"} <= set(hand) for hands in dealt for hand in hands)
    assert Game.deal("deep-sea/only-rocket-1", 3, variant="challenge", seed=1).turn is not None


def test_a_mission_that_no_deal_suits_is_refused(monkeypatch):
    monkeypatch.setattr("crew.generate.dealing._MOST_REDEALS", 50)
    pairs = [f"R{a} R{b}" for a in range(1, 5) for b in range(1, a)]
    with pytest.raises(InputError, match="had to be dealt again"):
        Game.deal({"redeal": pairs}, 3)


def test_without_a_radio_nobody_signals(refusal):
    game = scripted(mission={"radio": {"silent": "crew"}}, holding={1: "P9"})
    assert not [move for move in game.legal_moves if "radio" in move]
    assert refusal(game, "1 radio P9 highest").endswith("has no radio. [radio.silent]")
