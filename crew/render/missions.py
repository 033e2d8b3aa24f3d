"""A mission in plain sentences, generated from its data."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, assert_never

from crew.model.goals import CREW, Goal
from crew.model.mission import LeftOf, Mission, Role, RoleBid
from crew.model.rulings import READINGS, Rulings
from crew.model.table import CREW_SIZES, Table, Variant
from crew.model.tasks import ARROWS, NUMBERS, OMEGA, Token
from crew.model.wording import counted, listed, ordinal
from crew.render.goals import goal_sentence
from crew.render.names import (
    all_of,
    by_crews,
    capitalised,
    card_name,
    one_by_one,
    owned_by,
    role_name,
)


def mission_name(mission: Mission) -> str:
    """A mission's title as its author wrote it. Pass it through `plain` for a terminal."""
    return mission.title or "Untitled mission"


class Told(NamedTuple):
    """A mission's sentences: how it is set up and played, and one for each goal."""

    rules: list[str]
    goals: list[str]


def describe(
    mission: Mission,
    players: int | None = None,
    variant: Variant | None = None,
    rulings: Rulings = Rulings(),
) -> list[str]:
    """A mission's rules in the order in which they arise, for one crew or for any."""
    rules, goals = told(mission, players, variant, rulings)
    return [*rules, *goals]


def told(
    mission: Mission,
    players: int | None = None,
    variant: Variant | None = None,
    rulings: Rulings = Rulings(),
) -> Told:
    """The same, with the goals apart."""
    tables = _tables(mission, players, variant, rulings)
    table = tables[0]
    sentences = [
        *([f"It is for {listed(mission.players, 'or')} players."] if mission.players else []),
        *(variant_sentences(table) if players else []),
        *_redeal(mission, table),
        *_tasks(tables, players),
        *_roles(mission, rulings),
        *_draft(tables),
        *_bids(mission),
        *_assignment(tables, players),
        *_play(mission, tables),
    ]
    if not table.task_count and not table.goals:
        sentences.append("There is no task and no goal, so the first trick wins the mission.")
    return Told(sentences, [titled_goal(goal, *tables) for goal in table.goals])


def titled_goal(goal: Goal, *tables: Table) -> str:
    """A goal's sentence, after the title of the library's mission that it was included from."""
    title = goal.included.title if goal.included and isinstance(goal.included.key, str) else ""
    return f"{title}: " * bool(title) + goal_sentence(goal, *tables)


def gist(
    mission: Mission,
    players: int | None = None,
    variant: Variant | None = None,
    rulings: Rulings = Rulings(),
) -> str:
    """What a mission asks, for a list: without how tasks and roles are drafted."""
    tables = _tables(mission, players, variant, rulings)
    table, tasks = tables[0], mission.tasks
    barred = [role.name for role in mission.roles if role.filled_by == "draft-not-commander"]
    sentences = [
        *([_drawing(tables, players)] if tasks.count else []),
        *dict.fromkeys(token_sentence(token, table) for token in tasks.tokens),
        *_roles(mission, rulings),
        *_bids(mission),
        *(_assignment(tables, players) if tasks.assign != "draft" else []),
        *_play(mission, tables),
        *(goal_sentence(goal, *tables) for goal in table.goals),
        *([f"The commander may not be {_one_of_roles(barred)}."] if barred else []),
        *_redeal(mission, table),
    ]
    return " ".join(sentences)


def _tables(
    mission: Mission, players: int | None, variant: Variant | None, rulings: Rulings
) -> list[Table]:
    sizes = [players] if players else mission.players or CREW_SIZES["standard"]
    return [Table.of(mission, size, variant, rulings) for size in sizes]


def variant_sentences(table: Table) -> list[str]:
    """How the deal differs for this crew."""
    sentences = []
    if table.has_jarvis:
        pairs = "five" if table.is_challenge else "seven"
        sentences = [
            f"JARVIS sits where the players choose, with {pairs} face-up cards on {pairs} "
            "face-down ones.",
            "The commander chooses JARVIS's tasks and cards. JARVIS has no radio.",
        ]
    if table.is_challenge:
        return [*sentences, "The green cards and rocket 1 are removed, which leaves 10 tricks."]
    odd = "one of JARVIS's cards" if table.has_jarvis else "one card"
    leftover = f", and {odd} is never played" if table.leftover else ""
    return [*sentences, f"There are {table.tricks} tricks{leftover}."]


def token_sentence(token: Token, table: Table) -> str:
    """What one token asks, given the mission's others."""
    tokens = table.mission.tasks.tokens
    if token in NUMBERS:
        return f"The task with token {token} must be the {ordinal(int(token))} task done."
    if token == OMEGA:
        return "The task with the omega token must be the last task done."
    arrows = [arrow for arrow in ARROWS if arrow in tokens]
    if len(arrows) == 1 and len(tokens) > 1 and table.rulings.same_trick_tasks == "strict":
        return f"The task with token {token} may be done at any time, and share a trick with any."
    if len(arrows) == 1:
        return f"One task has the token {token}, which asks nothing while it is the only arrow."
    return f"The tasks with {listed(arrows)} must be done in that order; others may come between."


def _redeal(mission: Mission, table: Table) -> Iterator[str]:
    hands = [
        "all of " * (not one_by_one(hand, table.deck)) + all_of(hand)
        for hand in mission.redeal
        if hand.cards <= {*table.deck}
    ]
    if hands:
        yield f"The cards are dealt again if one hand has {', or if one has '.join(hands)}."


def _drawing(tables: Sequence[Table], players: int | None) -> str:
    table, rules = tables[0], tables[0].mission.tasks
    per_player = rules.per_player and not players
    crews = by_crews((t, t.task_count // (t.seats if per_player else 1)) for t in tables)
    count, *others = crews
    drawn = f"{counted(int(count), 'task')} {'is' if count == '1' else 'are'} drawn"
    drawn += " for each player" if per_player else ""
    if others:
        drawn += f" ({', '.join(f'{other} {crews[other]}' for other in others)})"
    if rules.drawn_from:
        pile = all_of(rules.drawn_from, table.task_pile)
        drawn += f" from {pile}" if table.task_pile else f" from no card, as {pile} cannot be tasks"
    return f"{drawn}, all of one colour." if rules.one_colour else f"{drawn}."


def _tasks(tables: Sequence[Table], players: int | None) -> Iterator[str]:
    table, rules = tables[0], tables[0].mission.tasks
    if not rules.count:
        return
    each = "It" if _one_task(tables) else "Each"
    yield f"{_drawing(tables, players)} {each} must be won by its owner, and by nobody else."
    yield from dict.fromkeys(token_sentence(token, table) for token in rules.tokens)
    if rules.move_tokens == "swap":
        yield "Before the draft the crew may swap two tokens."
    if rules.move_tokens == "shift":
        yield "Before the draft the crew may move one token to a task that has none."


def _one_task(tables: Sequence[Table]) -> bool:
    return all(table.task_count == 1 for table in tables)


def _role(role: Role, rulings: Rulings) -> str | None:
    name = role_name(role.name)
    match role.filled_by:
        case LeftOf(card, places):
            when = "before" if rulings.collector_fixed == "before-distress" else "after"
            return (
                f"Whoever holds {card_name(card)} ({when} any distress pass) says so, "
                f"and {'their left neighbour ' if places else ''}is {name}."
            )
        case "crew-picks":
            return f"The crew picks {name}, who may be the commander."
        case "commander-picks" if rulings.self_pick == "allowed":
            return f"The commander picks {name}, and may pick themself."
        case "commander-picks" | "commander-picks-other":
            return f"The commander picks someone else to be {name}."
        case "draft" | "draft-not-commander":
            return None
        case _:
            assert_never(role.filled_by)


def _roles(mission: Mission, rulings: Rulings) -> Iterator[str]:
    picked = [role for role in mission.roles if role.is_picked]
    if picked and mission.answers:
        everyone = any(role.filled_by == "crew-picks" for role in picked)
        words = listed((f'"{word}"' for word in mission.answers), "or")
        yield f"Everyone{'' if everyone else ' but the commander'} may first say {words}."
    yield from filter(None, (_role(role, rulings) for role in mission.roles))
    if len(picked) > 1:
        yield f"{capitalised(listed(role_name(r.name) for r in picked))} are different players."


def _draft(tables: Sequence[Table]) -> Iterator[str]:
    """The roles that are taken in turn."""
    roles = tables[0].mission.roles
    drafted = [role.name for role in roles if role.is_drafted]
    barred = [role.name for role in roles if role.filled_by == "draft-not-commander"]
    if len(drafted) == 1:
        asked = "Everyone but the commander" if barred else "Everyone"
        yield (
            f"{asked} is asked in turn, clockwise from the commander, and the first to accept is "
            f"{role_name(drafted[0])}. The last may not pass."
        )
    elif drafted:
        yield (
            f"From the commander clockwise, each player chooses to be {_one_of_roles(drafted)}, "
            "until all are taken. A player may pass if those who have not yet had a turn are "
            "enough to take one each."
        )
        if any(map(_may_take_several, tables)):
            yield "One player may take several of these."
        if barred:
            yield (
                f"The commander may not be {_one_of_roles(barred)}, and passes if nothing else "
                "is left."
            )


def _may_take_several(table: Table) -> bool:
    """Whether a draft of two or more roles can come back to a seat that has taken one.

    It does with more roles than seats, or where a seat must pass: the commander, if barred from
    them all, or JARVIS, if the silent role can be left to the last.
    """
    drafted = {role.name for role in table.mission.roles if role.is_drafted}
    unbarred = {role.name for role in table.mission.roles if role.filled_by == "draft"}
    silent = table.mission.radio.silent
    if table.has_jarvis and silent in drafted and unbarred != {silent}:
        return True
    return len(drafted) > table.seats - (not unbarred)


def _one_of_roles(roles: Sequence[str]) -> str:
    tasks = [owned_by(role) for role in roles]
    if all(tasks):
        return f"the owner of {listed(tasks, 'or')}"
    return listed(map(role_name, roles), "or")


def _bid(bid: RoleBid) -> str:
    name = role_name(bid.role)
    match bid.way:
        case "open":
            return f"{name} bids a number of tricks, aloud"
        case "secret":
            return f"{name} bids a number of tricks, and keeps it secret"
        case "by-the-others":
            return f"the other players agree on a number of tricks, which is the bid for {name}"
        case _:
            assert_never(bid.way)


def _bids(mission: Mission) -> Iterator[str]:
    for place, bid in enumerate(mission.role_bids):
        yield capitalised(f"{'then ' if place else ''}{_bid(bid)}.")
    if mission.bids:
        whom = "themself" if mission.bids == "own" else "their left neighbour"
        yield f"From the commander clockwise, each player bids a number of tricks for {whom}."


def _assignment(tables: Sequence[Table], players: int | None) -> Iterator[str]:
    mission, single = tables[0].mission, _one_task(tables)
    if not mission.tasks.count:
        return
    match mission.tasks.assign:
        case "draft" | "random" if single:
            yield "The commander takes the task."
        case "draft":
            yield "From the commander clockwise, each player takes one task until none is left."
        case "random":
            yield "The tasks are dealt round, starting with the commander."
        case "decision" | "distribution" if single:
            hidden = mission.tasks.assign == "decision"
            yield (
                f'The task lies face {"down" if hidden else "up"} while the others answer "yes" or '
                f'"no". Then the commander gives it to {"another" if hidden else "any"} player.'
            )
        case "decision":
            yield (
                'The tasks stay face down while the others answer "yes" or "no". '
                "Then the commander gives them all to one other player."
            )
        case "distribution":
            yield (
                'The tasks are revealed one by one. Each time the others answer "yes" or "no", '
                "and the commander gives the task to anyone, themself included. "
                "In the end nobody may have two tasks more than anyone else."
            )
        case _:
            assert_never(mission.tasks.assign)
    if mission.tasks.hand_over and players in (None, 5):
        is_early = tables[0].rulings.hand_over_timing == "before-distress"
        limit = "any distress or radio signal" if is_early else "the first trick"
        yield f"With five players, one player may hand one task to another before {limit}."


def _play(mission: Mission, tables: Sequence[Table]) -> Iterator[str]:
    radio = mission.radio
    if radio.dead_zone and radio.silent != CREW:
        yield (
            "Dead zone: a card shown by radio must still be the highest, only or lowest of its "
            "colour, but nobody is told which."
        )
    if radio.from_trick > 1 and radio.silent != CREW:
        yield _disruption(radio.from_trick, tables)
    if radio.silent == CREW:
        yield "There is no radio."
    elif radio.silent:
        yield f"{capitalised(role_name(radio.silent))} may not use the radio."
    if mission.exchange_after:
        yield (
            f"After trick {mission.exchange_after} everyone draws a random card from their right "
            "neighbour, all at once. The commander stays the same."
        )


def _disruption(opens: int, tables: Sequence[Table]) -> str:
    if tables[0].rulings.radio_timing == "first-trick":
        why = f"it is shut until trick {opens}, and the ruling allows it only before trick 1"
        return f"Disruption: the radio never opens, as {why}."
    short = [table.players for table in tables if table.tricks < opens]
    if len(short) == len(tables):
        return f"Disruption: the radio never opens, as there is no trick {opens}."
    never = f", and so never with {listed(short, 'or')} players" if short else ""
    return f"Disruption: the radio opens just before trick {opens}{never}."


def rulings_of(mission: Mission) -> list[str]:
    """The rulings that this mission's own rules raise. Those on the radio apply to every one."""
    tokens, ways = mission.tasks.tokens, [role.filled_by for role in mission.roles]
    tokenless = mission.tasks.per_player or max(map(mission.tasks.drawn_for, (3, 4, 5))) > len(
        tokens
    )
    raised = {
        "same-trick-tasks": tokenless and any(token not in ARROWS for token in tokens),
        "collector-fixed": any(isinstance(way, LeftOf) for way in ways),
        "self-pick": "commander-picks" in ways,
        "exchange-radio-card": mission.exchange_after is not None,
        "hand-over-timing": mission.tasks.hand_over and 5 in (mission.players or [5]),
        "jarvis-exchange": mission.exchange_after is not None and 2 in (mission.players or [2]),
        **{ruling: True for goal in mission.goals for ruling, _ in goal.when},
    }
    return [ruling for ruling in READINGS if raised.get(ruling)]
