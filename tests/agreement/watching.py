"""Which faults could change what some code does, found in one run of it without any fault.

Each function that a fault replaces is called together with its faulty versions. While a faulty
version has given all the same answers, the code would have run the same way with that fault.
"""

import inspect
import sys
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from functools import cache
from types import FunctionType

from crew.constraints import Rule, altered
from crew.model.errors import IllegalMove


@contextmanager
def watching(faults):
    """Gives a set, which gains the name of each fault that answers a call differently."""
    differing, versions, is_trying = set(), defaultdict(dict), False
    for name, fault in faults.items():
        for target, faulty in _replaced_by(fault).items():
            versions[target][name] = faulty

    def watched(function, faulty):
        def call(*arguments, **named):
            nonlocal is_trying
            if not is_trying and (waiting := faulty.keys() - differing):
                is_trying = True
                right = _answer(function, arguments, named)
                differing.update(
                    n for n in waiting if _answer(faulty[n], arguments, named) != right
                )
                is_trying = False
            return function(*arguments, **named)

        return call

    with ExitStack() as stack:
        for target, faulty in versions.items():
            stack.enter_context(_diverted(target, watched(_in_force(target), faulty)))
        yield differing


def _answer(function, arguments, named):
    """No comparison reads the wording of a refusal. A crash is unlike any other answer."""
    try:
        return function(*arguments, **named)
    except IllegalMove as illegal:
        return IllegalMove, illegal.rule
    except Exception as crash:
        return crash


@cache
def _replaced_by(fault):
    """The rules and functions that a fault replaces, each with its faulty version."""

    def identity(target):
        return target.in_force if isinstance(target, Rule) else target.__code__

    before = {target: identity(target) for target in _targets()}
    with fault.installed():
        replaced = {each: _in_force(each) for each in before if identity(each) is not before[each]}
    assert replaced, f"no function is replaced by this fault: {fault.description}"
    return replaced


def _targets():
    for name, module in list(sys.modules.items()):
        if name.startswith(("crew.engine.", "crew.constraints.")):
            for each in vars(module).values():
                if isinstance(each, Rule | FunctionType):
                    yield each if isinstance(each, Rule) else inspect.unwrap(each)


def _in_force(target):
    if isinstance(target, Rule):
        return target.in_force
    copy = FunctionType(target.__code__, target.__globals__, argdefs=target.__defaults__)
    copy.__kwdefaults__ = target.__kwdefaults__
    return copy


@contextmanager
def _diverted(target, to):
    """Every call goes to another function, however the target was imported."""
    if isinstance(target, Rule):
        with altered({target: to}):
            yield
        return
    before = target.__code__, target.__kwdefaults__
    target.__code__, target.__kwdefaults__ = _divert.__code__, {"_to": to}
    try:
        yield
    finally:
        target.__code__, target.__kwdefaults__ = before


def _divert(*arguments, _to, **named):
    return _to(*arguments, **named)
