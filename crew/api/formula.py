"""`crew.constraints.formula`: the rules for a user's own Z3 solver. Importing this loads Z3."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Final

from crew.api.arguments import RulingsLike, as_flag, as_rulings, crews
from crew.api.game import Game, game_of, record_of
from crew.api.mission import MissionLike, table_of
from crew.constraints.search import Search
from crew.files import Node
from crew.files.card_names import read_card
from crew.files.seats import Seats
from crew.generate.dealing import check_fit
from crew.generate.witness import decided
from crew.logic import Term, all_of, and_, implies, none_of, not_
from crew.logic.z3_terms import Expression, Translation, Z3Model, is_model
from crew.model.cards import Card, Seat
from crew.model.clauses import clauses
from crew.model.errors import IllegalMove, InputError
from crew.model.moves import MARKS
from crew.model.table import Table

_KINDS_OF_RULES: Final = ("deal", "move", "effect")


def formula(
    mission_or_game: MissionLike | Game,
    players: int | None = None,
    *,
    variant: str | None = None,
    rulings: RulingsLike = None,
    distress: bool = False,
) -> Formula:
    """Every game of a mission, on any deal, or every way for a `Game` to go on, as Z3 expressions.

    A mission and its crew are given as to `check`. A `Game` has its own crew and rulings.
    With `distress` the crew may send the signal, unless it is too late for that.

    >>> formula(1, players=4).plays(1, 0, "P5")
    plays(1, 0, P5)
    """
    distress = as_flag(distress, "distress")
    if isinstance(mission_or_game, Game):
        record = record_of(mission_or_game)
        _check_agrees(record.start.table, players, variant, rulings)
        return Formula(Search.of(record, distress=distress, radio=True, any_card=True))
    check_fit(table := table_of(mission_or_game, players, variant, rulings))
    return Formula(Search(table, distress=distress, radio=True, any_card=True))


class Formula:
    """What `formula` returns. Its expressions are `z3.BoolRef`, in Z3's default context.

    Tricks count from 1 and seats from 0. The cards are played out, even after the verdict.
    """

    def __init__(self, search: Search) -> None:
        self._search, self._table, self._z3 = search, search.table, Translation()
        self._clauses = _Clauses(search, self._z3)

    @property
    def rules(self) -> Expression:
        """The game is legal: all the `clauses` together. It may be won or lost."""
        return self._z3.expression(self._clauses.together)

    @property
    def clauses(self) -> Mapping[str, Expression]:
        """Each clause of the `rules`, by its id.

        A clause that loses an attempt is not listed, but can be looked up: it holds unless the
        attempt is lost by it. Any other id raises an `InputError` that is also a `KeyError`.
        """
        return self._clauses

    @property
    def won(self) -> Expression:
        """The attempt is won. A legal game that is not won is lost."""
        return self._z3.expression(self._search.outcome.won)

    def dealt(self, seat: Seat, card: str) -> Expression:
        """The seat was dealt the card, wherever it is now. JARVIS's may lie face down."""
        hand = self._search.dealt.hands[self._seat(seat)]
        return self._z3.expression(hand.get(self._card(card), False))

    def plays(self, trick: int, seat: Seat, card: str) -> Expression:
        """The seat plays the card in that trick."""
        played = self._search.tricks[self._trick(trick) - 1].plays[self._seat(seat)]
        return self._z3.expression(played.get(self._card(card), False))

    def wins(self, trick: int, seat: Seat) -> Expression:
        """The seat wins that trick."""
        winner = self._search.tricks[self._trick(trick) - 1].winner
        return self._z3.expression(winner[self._seat(seat)])

    def signals(self, trick: int, seat: Seat, card: str, mark: str | None = "any") -> Expression:
        """The seat shows the card by radio just before that trick. None does after the verdict.

        The `mark` is ``"highest"``, ``"only"``, ``"lowest"``, or ``None`` for the unmarked card
        of a dead zone. ``"any"`` stands for all four.
        """
        signal = self._search.signal(self._trick(trick), self._seat(seat))
        shown = signal.card.get(self._card(card), False)
        if mark is None:
            return self._z3.expression(and_(shown, none_of(signal.mark.values())))
        marked: dict[str, Term] = {each: signal.mark.get(each, False) for each in MARKS}
        marked["any"] = True
        word = Node(mark, label="mark").word(marked, "mark")
        return self._z3.expression(and_(shown, marked[word]))

    def game(self, model: Z3Model) -> Game:
        """The game in a model of the `rules`, up to its verdict. The reference replays it.

        A model that breaks a clause raises `IllegalMove`, or `InputError` if it has no legal deal.
        """
        if not is_model(model):
            raise Node(model, label="model").unwanted("what a Z3 solver's model() returns")
        values, search = self._z3.model(model), self._search
        broken = {check.clause for check in search.constraints if not values[check.holds]}
        if faults := [clause for clause in clauses().values() if clause.id in broken]:
            reason = f"the model is no legal game: it breaks {', '.join(c.id for c in faults)}."
            if any(clause.kind == "deal" for clause in faults):
                raise InputError(reason)
            raise IllegalMove(faults[0].id, reason)
        record = search.record(values, played_on=True)
        won = values[search.outcome.won]
        return game_of(decided(record, "won" if won else "lost", values.solver))

    def __repr__(self) -> str:
        table = self._table
        return f"<Formula {table.mission.title!r}: {table.players} players, {table.tricks} tricks>"

    def _trick(self, trick: int) -> int:
        return Node(trick, label="trick").number(1, self._table.tricks)

    def _seat(self, seat: Seat) -> Seat:
        return Seats(self._table.seats).read(Node(seat, label="seat"))

    def _card(self, name: str) -> Card:
        node = Node(name, label="card")
        if (card := read_card(node)) not in self._table.deck:
            raise node.fault(f"the {self._table.variant} is played without {card}.")
        return card


class _NoSuchClause(InputError, KeyError):
    """Bad input, and what a mapping must raise."""


class _Clauses(Mapping[str, Expression]):
    """A search's checks, gathered by clause. Each is translated when it is asked for."""

    def __init__(self, search: Search, translation: Translation) -> None:
        self._outcome, self._z3 = search.outcome, translation
        checks = search.constraints
        self._terms = {
            clause.id: all_of(check.holds for check in checks if check.clause == clause.id)
            for clause in clauses().values()
            if clause.kind in _KINDS_OF_RULES
        }
        # The implied facts hold only of legal games. Said so, they forbid nothing by themselves,
        # and so do not stand in for a clause that a user leaves out.
        legal, facts = all_of(self._terms.values()), all_of(search.facts)
        self.together = and_(legal, facts)
        """The same as all the terms, in a form that spares the solver the implication."""
        self._terms["deal.leftover"] = implies(legal, facts)

    def __getitem__(self, clause_id: str) -> Expression:
        node = Node(clause_id, label="clause")
        try:
            if not isinstance(clause_id, str):
                raise node.unwanted('an id such as "trick.follow"')
            clause = clauses()[node.word(clauses(), "clause")]
            if clause.kind in ("view", "logbook"):
                about = "what a seat may know" if clause.kind == "view" else "the logbook"
                raise node.fault(f"{clause.id} is about {about}, of which a formula says nothing.")
        except InputError as error:
            raise _NoSuchClause(*error.faults) from None
        if clause.kind == "loss":
            return self._z3.expression(not_(self._outcome.breaks(clause.id)))
        return self._z3.expression(self._terms[clause.id])

    def __iter__(self) -> Iterator[str]:
        return iter(self._terms)

    def __len__(self) -> int:
        return len(self._terms)

    def __repr__(self) -> str:
        return f"<clauses {', '.join(self)}>"


def _check_agrees(
    table: Table, players: int | None, variant: str | None, rulings: RulingsLike
) -> None:
    """A game's crew and rulings may be repeated, but not changed."""
    if players is not None and Node(players, label="players").number(2, 5) != table.players:
        raise InputError(f"players: this game has {table.players} players, not {players}.")
    if variant is not None and crews(None, variant)[0][1] != table.variant:
        raise InputError(f"variant: this game's variant is {table.variant}, not {variant}.")
    if rulings is not None and as_rulings(rulings) != table.rulings:
        raise InputError("rulings: this game is played under other rulings. Leave them out.")
