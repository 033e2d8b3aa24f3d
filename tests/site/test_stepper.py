"""What the stepper is told of each card, scene by scene."""

from rules_site.lessons import by_id
from rules_site.site import record_of

from crew.conform import vectors
from crew.pages.stepper import Staged, stepper_of


def stepper(clause, shown="obeyed", **options):
    return stepper_of(record_of(vectors.example(clause, shown)["game"]), **options)


def test_jarvis_turns_a_card_up_after_the_trick():
    jarvis = stepper("jarvis.uncover").seats[2]
    assert jarvis.cards["P6"] == ["held", "played", "gone"]
    assert jarvis.cards["B1"] == ["covered", "held", "played"]
    assert list(jarvis.cards)[:4] == ["P3", "P8", "P6", "B1"]


def scenes(game):
    return [(game.name(scene), game.staged(scene)) for scene in game.story.scenes]


def test_an_exchanged_card_changes_rows_in_a_scene_of_its_own():
    game = stepper("exchange.draw")
    seat, card = game.story.scenes[-1].plays[0]
    assert [name for name, _ in scenes(game)][1:] == ["Trick 1", "The exchange", "Trick 2"]
    assert game.seats[seat].cards[card] == ["away", "away", "held", "played"]
    assert game.seats[seat - 1].cards[card] == ["held", "held", "away", "away"]


def test_a_signal_is_a_scene_before_its_trick():
    game = stepper("setup.order")
    _, (distress, passes), radio, trick = scenes(game)
    assert (distress, [each.card for each in passes]) == (
        "The distress signal",
        ["P1", "G1", "B1", "Y3"],
    )
    assert radio == ("Before trick 1", [Staged(0, "P7", "highest", mark="highest")])
    assert trick == ("Trick 1", [Staged(1, "B9", "task")])
    assert list(game.events(game.story.scenes[-1])) == []


def test_an_illegal_signal_stays_in_the_trick_that_it_interrupts():
    name, cards = scenes(stepper("radio.timing", "broken"))[-1]
    assert (name, [each.flag for each in cards]) == ("Trick 1", ["", "illegal"])


def test_an_illegal_lead_has_a_scene_of_its_own():
    name, cards = scenes(stepper("trick.lead", "broken"))[-1]
    assert (name, [each.flag for each in cards]) == ("Trick 2", ["illegal"])


def test_every_card_of_every_example_stands_over_the_seat_that_the_reference_names():
    refused = 0
    for vector in (v for v in vectors.suite() if "." in v["id"].partition("-")[0]):
        game = stepper_of(record_of(vector["game"]))
        for scene in game.story.scenes:
            for each in game.staged(scene):
                if each.look == "refused":
                    refused += 1
                    assert game.story.illegal.reason.startswith(f"seat {each.seat} "), vector["id"]
                elif each.flag != "draws":
                    assert each.card in game.seats[each.seat].cards, vector["id"]
    assert refused > 40


def test_the_token_lies_on_the_shown_card_until_that_is_played():
    first, second, third, _ = stepper_of(
        record_of(by_id()["radio.reminder-green-and-red"]["game"])
    ).seats
    assert first.radio == ["green", "laid", "laid"]
    assert second.radio == ["green"] * 3
    assert (third.radio, third.cards["B1"]) == (
        ["green", "laid", "red"],
        ["held", "shown", "played"],
    )
    assert stepper("radio.dead-zone").seats[0].radio == ["green", "red"]
    assert stepper("trick.follow").seats[0].radio == []


def test_the_last_trick_names_the_card_left_over():
    game = stepper("deal.leftover")
    assert [game.left_over(scene) for scene in game.story.scenes] == [[]] * 13 + [["Y8"]]


def test_one_seats_view_hides_the_other_hands_and_a_secret_bid():
    assert [row.hidden for row in stepper("view.hands", seen_by=0).seats] == [False, *[True] * 3]
    for seat, told in (0, "Seat 2 makes a secret bid."), (2, "Seat 2 bids 3."):
        game = stepper("view.bid", seen_by=seat)
        assert list(game.events(game.story.scenes[0]))[-1] == told


def test_a_card_that_jarvis_draws_takes_the_place_of_the_one_that_it_lost():
    jarvis = stepper("jarvis.exchange").seats[2]
    assert list(jarvis.cards)[:4] == ["P3", "P8", "B8", "P6"]


def test_a_shown_cards_place_says_nothing_of_a_hidden_hand():
    assert list(stepper("view.hands", seen_by=0).seats[2].cards)[-1] == "G9"


def test_a_brief_example_leaves_out_only_tasks_that_play_no_part():
    clauses = "radio.once", "task.draft", "task.owner", "task.leftover"
    assert [stepper(each, brief=True).shows_tasks for each in clauses] == [False, True, True, True]
    assert stepper("radio.once").shows_tasks


def test_the_set_up_says_who_has_a_role_and_why():
    game = stepper("role.left-of")
    assert game.said(0) == {0: [], 1: ["commander"], 2: ["collector"], 3: []}
    told = "Seat 1 has P9, so seat 2, on their left, is the collector."
    assert list(game.events(game.story.scenes[0])) == [told]
