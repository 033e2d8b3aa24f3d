"""Terms as ordinary Z3 expressions, and Z3's models as ours. Importing this module loads Z3."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import z3

from crew.logic.solver import NAMES
from crew.logic.terms import And, Between, Model, Not, Or, Term, Var

Expression: TypeAlias = z3.BoolRef
Z3Model: TypeAlias = z3.ModelRef


def is_model(value: object) -> bool:
    """Whether this is one of Z3's models."""
    return isinstance(value, z3.ModelRef)


class Translation:
    """Expressions in Z3's default context, each made once. Variables keep their names.

    Z3's Python classes are slow, so only the expression that is asked for is wrapped in one.
    """

    def __init__(self) -> None:
        self._context = z3.main_ctx()
        self._made: dict[Term, Any] = {}
        self._kept = z3.AstVector(ctx=self._context)
        """Z3 frees an expression that nothing holds."""
        self._variables: dict[str, Expression] = {}

    def expression(self, term: Term) -> Expression:
        """The expression that holds exactly when the term does."""
        return z3.BoolRef(self._ast(term), self._context)

    def model(self, values: Z3Model) -> Model:
        """The values of the variables translated so far. One that Z3 has left open is false."""
        context, true = self._context.ref(), {}
        if values.ctx is not self._context:
            values = values.translate(self._context)
        for name, variable in self._variables.items():
            constant = z3.Z3_get_app_decl(context, variable.ast)
            value = z3.Z3_model_get_const_interp(context, values.model, constant)
            true[name] = bool(value) and z3.Z3_get_bool_value(context, value) == z3.Z3_L_TRUE
        return Model(true, NAMES["z3"])

    def _ast(self, term: Term) -> Any:
        ast = self._made.get(term)
        if ast is None:
            ast = self._made[term] = self._keep(self._make(term))
        return ast

    def _make(self, term: Term) -> Any:
        context = self._context.ref()
        match term:
            case And():
                return z3.Z3_mk_and(context, *self._array(term.terms))
            case Or():
                return z3.Z3_mk_or(context, *self._array(term.terms))
            case Not():
                return z3.Z3_mk_not(context, self._ast(term.term))
            case Var():
                return self._variables.setdefault(term.name, z3.Bool(term.name)).ast
            case Between():
                return self._count(term)
            case bool():
                return z3.Z3_mk_true(context) if term else z3.Z3_mk_false(context)
        raise TypeError(f"not a term: {term!r}")

    def _count(self, count: Between) -> Any:
        context, (size, parts) = self._context.ref(), self._array(count.terms)
        if count.least == 0:
            return z3.Z3_mk_atmost(context, size, parts, count.most)
        at_least = self._keep(z3.Z3_mk_atleast(context, size, parts, count.least))
        if count.most == size:
            return at_least
        at_most = self._keep(z3.Z3_mk_atmost(context, size, parts, count.most))
        return z3.Z3_mk_and(context, 2, (z3.Ast * 2)(at_least, at_most))

    def _array(self, terms: Sequence[Term]) -> tuple[int, Any]:
        return len(terms), (z3.Ast * len(terms))(*[self._ast(term) for term in terms])

    def _keep(self, ast: Any) -> Any:
        z3.Z3_ast_vector_push(self._context.ref(), self._kept.vector, ast)
        return ast
