"""What it means for a claim to stand alike in the reference and in the constraints."""

from crew.constraints import Check, obeyed
from crew.constraints.score import Standing
from crew.engine.state import Loss
from crew.logic import Term, Var, and_, not_
from proofs.equivalence.agreement import Agreement
from proofs.evaluator.library import is_instance
from proofs.evaluator.operations import equal, first
from proofs.evaluator.values import Value, choose, if_then, kind_of, ways_of


def is_open(standing: Standing) -> Term:
    return and_(obeyed(standing.checks), not_(standing.safe))


def stands_alike(
    both: Agreement, what: str, found: Value, standing: Standing, when: Term = True
) -> None:
    """Both sides say lost, safe or open, and the clause that the reference cites is broken."""
    lost = not_(obeyed(standing.checks))
    says_safe, says_open = equal(found, "safe"), equal(found, "open")
    says_lost = is_instance(found, Loss)
    both.holds(
        f"the constraints do not find {what} both lost and safe",
        not_(and_(lost, standing.safe)),
        when,
    )
    both.same(f"Whether {what} is lost", says_lost, lost, when)
    both.same(f"Whether {what} is safe", says_safe, standing.safe, when)
    both.same(f"Whether {what} is open", says_open, is_open(standing), when)
    losses = choose((guard, way) for guard, way in ways_of(found) if kind_of(way) is Loss)
    both.cites(both.evaluator.attribute(losses, "rule"), standing.checks, and_(when, says_lost))


def any_past(shape: Standing, name: str) -> tuple[Standing, Value]:
    """Any standing with these clauses, and the same in the reference.

    The reference may have cited any of the clauses that are broken.
    """
    checks = [Check(c.clause, Var(f"held({name}, {n})")) for n, c in enumerate(shape.checks)]
    safe = and_(Var(f"was_safe({name})"), obeyed(checks))
    broken = [(not_(holds), Loss(clause, "")) for clause, holds in checks]
    cited = [(and_(Var(f"cited({name}, {n})"), g), loss) for n, (g, loss) in enumerate(broken)]
    return Standing(checks, safe), first([*cited, *broken], if_then(safe, "safe", "open"))
