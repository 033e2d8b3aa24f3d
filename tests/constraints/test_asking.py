"""`crew.constraints.formula`, as a user meets it, against the reference."""

import random
import subprocess
import sys
from itertools import product
from pathlib import Path

import pytest
import z3

import crew
from crew import Disagreement, Game, IllegalMove, InputError
from crew.constraints import Search, dropped, formula
from crew.logic import Var
from crew.model.cards import DECK
from crew.model.clauses import clauses
from crew.model.moves import MARKS
from tests.constraints.tables import table

ROOT = Path(__file__).parents[2]
HANDS = [
    "P1 P6 P7  G2 G4 G5 G7  Y1 Y5  R1",
    "P8  B2 B3 B5 B7  G3  Y6 Y8  R2 R4",
    "P2 P3 P5 P9  B4 B6  G6 G9  Y7 Y9",
    "P4  B1 B8 B9  G1 G8  Y2 Y3 Y4  R3",
]
CHALLENGE = [
    "P1 P2 P3 P4 P5 P6 P7 R2 R3 R4",
    "P8 B1 B2 B3 B4 B5 B6 B7 B8 B9",
    "P9 Y1 Y2 Y3 Y4 Y5 Y6 Y7 Y8 Y9",
]


def lasting(tricks, **keys):
    """A mission that is won by that trick, whatever is played."""
    return {"goals": {"long": {"count": "tricks", "at_least": tricks}}, **keys}


def solver_of(*expressions):
    solver = z3.SimpleSolver()
    solver.set(max_conflicts=50_000)
    solver.add(*expressions)
    return solver


def possible(solver, *expressions):
    answer = solver.check(*expressions)
    assert answer != z3.unknown
    return answer == z3.sat


def of_kind(game, verb):
    return [move.split() for move in game.legal_moves if f" {verb} " in move]


def shown(f, trick, seat, card, mark=None):
    return f.signals(trick, int(seat), card, mark)


def assert_same_signals(f, solver, game, deck):
    """No other signal is possible before the coming trick, and each legal one is."""
    trick, seats, moves = len(game.tricks) + 1, range(len(game.hands)), game.legal_moves
    legal, others = [[] for _ in seats], []
    for seat, card, mark in product(seats, deck, (*MARKS, None)):
        is_legal = f"{seat} radio {card} {mark or ''}".strip() in moves
        (legal[seat] if is_legal else others).append(f.signals(trick, seat, card, mark))
    assert sum(map(len, legal)) == len(of_kind(game, "radio"))
    assert not possible(solver, z3.Or(others))
    for place in range(max(map(len, legal))):
        assert possible(solver, *(own[place] for own in legal if own[place:]))
    return sum(map(len, legal))


EXCHANGE = {"exchange": {"after_trick": 1}}
SILENT = {"roles": {"mute": "commander-picks"}, "radio": {"silent": "mute"}}


@pytest.mark.parametrize(
    ("keys", "crew_", "open_before"),
    [
        (EXCHANGE, {"players": 5}, [1, 2, 3]),
        ({"radio": {"dead_zone": True}}, {"players": 3, "variant": "challenge"}, [1, 2, 3]),
        ({"radio": {"from_trick": 3}}, {"players": 2}, [3]),
        (SILENT, {"rulings": {"radio-timing": "first-trick", "singleton-mark": "any"}}, [1]),
    ],
)
def test_the_signals_along_a_game_are_those_of_the_reference(keys, crew_, open_before):
    """One formula, made before any move, is told each move as it is made."""
    rng, game = random.Random(1), Game.deal(lasting(3, **keys), seed=2, **crew_)
    deck = [card for card in DECK if "variant" not in crew_ or (card[0] != "G" and card != "R1")]
    f, found, signals = formula(game), [], []
    solver = solver_of(f.rules)
    for _, _, role, seat in of_kind(game, "appoint")[:1]:
        game = game.play(f"{game.commander} appoint {role} {seat}")
        solver.add(z3.Bool(f"role({role}, {seat})"))
    for trick in range(1, 5):
        while draws := of_kind(game, "draw"):
            seat, _, card = rng.choice(draws)
            game = game.play(f"{seat} draw {card}")
            solver.add(z3.Bool(f"draws({seat}, {card})"))
        found += [trick] * bool(assert_same_signals(f, solver, game, deck))
        if game.verdict.result != "open":
            break
        sender = None
        if legal := of_kind(game, "radio"):
            sender, _, *signal = words = rng.choice(legal)
            game = game.play(" ".join(words))
            signals.append(shown(f, trick, sender, *signal))
            solver.add(signals[-1])
        quiet = (seat for seat in range(len(game.hands)) if str(seat) != sender)
        solver.add([z3.Not(f.signals(trick, *each)) for each in product(quiet, deck)])
        while len(game.tricks) < trick:
            card = rng.choice(game.legal_cards)
            solver.add(f.plays(trick, game.turn, card))
            game = game.play(card)
        assert not possible(solver, z3.Not(f.wins(trick, game.tricks[-1].winner)))
    assert found == open_before
    assert possible(solver, f.won)
    assert f.game(solver.model()) == game


@pytest.mark.parametrize(("ruling", "drawable"), [("spared", False), ("drawable", True)])
def test_the_exchange_spares_a_shown_card_unless_the_ruling_says_otherwise(ruling, drawable):
    mission = lasting(3, exchange={"after_trick": 2})
    rulings = {"exchange-radio-card": ruling}
    f = formula(Game(CHALLENGE, mission=mission, variant="challenge", rulings=rulings))
    solver = solver_of(f.rules, f.plays(3, 1, "P7"))
    assert possible(solver, f.signals(1, 0, "P7", "highest")) == drawable
    assert possible(solver, f.signals(1, 0, "P1"), f.signals(3, 1, "P7", "lowest"))
    moves = f.game(solver.model()).moves
    assert moves.index("1 draw P7") < moves.index("1 radio P7 lowest")


def test_moves_already_made_are_settled():
    moves = ["0 radio P7 highest", "R2", "B4", "R3", "R1", "2 radio P2 lowest", "G1", "G2"]
    game = Game(HANDS, mission=lasting(3), moves=moves)
    f = formula(game, players=4, variant="standard", rulings={})
    settled = [f.dealt(0, "R1"), f.plays(1, 3, "R3"), f.wins(1, 3), f.plays(2, 0, "green 2")]
    assert all(map(z3.is_true, [*settled, f.signals(1, 0, "P7"), f.signals(2, 2, "P2", "lowest")]))
    assert z3.is_false(f.signals(1, 0, "P7", "only")) and z3.is_false(f.signals(1, 2, "P2"))
    solver = solver_of(f.rules)
    assert not possible(solver, f.signals(2, 1, "B7")), "the trick has begun"
    assert not possible(solver, z3.Or(f.signals(3, 0, "Y5"), f.signals(3, 2, "Y9"))), "only once"
    assert possible(solver, f.signals(3, 1, "B7"))
    found = f.game(solver.model())
    assert found.moves[: len(moves)] == game.moves and "1 radio B7 highest" in found.moves


@pytest.mark.parametrize("past_the_verdict", [[], ["Y4", "Y5", "Y8", "Y9", "P9"]])
def test_a_decided_game_is_played_out_and_keeps_its_verdict(past_the_verdict):
    lost = Game.load(ROOT / "docs/examples/games/one-slip.toml")
    f = formula(Game.from_dict(lost.to_dict() | {"moves": [*lost.moves, *past_the_verdict]}))
    solver = solver_of(f.rules)
    assert z3.is_false(f.won) and z3.is_false(f.clauses["task.owner"])
    assert z3.is_true(f.clauses["token.omega"])
    assert possible(solver, f.plays(7, 3, "B9")) == (not past_the_verdict)
    assert not possible(solver, f.signals(9, 0, "G7"))
    assert possible(solver)
    assert f.game(solver.model()) == lost


@pytest.mark.parametrize("made", [[], ["crew distress left", "0 pass P7"]])
def test_a_passed_card_can_be_shown_if_the_distress_signal_is_allowed_or_sent(made):
    game = Game(CHALLENGE, mission=lasting(1), variant="challenge", moves=made)
    f = formula(game, distress=not made)
    solver = solver_of(f.rules, f.dealt(0, "P7"), f.signals(1, 1, "P7", "lowest"))
    assert possible(solver)
    assert {"crew distress left", "0 pass P7"} <= set(f.game(solver.model()).moves)
    if not made:
        stolen = solver_of(
            f.clauses["trick.held"], f.plays(1, 1, "Y1"), ~z3.Bool("distress(right)")
        )
        assert possible(stolen)
        assert not possible(stolen, f.clauses["distress.pass"])


@pytest.fixture(scope="module")
def any_deal():
    return formula(11, 3, variant="challenge")


def test_a_mission_has_games_on_any_deal(any_deal):
    f = any_deal
    solver = z3.Solver()
    solver.add(f.rules, f.won, f.dealt(2, "R4"), f.signals(2, 1, "P5", "only"), f.wins(1, 0))
    assert solver.check() == z3.sat
    game = f.game(solver.model())
    assert (game.verdict.result, game.commander, game.tricks[0].winner) == ("won", 2, 0)
    assert "1 radio P5 only" in game.moves and game.roles == {"chosen": 0}
    assert not possible(solver, f.signals(1, 0, "B5")), "one of the two must keep silent"
    assert [str(f.dealt(0, "pink 5")), str(f.plays(10, 2, "r4"))] == [
        "dealt(0, P5)",
        "plays(10, 2, R4)",
    ]


def test_the_solver_is_told_what_it_cannot_count(any_deal):
    """With no card left over, rocket 4 is played."""
    f = any_deal
    solver = solver_of(
        f.rules, f.dealt(0, "R4"), *(z3.Not(f.plays(t, 0, "R4")) for t in range(1, 11))
    )
    solver.set(max_conflicts=100)
    assert solver.check() == z3.unsat


@pytest.fixture(scope="module")
def strict():
    """A formula in which each clause of the radio has something to forbid."""
    radio = {"dead_zone": True, "from_trick": 2, "silent": "commander"}
    game = Game(HANDS, mission=lasting(3, radio=radio))
    f = formula(game)
    solver = solver_of(*(z3.Implies(z3.Bool(name), rule) for name, rule in f.clauses.items()))
    return f, solver


def test_the_rules_are_the_clauses_together(strict):
    f, _ = strict
    listed = [c.id for c in clauses().values() if c.kind in ("deal", "move", "effect")]
    assert list(f.clauses) == listed and len(f.clauses) == len(listed)
    assert not possible(solver_of(f.rules != z3.And(*f.clauses.values())))
    two_winners = solver_of(f.clauses["deal.leftover"], f.wins(1, 0), f.wins(1, 1))
    assert possible(two_winners), "the implied facts forbid nothing by themselves"
    assert z3.is_true(f.clauses["trick.trump"])
    assert "view.hands" not in f.clauses and f.clauses.get("trick.folow") is None


FORBIDDEN = {
    "trick.held": lambda f: [f.plays(1, 1, "P9")],
    "trick.turn": lambda f: [f.plays(1, 1, "B2"), f.plays(1, 1, "B3")],
    "trick.follow": lambda f: [f.plays(1, 1, "B2"), f.plays(1, 2, "Y9")],
    "verdict.final": lambda f: [f.signals(4, 0, "P7")],
    "radio.once": lambda f: [f.signals(2, 0, "P7"), f.signals(3, 0, "P1")],
    "radio.held": lambda f: [f.signals(2, 0, "P9")],
    "radio.no-rocket": lambda f: [f.signals(2, 0, "R1")],
    "radio.mark": lambda f: [f.plays(1, 0, "Y1"), f.signals(2, 0, "P6")],
    "radio.dead-zone": lambda f: [f.signals(2, 0, "P7", "highest")],
    "radio.disruption": lambda f: [f.signals(1, 0, "P7")],
    "radio.silent": lambda f: [f.signals(2, 1, "B7")],
}


@pytest.mark.parametrize("clause", FORBIDDEN)
def test_leaving_out_a_clause_allows_what_it_forbids(strict, clause):
    f, solver = strict
    question = FORBIDDEN[clause](f)
    assert not possible(solver, *question, *map(z3.Bool, f.clauses))
    assert possible(solver, *question, *(z3.Bool(name) for name in f.clauses if name != clause))
    with pytest.raises(IllegalMove, match="no legal game") as refusal:
        f.game(solver.model())
    assert refusal.value.rule == clause


def test_a_loss_can_be_asked_for_by_its_clause():
    f = formula(Game(HANDS, mission=3, tasks=["Y8", "B6"], moves=["1 take Y8", "2 take B6"]))
    solver = solver_of(f.rules, z3.Not(f.clauses["token.number"]), f.clauses["task.owner"])
    assert not possible(solver, f.won)
    assert not possible(solver, f.plays(1, 1, "P7")), "no distress signal was asked for"
    assert possible(solver)
    assert f.game(solver.model()).verdict.rule == "token.number"


def test_a_game_that_the_reference_refuses_is_never_given_out():
    with dropped("radio.no-rocket"):
        f = formula(Game(CHALLENGE, mission=lasting(1), variant="challenge"))
    solver = solver_of(f.rules, f.signals(1, 0, "R2"))
    assert possible(solver)
    with pytest.raises(Disagreement, match="a rocket is never shown"):
        f.game(solver.model())


def model_without_rules():
    solver = solver_of()
    solver.check()
    return solver.model()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda f: f.dealt(3, "P5"), "seat: expected a whole number from 0 to 2, not 3"),
        (lambda f: f.wins(1, -1), "seat: .* not -1"),
        (lambda f: f.wins(0, 1), "trick: expected a whole number from 1 to 10, not 0"),
        (lambda f: f.plays(11, 0, "P5"), "trick: .* not 11"),
        (lambda f: f.plays(1, 0, "P10"), 'card: "P10" is not a card'),
        (lambda f: f.dealt("P5", 0), 'seat: .* not "P5"'),
        (lambda f: f.dealt(0, "G5"), "card: the challenge is played without G5"),
        (lambda f: f.signals(1, 0, "P5", "higest"), 'mark: .* Did you mean "highest"'),
        (lambda f: f.clauses["trick.folow"], 'clause: .* Did you mean "trick.follow"'),
        (lambda f: f.clauses[3], "clause: expected an id"),
        (lambda f: f.clauses["view.hands"], "is about what a seat may know"),
        (lambda f: f.clauses["logbook.order"], "is about the logbook"),
        (lambda f: f.game(z3.sat), r"model: expected what a Z3 solver's model\(\) returns"),
        (lambda f: f.game(model_without_rules()), "no legal game: it breaks deal.hands"),
        (lambda _: formula(51), "51"),
        (lambda _: formula(1, 6), "players: "),
        (lambda _: formula({"players": [3]}, 4), "is for 3 players"),
        (lambda _: formula(1, distress="maybe"), "distress: "),
        (lambda _: formula(Game(HANDS), 3), "this game has 4 players, not 3"),
        (lambda _: formula(Game(HANDS), variant="challenge"), "variant is standard"),
        (lambda _: formula(Game(HANDS), rulings={"self-pick": "allowed"}), "other rulings"),
    ],
)
def test_unusable_arguments_are_refused_with_their_cause(any_deal, call, cause):
    with pytest.raises(InputError, match=cause):
        call(any_deal)


def test_a_mission_is_given_as_to_check():
    path = ROOT / "docs/examples/missions/fair-shares.toml"
    assert repr(formula(path, 5)) == "<Formula 'Fair shares': 5 players, 8 tricks>"
    assert (
        repr(formula(crew.Mission.load({"title": "Two"}), 2))
        == "<Formula 'Two': 2 players, 13 tricks>"
    )


def test_other_searches_hold_no_signals():
    search = Search(table(1), horizon=1)
    assert not any(check.clause.startswith("radio.") for check in search.constraints)
    assert search.signal(1, 0).card == {}
    assert isinstance(Search(table(1), horizon=1, radio=True).signal(1, 0).card["P5"], Var)


def test_the_name_is_there_after_import_crew_which_loads_no_solver():
    code = """
import sys, crew
assert not {"z3", "pysat", "crew.constraints"} & set(sys.modules)
assert "formula" in dir(crew.constraints) and "z3" not in sys.modules
from crew.constraints import formula
assert formula is crew.constraints.formula
assert not hasattr(crew, "formula") and not hasattr(crew.constraints, "formulas")
"""
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=False).returncode == 0
