"""What a rating with hidden hands tells a designer: attempts, the radio's worth, and a likeness."""

from math import hypot
from typing import Any, NamedTuple

from crew.analysis.rate.stored import Place, place_of
from crew.analysis.rate.sweep import Plan, Rating
from crew.analysis.rate.trial import RatingTerms, Share, has_radio


class Difficulty(NamedTuple):
    hidden: Share
    without_radio: Share
    has_radio: bool
    place: Place | None

    @staticmethod
    def of(plan: Plan, rating: Rating) -> "Difficulty":
        table, shares = rating
        hidden, silent = shares[RatingTerms("hidden")], shares[RatingTerms("no-radio")]
        return Difficulty(hidden, silent, has_radio(table), place_of(table, hidden, plan.effort))

    @property
    def radio_worth(self) -> tuple[float, float, float]:
        """The gain and Newcombe's 95% interval. Both play the same deals, so it errs wide."""
        one, other = self.hidden, self.without_radio
        gain = one.share - other.share
        (low, high), (others_low, others_high) = one.interval, other.interval
        down = hypot(one.share - low, others_high - other.share) * self.has_radio
        up = hypot(high - one.share, other.share - others_low) * self.has_radio
        return round(gain, 6), round(gain - down, 6), round(gain + up, 6)

    def data(self) -> dict[str, Any]:
        gain, *interval = self.radio_worth
        return {
            **played_data(self.hidden),
            "without_radio": played_data(self.without_radio),
            "radio_worth": {"share": gain, "interval": interval},
            "nearest": self.place and self.place.mission,
        }

    def sentences(self) -> str:
        attempts, (most, fewest) = (
            _attempts(self.hidden.share),
            map(_attempts, self.hidden.interval),
        )
        said = [
            f"Expect {attempts:.1f} attempts ({fewest:.1f} to {most:.1f})."
            if attempts and most
            else f"No deal was won: expect more than {fewest:.0f} attempts."
        ]
        gain, low, high = (round(100 * each) for each in self.radio_worth)
        does = "shows no gain:" if gain < 0 else "is worth"
        worth = f"The radio {does} {gain} win{'s' * (abs(gain) != 1)} in 100 ({low} to {high})"
        unsure = ", which could be chance" * (low <= 0 <= high)
        said.append(f"{worth}{unsure}." if self.has_radio else "It has no radio.")
        if self.place:
            number, side = self.place
            as_hard = {-1: "harder than", 0: "about as hard as", 1: "easier than"}[side]
            nearest = ", the nearest in the logbook" * bool(side)
            said.append(f"It is {as_hard} mission {number}{nearest}.")
        return " ".join(said)


def played_data(share: Share) -> dict[str, Any]:
    """Attempts have a fresh deal each. Their number is None if no win can be counted on."""
    return {
        "deals": share.deals,
        "won": share.winnable,
        "share": round(share.share, 6),
        "interval": list(share.interval),
        "attempts": _attempts(share.share),
        "attempts_interval": [_attempts(end) for end in reversed(share.interval)],
    }


def _attempts(chance: float) -> float | None:
    return round(1 / chance, 3) if chance else None
