"""What the stepper is told of each card, scene by scene."""

from rules_site.site import record_of

from crew.conform import vectors
from crew.pages.stepper import stepper_of


def stepper(clause, shown="obeyed", **options):
    return stepper_of(record_of(vectors.example(clause, shown)["game"]), **options)


def test_jarvis_turns_a_card_up_after_the_trick():
    jarvis = stepper("jarvis.uncover").seats[2]
    assert jarvis.cards["P6"] == ["held", "played", "gone"]
    assert jarvis.cards["B1"] == ["covered", "held", "played"]
    assert list(jarvis.cards)[:4] == ["P3", "P8", "P6", "B1"]


def test_an_exchanged_card_changes_rows():
    game = stepper("exchange.draw")
    seat, card = game.story.scenes[-1].plays[0]
    assert game.seats[seat].cards[card] == ["away", "away", "played"]
    assert game.seats[seat - 1].cards[card] == ["held", "held", "away"]


def test_an_illegal_lead_has_a_scene_of_its_own():
    game = stepper("trick.lead", "broken")
    scene = game.story.scenes[-1]
    assert (scene.number, [each.flag for each in game.staged(scene)]) == (2, ["illegal"])


def test_a_mark_stays_beside_its_seat():
    assert stepper("radio.stale").seats[0].radio[-1] == "shows B6 as highest"


def test_one_seats_view_hides_the_other_hands():
    assert [row.hidden for row in stepper("view.hands", seen_by=0).seats] == [False, *[True] * 3]
