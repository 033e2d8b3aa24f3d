"""Reading the constraints' sets and choices when nothing in them is unknown."""

from crew.logic import known


def members(terms):
    """The cards, tokens or marks that are in a set."""
    return frozenset(member for member, term in terms.items() if known(term))


def seats_in(choice):
    """The seats that are chosen: one, unless a rule is faulty."""
    return [seat for seat, term in enumerate(choice) if known(term)]
