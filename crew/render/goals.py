"""A goal in words. What is said holds for each of the tables that it is said of.

For one crew, goals that are judged differently get different sentences. So an opening such as
"for each colour" reaches to the end of its sentence or numbered part, and never less far.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Final, TypeAlias, assert_never

from crew.model.goals import (
    AddingUpTo,
    AfterEveryTrick,
    AllBut,
    AllOf,
    AnyOf,
    At,
    AtTheEnd,
    ByCrewSize,
    CardsWon,
    Claim,
    Containing,
    Everyone,
    ForEachSeat,
    ForEachSet,
    ForSomeSeat,
    ForSomeSet,
    Goal,
    InEveryRun,
    InOrder,
    InSomeRun,
    Member,
    NamedCards,
    NotAt,
    Phrase,
    Rival,
    SizeOf,
    Tally,
    Test,
    Tricks,
    UntilTasksDone,
    WonBy,
)
from crew.model.phrases import found_in, rewritten
from crew.model.table import Table
from crew.model.wording import counted, listed, ordinal
from crew.render.comparisons import comparison, in_a_row, is_all
from crew.render.deeds import Clause
from crew.render.differences import balance
from crew.render.names import all_of, by_crews, capitalised, is_out_of_the_game, one_by_one
from crew.render.scene import EVERY_OTHER, Scene
from crew.render.tallies import HALVES, bars_rockets, counting, trick_numbers

_Parts: TypeAlias = AllOf[Claim] | AnyOf[Claim]
_LETTERS: Final = "XYZ"


def goal_sentence(goal: Goal, *tables: Table) -> str:
    """What a goal asks at these tables, and then what is not as it seems at any of them."""
    claims = [(table, _simplified(goal.claim, table)) for table in tables]
    if all(claim == claims[0][1] for _, claim in claims):
        said = [str(_told(claims[0][1], Scene(tables)))]
    else:
        said = _for_crews(by_crews((t, _told(claim, Scene([t]))) for t, claim in claims))
    said += dict.fromkeys(remark for t, claim in claims for remark in _remarks(claim, t))
    crews = by_crews((t, remark) for t, claim in claims for remark in _crew_remarks(claim, t))
    said += (f"{crew} {remark}" for remark, crew in crews.items())
    return re.sub(r",(?=[,.;])", "", " ".join(f"{capitalised(each)}." for each in said))


def _simplified(claim: Claim, table: Table) -> Claim:
    """The same claim for one crew, in which two bounds that differ are numbers or stand apart."""

    def simpler(phrase: Phrase) -> Phrase:
        match phrase:
            case ByCrewSize(claims):
                return claims[table.seats - 3]
            case AtTheEnd(tally, least, most) if is_all(most, tally):
                return AtTheEnd(tally, least)
            case AtTheEnd(tally, least, most) if most is not None and least not in (0, most):
                if not (isinstance(least, int) and isinstance(most, int)):
                    return AllOf((AtTheEnd(tally, least), AtTheEnd(tally, 0, most)))
            case AllOf(claims) | AnyOf(claims):
                parts = (c.claims if type(c) is type(phrase) else [c] for c in claims)
                return replace(phrase, claims=tuple(part for some in parts for part in some))
        return phrase

    return rewritten(claim, simpler)


def _for_crews(crews: dict[str, str]) -> list[str]:
    """Sentences that differ only in a few numbers are said once, with letters for those."""
    pieces = [re.split(r"(\b[0-9]+\b)", said) for said in crews]
    if all(each[::2] == pieces[0][::2] for each in pieces):
        columns = list(zip(*pieces, strict=True))
        varying = list(dict.fromkeys(column for column in columns if len({*column}) > 1))
        if len(varying) <= len(_LETTERS):
            letters = dict(zip(varying, _LETTERS, strict=False))
            return [
                "".join(letters.get(column, column[0]) for column in columns),
                *(
                    f"{letter} is {listed(map('{} {}'.format, numbers, crews.values()))}"
                    for numbers, letter in letters.items()
                ),
            ]
    return [f"{crew}, {said}" for said, crew in crews.items()]


# --- Combinations ---


def _told(claim: Claim, scene: Scene) -> Clause:
    match claim:
        case AtTheEnd() | AfterEveryTrick():
            return comparison(claim, scene)
        case AllOf() | AnyOf():
            shared, rest = _without_shared_tests(claim)
            return _joined(rest, scene).opened(*counting(shared, scene))
        case UntilTasksDone(part):
            lapse = "up to and including the trick that does the last task"
            return _told(part, scene).opened(lapse)
        case ForEachSeat():
            return _for_each_seat(claim, scene)
        case ForSomeSeat():
            return _for_some_seat(claim, scene)
        case ForEachSet() | ForSomeSet():
            return _for_sets(claim, scene)
        case InEveryRun() | InSomeRun():
            return _in_runs(claim, scene)
        case ByCrewSize(claims):
            return _told(claims[scene.tables[0].seats - 3], scene)
        case _:
            assert_never(claim)


def _without_shared_tests(claim: _Parts) -> tuple[list[Test], _Parts]:
    """What every part asks a trick to hold is said once, if that is several things."""
    parts = [part for part in claim.claims if isinstance(part, AtTheEnd)]
    first = parts[0].tally.tests if len(parts) == len(claim.claims) > 1 else ()
    shared: list[Test] = [
        test
        for test in first
        if isinstance(test, Containing) and all(test in part.tally.tests for part in parts)
    ]
    if len(shared) < 2 or found_in(claim, Rival | SizeOf | At | NotAt | CardsWon | InOrder):
        return [], claim
    rest = (Tricks(tuple(t for t in part.tally.tests if t not in shared)) for part in parts)
    claims = tuple(replace(part, tally=tally) for part, tally in zip(parts, rest, strict=True))
    return shared, replace(claim, claims=claims)


def _joined(claim: _Parts, scene: Scene) -> Clause:
    """Plain parts are joined by "and" or "or", and share a subject. Others are numbered."""
    places = [(*scene.part, n) for n in range(1, len(claim.claims) + 1)]
    parts = [_told(c, replace(scene, part=p)) for c, p in zip(claim.claims, places, strict=True)]
    is_either, first = isinstance(claim, AnyOf), parts[0]
    shareable = AtTheEnd if is_either else AtTheEnd | AfterEveryTrick
    shared = first.openings if all(isinstance(c, shareable) for c in claim.claims) else ()
    if any(part.is_compound or part.openings != shared for part in parts):
        labels = (".".join(map(str, place)) for place in places)
        numbered = "; ".join(map("({}) {}".format, labels, parts))
        which = "at least one" if is_either else "both" if len(parts) == 2 else "all"
        return Clause(f"{which} of these must be met: {numbered}", is_compound=True)
    if not (first.seats and all(part.seats == first.seats for part in parts)):
        told = [str(part._replace(openings=())) for part in parts]
        said = Clause(f"either {', or '.join(told)}" if is_either else ", and ".join(told))
    elif is_either:
        deeds = ("not " * (part.modal == "must not") + part.rest for part in parts)
        said = first._replace(modal="must", rest=f"either {', or '.join(deeds)}")
    else:
        others = (f"{part.modal} {part.rest}" for part in parts[1:])
        said = first._replace(rest=", and ".join([first.rest, *others]))
    return said._replace(openings=shared, is_compound=True)


def _chosen_afresh(noun: str, scene: Scene) -> str:
    return f", which may be a different {noun} for each {listed(scene.each)}" * bool(scene.each)


def _naming(name: str, scene: Scene) -> tuple[str, Scene]:
    """A word that tells a seat from those that are named around it, and the scene within."""
    nth = f"{ordinal(len(scene.names) + 1)} " * bool(scene.names)
    return nth, replace(scene, names={**scene.names, name: f"that {nth}player"})


def _for_each_seat(claim: ForEachSeat, scene: Scene) -> Clause:
    seat = Member(claim.name)
    if said := _balance(claim, scene):
        return said
    if _is_against_the_others(claim):
        return _told(claim.claim, replace(scene, names={**scene.names, claim.name: EVERY_OTHER}))
    nth, inside = _naming(claim.name, scene)
    player = nth + scene.player(claim.among)
    said = _told(claim.claim, replace(inside, each=(*scene.each, f"{nth}player")))
    if said.seats != seat or any(inside.together(seat) in each for each in said.openings):
        return said.opened(f"for each {player}")
    if said.modal == "must not" and not (said.openings or said.is_compound):
        return Clause(f"no {player}", "may", said.rest)
    return said._replace(subject=f"each {player}", seats=None)


def _balance(claim: ForEachSeat, scene: Scene) -> Clause | None:
    """Each seat is held to every other, in the same count."""
    match claim.among, claim.claim:
        case Everyone(), ForEachSeat(name, AllBut(Member(claim.name)), AfterEveryTrick() as level):
            ahead, won = level.tally, WonBy(Member(claim.name))
            behind = replace(ahead, tests=(WonBy(Member(name)), *ahead.tests[1:]))
            is_level = level == AfterEveryTrick(ahead, Rival(behind, level.at_most.plus))
            named = {member.role for member in found_in(ahead.tests[1:], Member)}
            if is_level and ahead.tests[:1] == (won,) and named.isdisjoint([name, claim.name]):
                return balance(ahead, level.at_most.plus, scene)
    return None


def _is_against_the_others(claim: ForEachSeat) -> bool:
    """Whether it only compares what one seat wins with what each of the others wins."""
    if not isinstance(claim.among, AllBut):
        return False
    other = Member(claim.name)
    winners = {(WonBy(claim.among.seat),), (WonBy(other),)}
    return all(
        isinstance(part, AtTheEnd | AfterEveryTrick)
        and {tally.tests[:1] for tally in found_in(part, Tally)} == winners
        and all(other not in found_in(t.tests[1:], Member) for t in found_in(part, Tally))
        for part in (claim.claim.claims if isinstance(claim.claim, AllOf) else [claim.claim])
    )


def _for_some_seat(claim: ForSomeSeat, scene: Scene) -> Clause:
    nth, inside = _naming(claim.name, scene)
    said, some = _told(claim.claim, inside), f"at least one {nth}player"
    if said.seats != Member(claim.name) or said.openings:
        return said.opened(f"for {some}{_chosen_afresh('player', scene)}")
    modal = "must" if said.modal == "may" else said.modal
    return said._replace(subject=some, modal=modal, seats=None)


def _for_sets(claim: ForEachSet | ForSomeSet, scene: Scene) -> Clause:
    """Where only cards of that colour are counted, they are "cards of each colour"."""
    noun, is_each = claim.word.removeprefix("that "), isinstance(claim, ForEachSet)
    which = f"each {noun}" if is_each else f"at least one {noun}"
    said = _told(claim.claim, replace(scene, each=(*scene.each, noun)) if is_each else scene)
    match claim.claim:
        case AtTheEnd(CardsWon(NamedCards((claim.word,), ()), () | (WonBy(),)), least, most) if (
            least != 0 and not found_in((least, most), Rival) and (is_each or not scene.each)
        ):
            return said._replace(rest=said.rest.replace(claim.word, which))
    return said.opened(f"for {which}" + _chosen_afresh(noun, scene) * (not is_each))


def _row(run: InEveryRun | InSomeRun) -> Tricks | None:
    """The tricks that must fill some run, or may fill none, if that is all that is asked."""
    bounds = (run.length, None) if isinstance(run, InSomeRun) else (0, run.length - 1)
    match run.claim:
        case AtTheEnd(Tricks() as tricks, least, most) if (least, most) == bounds:
            return None if run.length > 1 and found_in(tricks, At | NotAt) else tricks
    return None


def _in_runs(run: InEveryRun | InSomeRun, scene: Scene) -> Clause:
    is_some = isinstance(run, InSomeRun)
    if tricks := _row(run):
        if run.length == 1:
            return _told(run.claim, scene)
        return in_a_row(tricks, run.length, is_some, scene)
    tricks_named = "trick" if run.length == 1 else f"run of {run.length} successive tricks"
    afresh = _chosen_afresh(tricks_named.split()[0], scene)
    opening = f"in some {tricks_named}{afresh}" if is_some else f"in every {tricks_named}"
    return _told(run.claim, replace(scene, in_run=True)).opened(opening)


# --- What is not as it seems ---


def _remarks(claim: Claim, table: Table) -> Iterator[str]:
    for cards in found_in(tuple(found_in(claim, Tally | SizeOf)), NamedCards):
        if is_out_of_the_game(cards, table.deck):
            verb = "is" if one_by_one(cards, table.deck) == 1 else "are"
            yield f"{all_of(cards)} {verb} out of the game"
        if {*cards.words, *cards.but} & {"odd", "even"}:
            yield "a rocket is neither odd nor even"
    for tally in found_in(claim, Tally):
        if found_in(tally, AddingUpTo) and not any(map(bars_rockets, tally.tests)):
            yield "a rocket adds nothing"
    if any(
        found_in(r, At | NotAt) and not _row(r) for r in found_in(claim, InEveryRun | InSomeRun)
    ):
        yield "tricks are numbered through the deal, and not within a run"


def _crew_remarks(claim: Claim, table: Table) -> Iterator[str]:
    last = table.tricks
    for test in found_in(claim, At | NotAt):
        if isinstance(test, At) and {last, "last"} <= {*test.tricks}:
            yield f"trick {last} is the last trick, and counts once"
        if isinstance(test, At) and (
            beyond := [n for n in test.tricks if isinstance(n, int) and n > last]
        ):
            yield f"there is no {trick_numbers(beyond, 'or')}"
        if last % 2 and HALVES & {*test.tricks}:
            yield f"trick {last // 2 + 1} is in neither half"
    for run in found_in(claim, InEveryRun | InSomeRun):
        if run.length > last:
            yield f"there are only {counted(last, 'trick')}" + ", which count as the run" * (
                not _row(run)
            )
