"""Logbook files, read and written. `crew.api.logbook` has the rules that their attempts obey."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Any, Final, Literal, NamedTuple, TypeAlias

from crew.files.campaigns import Campaign, campaign_data, campaign_from
from crew.files.decoding import Source, source_name
from crew.files.documents import parse
from crew.files.formats import FORMAT, format_under
from crew.files.node import Faults, Node, Origin, folded
from crew.files.rulings import rulings_from
from crew.files.shipped import LOGBOOK, is_campaign
from crew.files.writing import as_json, save_text
from crew.model.errors import InputError
from crew.model.rulings import Rulings
from crew.model.table import CREW_SIZES, Variant
from crew.model.wording import listed

Order: TypeAlias = Literal["story", "any"]
Ending: TypeAlias = Literal["won", "lost"]

ORDERS: Final[tuple[Order, ...]] = ("story", "any")
ENDINGS: Final[tuple[Ending, ...]] = ("won", "lost")
MOST_ATTEMPTS: Final = 10_000
DEAL_DIGITS: Final = 16

_SECONDS_TO_WAIT: Final = 10


class Attempt(NamedTuple):
    """One line of a logbook.

    `mission` is a place in the campaign. `deal` identifies the hands, if it came from a game.
    """

    mission: int
    result: Ending
    distress: bool = False
    deal: str | None = None


class Log(NamedTuple):
    """All that a logbook file holds. Without a `campaign` it is for the game's fifty missions."""

    players: int
    variant: Variant
    order: Order
    rulings: Rulings
    attempts: tuple[Attempt, ...]
    campaign: Campaign | None = None


def mission_number(node: Node, campaign: Campaign | None) -> int:
    """The number of one of a logbook's missions."""
    return node.number(1, len(campaign.missions if campaign else LOGBOOK))


def _deal(node: Node) -> str:
    digits = folded(node.text())
    if len(digits) != DEAL_DIGITS or digits.strip("0123456789abcdef"):
        raise node.unwanted(f"{DEAL_DIGITS} hexadecimal digits")
    return digits


def attempt_from(node: Node, campaign: Campaign | None) -> Attempt:
    """An attempt from its data, or an error with its faults."""
    faults = Faults()
    keys = node.table(Attempt._fields, faults)
    if missing := [f'a "{key}"' for key in ("mission", "result") if key not in keys]:
        faults.add(node.fault(f"an attempt needs {listed(missing)}."))
    attempt = Attempt(
        faults.read(keys.get("mission"), partial(mission_number, campaign=campaign), 0),
        faults.read(keys.get("result"), lambda result: result.word(ENDINGS, "result"), "lost"),
        faults.read(keys.get("distress"), Node.flag, False),
        faults.read(keys.get("deal"), _deal, None),
    )
    faults.check()
    return attempt


def attempt_nodes(document: Node) -> list[Node]:
    """The attempts of a logbook's data, each called by its number from 1."""
    attempts = document.find("attempts")
    items = attempts.items(most=MOST_ATTEMPTS) if attempts else []
    return [item.called(f"attempt {number}") for number, item in enumerate(items, 1)]


def log_from(document: Node) -> Log:
    """A logbook's content from its data, or an error with its faults."""
    document.check_format()
    if document.find("hands"):
        raise document.fault("this is a game, and a logbook is wanted here.")
    if not document.find("attempts") and (is_campaign(document) or document.find("title")):
        kind = "campaign" if is_campaign(document) else "mission"
        cause = f"this is a {kind}, and a logbook is wanted here."
        raise document.fault(f"{cause} Start one for it: crew logbook start FILE {kind.upper()}")
    faults = Faults()
    keys = document.table(("format", *Log._fields), faults)
    if missing := [f'"{key}"' for key in ("players", "attempts") if key not in keys]:
        faults.add(document.fault(f"a logbook needs {listed(missing)}."))
    players = faults.read(keys.get("players"), lambda node: node.number(2, 5), 0)
    usual: Variant = "jarvis" if players == 2 else "standard"
    variant = faults.read(keys.get("variant"), lambda n: n.word(CREW_SIZES, "variant"), usual)
    if players and players not in CREW_SIZES[variant]:
        sizes = listed(CREW_SIZES[variant], "or")
        faults.add(keys["variant"].fault(f"{variant} is for {sizes} players, not {players}."))
    order: Order = faults.read(keys.get("order"), lambda node: node.word(ORDERS, "order"), "story")
    rulings = faults.read(keys.get("rulings"), rulings_from, Rulings())
    campaign = faults.read(keys.get("campaign"), lambda node: campaign_from(node).campaign, None)
    if "campaign" in keys and not campaign:
        faults.check()
    nodes = faults.read(document, attempt_nodes, list[Node]())
    attempts = faults.each(nodes, partial(attempt_from, campaign=campaign))
    faults.check()
    return Log(players, variant, order, rulings, tuple(attempts), campaign)


def log_data(log: Log) -> dict[str, Any]:
    """A logbook's content as the data of its file, without absent keys."""
    data = {
        "format": FORMAT if log.campaign else format_under(log.variant, log.rulings),
        "players": log.players,
        "variant": log.variant != "standard" and log.variant,
        "order": log.order,
        "rulings": log.rulings.departures(),
        "campaign": log.campaign and campaign_data(log.campaign),
    }
    attempts = [_present(attempt._asdict()) for attempt in log.attempts]
    return _present(data) | {"attempts": attempts}


def _present(data: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in data.items() if value}


def save_log(path: Source, log: Log, *, overwrite: bool) -> None:
    """Write a logbook file: TOML if the extension says so, and otherwise JSON."""
    import tomli_w

    write = tomli_w.dumps if Path(path).suffix.lower() == ".toml" else as_json
    text = write(log_data(log))
    if log.campaign:  # Long stories could make a file that is over the reader's limits.
        parse(Origin(f"{source_name(path)}: cannot be written", text, is_json=write is as_json))
    save_text(path, text, overwrite=overwrite)


@contextmanager
def locked(path: Source) -> Iterator[None]:
    """Keep other programs from changing a logbook. The lock ends with the program that has it."""
    from filelock import FileLock, Timeout

    target, name = Path(os.path.realpath(path)), source_name(path)
    if path == "-":
        raise InputError(f"{name}: a logbook that is to be written must be a file.")
    if not target.parent.is_dir():
        raise InputError(f"{name}: cannot be written: there is no such folder.")
    lock = FileLock(target.parent / f".{target.name[:100]}.lock", timeout=_SECONDS_TO_WAIT)
    with ExitStack() as stack:
        try:
            stack.enter_context(lock)
        except Timeout:
            raise InputError(f"{name}: another program is still writing it. Try again.") from None
        except OSError as error:
            cause = (error.strerror or str(error)).lower()
            raise InputError(f"{name}: cannot be written: {cause}.") from None
        yield
