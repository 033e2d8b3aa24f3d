"""Ratings as a picture: a panel for each crew, and a point with its interval for each share."""

import io
import warnings
from base64 import b64encode
from collections.abc import Sequence
from pathlib import Path
from typing import Final

from crew.analysis.rate.report import table_name, terms_name
from crew.analysis.rate.sweep import Plan, Rating
from crew.files import check_writable
from crew.files.decoding import source_name
from crew.model.errors import InputError
from crew.model.wording import counted, listed
from crew.render.names import crew_name

_FORMATS: Final = (".png", ".svg", ".pdf")
_LOOKS: Final = {
    "best": ("#0072b2", "o"),
    "random": ("#d55e00", "s"),
    "hidden": ("#009e73", "D"),
    "no-radio": ("#777777", "v"),
}
_TITLES: Final = {
    False: "Deals that can be won with open hands: a ceiling for people",
    True: "Deals that this computer wins with hidden hands: not people's figure",
}
_LONGEST_NAME: Final = 24


def check_plot(path: Path, *, overwrite: bool) -> None:
    """Refuse before the sweep what would fail after it."""
    name = source_name(path)
    if path.suffix.lower() not in _FORMATS:
        raise InputError(f"{name}: a plot's name ends in {listed(_FORMATS, 'or')}.")
    check_writable(path, overwrite=overwrite)


def plot(plan: Plan, ratings: Sequence[Rating], suffix: str) -> bytes:
    """The content of a file with this ending."""
    from matplotlib.figure import Figure

    crews: dict[str, list[Rating]] = {}
    for rating in ratings:
        crews.setdefault(crew_name(rating.table.players, rating.table.variant), []).append(rating)
    width = max(6.4, 0.26 * max(map(len, crews.values())))
    is_numbered = all(rating.table.mission.number for rating in ratings)
    height = 1.4 + 0.6 * plan.is_hidden + (2.6 if is_numbered else 3.4) * len(crews)
    figure = Figure(figsize=(width, height), layout="constrained")
    panels = figure.subplots(len(crews), squeeze=False, sharey=True)[:, 0]
    for panel, (crew, rated) in zip(panels, crews.items(), strict=True):
        for order, terms in enumerate(plan.terms):
            shares, (colour, marker) = [r.shares[terms] for r in rated], _LOOKS[terms.setup]
            aside = 0.15 * (order - (len(plan.terms) - 1) / 2)
            panel.errorbar(
                [place + aside for place in range(len(rated))],
                [100 * share.share for share in shares],
                [[100 * abs(s.interval[end] - s.share) for s in shares] for end in (0, 1)],
                fmt=marker,
                color=colour,
                markersize=4,
                markerfacecolor="white" if terms.distress else colour,
                label=terms_name(terms) + ", open hands" * (plan.is_hidden > terms.is_hidden),
            )
        names = [str(r.table.mission.number or table_name(r.table))[:_LONGEST_NAME] for r in rated]
        slant = {} if all(map(str.isdigit, names)) else {"rotation": 30, "ha": "right"}
        panel.set_xticks(range(len(rated)), names, parse_math=False, **slant)
        panel.set(
            title=crew,
            ylabel="Won, %" if plan.is_hidden else "Winnable, %",
            ylim=(-3, 103),
            xlim=(-0.7, len(rated) - 0.3),
        )
        panel.grid(axis="y", alpha=0.3)
    panels[-1].set_xlabel("Mission")
    titles = (_TITLES[terms.is_hidden] for terms in plan.terms)
    sample = f"{counted(plan.deals, 'deal')} each, seed {plan.seed}, 95% intervals"
    figure.suptitle("\n".join([*dict.fromkeys(titles), sample]))
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=2)
    content = io.BytesIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure.savefig(content, format=suffix[1:].lower(), dpi=150)
    return content.getvalue()


def as_image(plan: Plan, ratings: Sequence[Rating]) -> str:
    """The plot as HTML that needs no file."""
    source = f"data:image/svg+xml;base64,{b64encode(plot(plan, ratings, '.svg')).decode()}"
    return f'<img alt="The share of the deals, with its interval" src="{source}">'
