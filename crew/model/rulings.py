"""The points on which sources disagree. `spec/rulings.toml` says why each is open."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, Final, Literal, Self, get_args


@dataclass(frozen=True, slots=True)
class Rulings:
    """One reading of every open point. The first of each point's values is its default."""

    radio_timing: Literal["any-trick", "first-trick"] = "any-trick"
    singleton_mark: Literal["only", "any"] = "only"
    same_trick_tasks: Literal["any-order", "strict"] = "any-order"
    mission_17_end: Literal["tasks-done", "nines-played"] = "tasks-done"
    leftover_pink: Literal["loses", "ignored"] = "loses"
    collector_fixed: Literal["before-distress", "after-distress"] = "before-distress"
    self_pick: Literal["forbidden", "allowed"] = "forbidden"
    exchange_radio_card: Literal["spared", "drawable"] = "spared"
    hand_over_timing: Literal["before-first-trick", "before-distress"] = "before-first-trick"
    jarvis_exchange: Literal["after-uncovering", "before-uncovering"] = "after-uncovering"

    def __getitem__(self, ruling: str) -> str:
        """The value of a ruling, by the name that files use."""
        return str(getattr(self, ruling.replace("-", "_")))

    def updated(self, values: Mapping[str, str]) -> Self:
        """These rulings with some values changed, by the names that files use."""
        changes: dict[str, Any] = {name.replace("-", "_"): v for name, v in values.items()}
        return replace(self, **changes)

    def departures(self) -> dict[str, str]:
        """The rulings that differ from the defaults."""
        return {name: self[name] for name, values in READINGS.items() if self[name] != values[0]}


READINGS: Final[dict[str, tuple[str, ...]]] = {
    ruling.name.replace("_", "-"): get_args(ruling.type) for ruling in fields(Rulings)
}
