"""Goals as files spell them: every small one, and the near neighbours of any.

Many of them do not read, since their keys do not fit together. The caller leaves those out.
"""

from itertools import combinations, permutations, product

ROLES = ["owner", "player", "chosen", "chosen-player", "crew-member", "other", "no-pink-owner"]
SET_UP = {
    "roles": dict.fromkeys(ROLES, "draft"),
    "bids": "own",
    "tasks": {"count": 2, "tokens": ["1"]},
}

PLAYERS = [*ROLES, "commander", "crew", "not owner", "not commander"]
PLAYERS += ["that player", "not that player"]
SETS = [
    *("pink", "green", "rockets", "colours", "any", "odd", "even", "1s", "9s", "P9", "R1", "G5"),
    *("1-3", "1-4", "7-9", "6-9", "tasks", "task 1", "pink or green", "pink or 9s", "1s or 9s"),
    *("P9 B9", "R1 R2", "odd or pink", "not pink", "not rockets", "not pink or 9s", "not odd"),
    *("pink but not 9s", "pink or blue but not 9s", "pink but not 9s or 1s", "9s but not pink"),
    *("rockets but not R1", "that colour", "that number", "not that colour"),
    *("that colour or that number", "that colour but not that number", "pink but not that colour"),
]
TIMES = [1, 2, 8, 9, "last", "odd", "even", "first-half", "second-half", "1-2", "1-5", "2-6", []]
TIMES += ["last-two", "last-three", ["last-two", "last"]]
TIMES += [[1, "last"], [8, "last"], [1, 5], ["odd", "last"], ["first-half", "second-half"]]
NUMBERS = [0, 1, 2, 3]
BOUNDS = ["exactly", "at_least", "at_most", "as_many_as", "more_than", "fewer_than"]
THREE_KINDS = [["pink", "blue", "green"], ["7s", "8s", "9s"], ["pink", "9s", "rockets"]]
IN_A_TRICK = [
    *({"of": "pink", key: n} for key in BOUNDS[:3] for n in (0, 1, 2, "blue", "any", "P9 B9")),
    {"of": "pink", "at_least": 1, "at_most": 2},
    {"of": "pink", "at_least": 1, "as_many_as": "blue"},
    {"of": "pink", "at_least": "blue", "at_most": "9s"},
    {"of": "pink", "at_least": "9s", "at_most": "blue"},
    *([{"of": a}, {"of": b}] for a, b in [("pink", "9s"), ("P9", "B9"), ("pink", "green")]),
    [{"of": "9s", "at_least": 2}, {"of": "P1"}],
    {"of": "9s P1", "at_least": 2},
    *([{"of": each, key: 1} for each in kinds] for key in BOUNDS[:3] for kinds in THREE_KINDS),
    *({"of": kinds, key: 1} for key in BOUNDS[:3] for kinds in THREE_KINDS),
]
SUMS = [0, 22, {"at_least": 22}, {"at_most": 22}, {"at_least": 22, "at_most": 23}]
SUMS += [{"at_least": 22, "at_most": 25}, {"3": 12, "4": 22, "5": 32}]
OF_CARDS = ["won_with", "led_with", "ended_with", "containing", "every_card"]

FILTERS = [
    *({key: cards} for key in OF_CARDS for cards in ("pink", "9s")),
    *({"led_by": who} for who in ("owner", "commander")),
    *({"played": {who: "pink"}} for who in ("owner", "commander")),
    {"every_card": "colours"},
    {"containing": {"of": "pink", "at_least": 2}},
    {"sum": 22},
    *({key: when} for key in ("at", "not_at") for when in (1, "1-2", "first-half")),
]
AROUND = [
    *({key: kind} for key in ("for_each", "for_some") for kind in ("player", "colour")),
    *({key: 2} for key in ("in_every", "in_some")),
    {"winner": "each"},
]
RIVALS = [
    *({"winner": who} for who in ("commander", "each other", "not owner", "crew")),
    {"of": "green"},
    {"of": "green", "winner": "commander"},
    {"count": "tricks"},
    {"count": "cards"},
    {"led_by": "commander"},
    {"led_by": "crew"},
    {"won_with": "9s"},
    {"won_with": "9s", "winner": "commander"},
    {"at": "second-half"},
    {"not_at": []},
]
TRICKS, CARDS = {"count": "tricks"}, {"count": "cards", "of": "pink"}
ROW = {"count": "tricks-in-a-row"}
OWNER = {"winner": "owner"}
FEW_BOUNDS = [{"exactly": 0}, {"at_least": 1}, {"exactly": 2}, {"exactly": "all"}]

VALUES = {
    "count": ["tricks", "cards", "tricks-in-a-row"],
    "winner": [*PLAYERS, "each", "each-owner"],
    "led_by": PLAYERS,
    **dict.fromkeys(["of", *OF_CARDS], SETS),
    "containing": SETS + IN_A_TRICK,
    "played": [{who: cards} for who in PLAYERS for cards in ("pink", "pink or 9s")],
    "sum": SUMS,
    **dict.fromkeys(["at", "not_at"], TIMES),
    **dict.fromkeys(BOUNDS, (*NUMBERS, "all", "bid", {"3": 1, "4": 2, "5": 3}, *RIVALS)),
    **dict.fromkeys(["for_each", "for_some"], ("player", "colour", "number", ["player", "colour"])),
    **dict.fromkeys(["in_every", "in_some"], (1, 2, 3, 9)),
    "max_lead": NUMBERS,
    "win_in_order": [["R1"], ["R1", "R2"], ["R2", "R1"], ["R2", "G5", "P9"]],
    "always": [True],
    "until": ["tasks-done"],
}
"""Some values of every shape, for each key that holds no goals and bears on the sentence."""


def _all(*choices):
    """One table from each list, put together in every way in which no key comes twice."""
    for tables in product(*choices):
        if len(goal := {k: v for table in tables for k, v in table.items()}) == sum(
            map(len, tables)
        ):
            yield goal


def _each(*keys):
    return [{key: value} for key in keys for value in VALUES[key]]


def _bound(goal):
    """The goal within whatever gives `that player` and the like a meaning."""
    kinds = [kind for kind in ("player", "colour", "number") if f"that {kind}" in str(goal)]
    if not kinds:
        return [goal]
    splits = [(kinds[:n], kinds[n:]) for n in range(len(kinds) + 1)]
    keys = ({"for_each": a, "for_some": b} for pair in splits for a, b in permutations(pair))
    return [goal | {key: value for key, value in each.items() if value} for each in keys]


def every_value():
    """Each value of each key, in the plainest goals that can hold it."""
    keys = _each("of", *OF_CARDS, "led_by", "played", "sum", "at", "not_at")
    counts = [TRICKS, TRICKS | OWNER, {"count": "cards"} | OWNER]
    goals = [*_all(counts, keys, FEW_BOUNDS), *_all([{"max_lead": 1}], keys)]
    goals += _all([TRICKS, CARDS, ROW], _each("winner"), FEW_BOUNDS)
    goals += _all(
        [TRICKS | OWNER], _each("led_by"), [{"led_with": "9s"}, *_each("played")[:4]], FEW_BOUNDS
    )
    goals += _each("win_in_order", "max_lead")
    goals += [goal | {"winner": "commander"} for goal in _each("win_in_order")]
    return [each for goal in goals for each in _bound(goal)]


def two_filters():
    pairs = [*FILTERS, *(goal for a, b in combinations(FILTERS, 2) for goal in _all([a], [b]))]
    return _all([TRICKS, CARDS, ROW], [{}, OWNER], pairs, FEW_BOUNDS)


def bounds():
    values = [*NUMBERS, "all", "bid"]
    one = [{key: value} for key in BOUNDS for value in values]
    two = [{"at_least": least, "at_most": most} for least, most in product(values, repeat=2)]
    counts = [TRICKS, CARDS, ROW, TRICKS | {"won_with": "R1"}, {"count": "cards", "of": "R1"}]
    places = [
        {},
        {"at": 1},
        {"at": "1-2"},
        {"in_some": 2},
        {"in_every": 2},
        {"until": "tasks-done"},
    ]
    return _all(counts, [{}, OWNER], places, one + two)


def rivals():
    others = [rival | plus for rival in RIVALS for plus in ({}, {"plus": -1}, {"plus": 2})]
    against = [{key: other} for key in BOUNDS[1:] for other in others]
    own = [{}, {"led_by": "owner"}, {"won_with": "pink"}, {"not_at": 1}]
    return _all([TRICKS, CARDS], [{}, OWNER], own, against, [{}, {"always": True}])


def scopes():
    """Two parts, with each key that has a reach around both, or around one."""
    first = {"count": "cards", "of": "that colour", "winner": "that player", "at_least": 2}
    second = first | {"at_least": 3, "led_with": "that colour"}
    around = [{}, *AROUND, *(g for a, b in combinations(AROUND, 2) for g in _all([a], [b]))]

    def within(part, outer, own):
        keys = [*outer.values(), *own.values()]
        part = (
            part
            if "colour" in keys
            else {k: v if v != "that colour" else "pink" for k, v in part.items()}
        )
        return (part if {"player", "each"} & {*keys} else part | OWNER) | own

    for outer in around:
        yield from (within(part, {}, outer) for part in (first, second))
        for joint, own, other in product(["any_of", "all_of"], [{}, *AROUND], [{}, *AROUND]):
            yield outer | {joint: [within(first, outer, own), within(second, outer, other)]}


def brackets():
    """Three parts, grouped in every way."""
    joints = ["any_of", "all_of"]
    extras = [{}, {"at": "odd"}, {"containing": [{"of": "9s"}, {"of": "pink"}]}]
    for outer, inner, middle, extra in product(joints, joints, [{}, *AROUND], extras):
        for winners in product(["owner", "commander"], repeat=2):
            a, b, c = (
                TRICKS | {"winner": winner, "exactly": n}
                for n, winner in enumerate(["owner", *winners])
            )
            yield {outer: [middle | {inner: [a | extra, b]}, c]}
            yield {outer: [middle | {inner: [a | extra, b | extra]}, c]}
            yield {outer: [middle | a | extra, {inner: [b, c]}]}
            yield middle | {outer: [a | extra, {inner: [b, c]}]}
            yield middle | extra | {outer: [a, {inner: [b, c]}]}


SMALL = [every_value, two_filters, bounds, rivals, scopes, brackets]


def neighbours(goal, chance):
    """Goals that differ by one key or one value, or by where one key stands."""
    for key, value in goal.items():
        rest = {other: each for other, each in goal.items() if other != key}
        yield rest
        alike = (
            other for other in VALUES if VALUES[other] == VALUES.get(key) and other not in goal
        )
        yield from (rest | {other: value} for other in alike)
        yield from (goal | {key: chance.choice(VALUES[key])} for _ in range(2) if key in VALUES)
        if key in BOUNDS and isinstance(value, dict) and "3" not in value:
            yield from (goal | {key: value | {"plus": plus}} for plus in (-1, 0, 1))
            yield from (goal | {key: each} for each in _nearby(value, chance))
            for moved in value.keys() - {"plus"}:
                yield goal | {moved: value[moved]}
        if key in ("any_of", "all_of"):
            yield rest | {"all_of" if key == "any_of" else "any_of": value}
            for place, part in enumerate(value):
                for changed in _nearby(part, chance):
                    yield goal | {key: [*value[:place], changed, *value[place + 1 :]]}
                for moved in rest:
                    parts = [*value[:place], part | {moved: rest[moved]}, *value[place + 1 :]]
                    yield {k: v for k, v in rest.items() if k != moved} | {key: parts}
    for key in chance.sample(sorted(VALUES), 5):
        yield goal | {key: chance.choice(VALUES[key])}


def _nearby(table, chance):
    return chance.sample(list(neighbours(table, chance)), 5)
