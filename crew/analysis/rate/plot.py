"""Ratings as a picture: a panel for each crew, and a point with its interval for each share."""

import io
import logging
import warnings
from base64 import b64encode
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Final

from crew.analysis.rate.report import table_name, terms_name
from crew.analysis.rate.sweep import Plan, Rating
from crew.files import check_writable
from crew.files.decoding import source_name
from crew.model.errors import InputError
from crew.model.wording import counted, listed, plain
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


def plot(
    plan: Plan, ratings: Sequence[Rating], suffix: str, say: Callable[[str], None] = warnings.warn
) -> bytes:
    """The content of a file with this ending. It may `say` that a font is lacking."""
    from matplotlib.figure import Figure

    crews: dict[str, list[Rating]] = {}
    for rating in ratings:
        crews.setdefault(crew_name(rating.table.players, rating.table.variant), []).append(rating)
    fonts, lacking = _fonts_for("".join(map(_name, ratings)))
    if lacking:
        say(
            f"No installed font has {lacking[:_LONGEST_NAME]}, so the plot shows boxes. "
            "Install one that does, such as Noto (on Debian: apt install fonts-noto)."
        )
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
        names = list(map(_name, rated))
        slant = {} if all(map(str.isdigit, names)) else {"rotation": 30, "ha": "right"}
        panel.set_xticks(range(len(rated)), names, parse_math=False, fontfamily=fonts, **slant)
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
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        figure.savefig(content, format=suffix[1:].lower(), dpi=150)
    return content.getvalue()


def _name(rating: Rating) -> str:
    return plain(str(rating.table.mission.number or table_name(rating.table)))[:_LONGEST_NAME]


def _fonts_for(text: str) -> tuple[list[str], str]:
    """The usual font families and any others that the text needs, and the characters of none."""
    from matplotlib import font_manager as fonts

    def not_in(path: str, characters: str) -> str:
        with suppress(OSError, RuntimeError):
            return "".join(c for c in characters if not fonts.get_font(path).get_char_index(ord(c)))
        return characters

    usual, manager = fonts.FontProperties(), fonts.fontManager
    families = list(usual.get_family())
    if not (lacking := not_in(fonts.findfont(usual), "".join(dict.fromkeys(text)))):
        return families, ""
    logging.getLogger(fonts.__name__).addFilter(_is_not_about_weight)
    # Matplotlib lists the fonts once, and would never see one that is installed on our advice.
    for path in {*fonts.findSystemFonts()} - {font.fname for font in manager.ttflist}:
        with suppress(OSError, RuntimeError, ValueError):
            manager.addfont(path)
    for font in sorted(
        manager.ttflist, key=lambda f: (f.weight != 400, "Sans" not in f.name, f.name)
    ):
        has_only_boxes = font.name.replace(" ", "").lstrip(".").startswith("LastResort")
        if lacking and not has_only_boxes and not_in(font.fname, lacking) != lacking:
            left = not_in(fonts.findfont(fonts.FontProperties(family=[font.name])), lacking)
            families += [font.name] * (left != lacking)
            lacking = left
    return families, lacking


def _is_not_about_weight(record: logging.LogRecord) -> bool:
    """A font that has the characters is welcome in any weight."""
    return "font weight" not in record.getMessage()


def as_image(plan: Plan, ratings: Sequence[Rating]) -> str:
    """The plot as HTML that needs no file."""
    source = f"data:image/svg+xml;base64,{b64encode(plot(plan, ratings, '.svg')).decode()}"
    return f'<img alt="The share of the deals, with its interval" src="{source}">'
