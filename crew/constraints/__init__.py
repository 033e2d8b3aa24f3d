"""The rules as Boolean constraints, each labelled with its clause. `docs/constraints.md` says how.

`formula` and its class `Formula` are public. The rest is private, and may change in any release.

Every rule is one function over terms (`crew.logic`). On variables it gives a formula, and on
known cards a plain ``bool``; so searches, known games and proofs all use the same statement.

**Search** for games. Whatever is not given is left to the solver::

    search = Search(table)                        # any deal, any tasks
    search = Search(table, Deal(hands), tasks, roles, moves, distress=True, radio=True, horizon=4)
    search = Search.of(record, backend="cadical") # go on from a record
    solved_game(search, "won")                    # in crew.generate: solves, and replays

- `search.outcome` has the terms `won`, `lost`, `won_in(t)`, `lost_in(t)`, `won_by(t)`,
  `lost_by(t)`, `breaks(clause, part)`, and `parts`: a term for each `Part`, such as
  ``Part("task", 0)``, ``Part("token", "omega")`` or ``Part("goal", "no-nines")``.
  ``search.solver.check(search.outcome.parts)`` asks for a win, and its core is a set of parts.
- Conditions of your own are terms over `search.dealt` and `search.states` (`State`),
  `search.setup` (`SetUp`), `search.tricks` (`Trick`), `search.draws`, `search.distress`,
  `search.direction`, `search.passes`, ``search.signal(t, seat)`` (`Signal`) and
  ``search.outcome.judgements[t - 1].score`` (`Score`); `sets` has the words for sets of cards.
  Pass them to `solver.check` for one question, or to `require` for all. `model[term]` reads it.
- `search.constraints` lists the labelled checks, and `search.facts` the implied ones.

**KnownGame**: the constraints' own answers about a known game::

    game = KnownGame.of(start, moves)
    game.legal_moves(), game.broken(move), game.after(move)
    game.verdict, game.winners, game.turn, game.token(seat), game.reminder(seat)

**Proofs** take a state of variables from `proofs.free`, and apply one step to it:

========================  =================================  ===================================
Module                    What a step must obey              What follows
========================  =================================  ===================================
`deal`                    `deal_checks`, `drawn_from_pile`   `dealt`, `first_setup`
`tricks`                  `trick_checks`, `card_checks`      `trick_of`, `after_trick`
`radio`                   `sender_checks`, `signal_checks`   `after_signal`, `token_is_green`
`passing`                 `pass_checks`, `draw_checks`       `after_passes`, `after_draws`
`roles`                   `appoint_checks`                   `after_appointing`
`draft`                   `draft_checks`                     `after_drafting`
`bids`                    `bid_check`                        `after_bidding`
`assignment`              `takes_free_task`,                 `after_take`, `after_giving`,
                          `assign_checks` and others         `after_moving_tokens`
`verdict`                 `Judgement.checks`                 `first_score`, `judge`, `Outcome`
========================  =================================  ===================================

`goals.meets` is a goal's late meaning.

**Faulty rule sets** hold within a block. Build searches, known games and formulas inside it::

    with dropped("trick.follow"): ...
    with altered({goals.has_lapsed: lambda tasks_over: False}): ...

`rules_of(clause)` lists a clause's rules, which `crew.model.clauses.STATED_BY` knows as well.
"""

from typing import TYPE_CHECKING

from crew.constraints.deal import Deal
from crew.constraints.known_game import KnownGame, Verdict
from crew.constraints.rules import Check, Condition, Rule, altered, dropped, obeyed, rules_of
from crew.constraints.score import Score
from crew.constraints.search import Search
from crew.constraints.state import SetUp, State, Trick
from crew.constraints.verdict import Outcome, Part
from crew.logic import Impossible, Unknown

__all__ = ["Formula", "formula"]

# These take and give a `Game`, so they live in `crew.api`, and are fetched only when asked for.
if TYPE_CHECKING:
    from crew.api.formula import Formula, formula
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        import crew.api.formula

        return getattr(crew.api.formula, name)

    def __dir__() -> list[str]:
        return [*globals(), *__all__]
