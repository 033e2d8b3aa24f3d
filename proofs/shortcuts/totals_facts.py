"""Counting: the facts that an argument may name.

Those of the totals have their own theorems. These are the facts of `LooseGames`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from crew.constraints import Search, Trick
from crew.constraints.sets import Cards, overlap, union
from crew.logic import Term, Var, all_of, at_most, exactly, implies, not_, or_
from crew.model.cards import ROCKET_4
from crew.model.mission import Mission
from crew.model.table import Table
from crew.shortcuts import loose_games
from crew.shortcuts.facts import CardSupply, Fact
from crew.shortcuts.loose_games import by_definition, gathered, of_one_trick, of_the_hands
from proofs.fault import miswritten
from proofs.induction import bare_setup
from proofs.shortcuts.totals_meaning import is_seated
from proofs.tables import CHALLENGE, FIVE, FOUR, JARVIS, JARVIS_CHALLENGE, THREE
from proofs.theorem import Case, Cases, theorem
from proofs.topics.tricks import any_legal_trick


@theorem(
    at=[JARVIS, FIVE, FOUR, THREE, CHALLENGE, JARVIS_CHALLENGE],
    faulty={
        "the-lowest-card-wins": miswritten(
            of_one_trick, "c.rank > card.rank", "c.rank < card.rank", "A 1 beats a 2."
        ),
        "jarvis-follows-unseen": miswritten(
            loose_games.of_the_play,
            " if seat != setup.jarvis",
            "",
            "JARVIS never turns up a card of a suit that it could not follow.",
        ),
        "no-card-is-drawn": miswritten(
            of_the_hands,
            "tricks[: table.mission.exchange_after]",
            "tricks",
            "A seat plays only the cards that it began with, even after an exchange.",
        ),
    },
)
def every_game_has_the_facts_of_an_argument(table: Table) -> Cases:
    """Each rule of the play that the argument for a conflict may name is true of every game.

    The facts about one trick are proved for any legal trick. The others are proved on the formula
    of a whole deal, without an exchange and with one after trick 1, from the rules on holding and
    following alone, and from `a_trick_is_won_with_one_of_its_own_cards`, `cards_are_conserved`,
    `only_the_odd_card_is_left_over` and `jarvis_is_dealt_the_odd_card`. A later exchange differs
    only in that more tricks come before it. The commander is seated as in `any_deal`, and the roles
    are those of `roles_share_a_seat_only_as_stated`.
    """
    now, trick, legal = any_legal_trick(table)
    setup = bare_setup(now)
    facts = [*(term for _, term in of_one_trick(table, trick)), *by_definition(setup, [trick])]
    yield Case([*legal, is_seated(setup), exactly(setup.commander, 1)], all_of(facts), "one trick")
    for name, after in {"a deal": None, "a deal with an exchange": 1}.items():
        search = Search(replace(table, mission=Mission(exchange_after=after)))
        stated = gathered(loose_games.of_the_play(search.setup, search.tricks))
        stated |= gathered(of_the_hands(search.table, search.states[0].hands, search.tricks))
        played = union(trick.cards for trick in search.tricks)
        yield _all_are_played(search, played, stated, f"{name}, at its end")
        once = stated.pop("played once")
        given = [c.holds for c in search.constraints if c.clause in ("trick.held", "trick.follow")]
        given.append(at_most(search.setup.commander, 1))
        yield Case(given, all_of(stated.values()), name)
        yield Case(list(_are_new(search.tricks)), once, f"{name}, card by card")


def _are_new(tricks: Sequence[Trick]) -> Iterator[Term]:
    """No trick holds a card of an earlier one: `a_trick_is_won_with_one_of_its_own_cards`."""
    played: Cards = {}
    for trick in tricks:
        yield not_(overlap(played, trick.cards))
        played = union([played, trick.cards])


def _all_are_played(search: Search, played: Cards, stated: dict[Fact, Term], name: str) -> Case:
    """The facts about the cards that are left, which are taken out of `stated`."""
    table, hands, jarvis = search.table, search.states[-1].hands, search.setup.jarvis
    left = {card: Var(f"left({card})") for card in table.deck}
    given = [or_(played[card], left[card]) for card in table.deck]
    given.append(at_most(left.values(), len(table.deck) % table.seats))
    if jarvis is not None:
        given += [implies(left[ROCKET_4], hands[jarvis][ROCKET_4]), is_seated(search.setup)]
    at_the_end = [f for f in stated if isinstance(f, CardSupply) or f == "rocket 4 is played"]
    return Case(given, all_of([stated.pop(fact) for fact in at_the_end]), name)
