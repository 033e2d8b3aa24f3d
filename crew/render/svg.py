"""Pictures that need nothing else, in which anyone's text stays text."""

from html import escape
from typing import Final

from crew.model.wording import plain

INK: Final = "#1d2133"
_FONT: Final = "system-ui,-apple-system,'Segoe UI',Roboto,Helvetica,Arial,sans-serif"


def picture(body: str, width: int, height: int, label: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" aria-label="{_safe(label)}" '
        f'font-family="{_FONT}" style="max-width:100%;height:auto">{body}</svg>'
    )


def text(words: str, x: float, y: float, size: int, ink: str = INK, bold: bool = False) -> str:
    weight = ' font-weight="700"' * bold
    return f'<text x="{x}" y="{y}" font-size="{size}" fill="{ink}"{weight}>{_safe(words)}</text>'


def placed(shape: str, x: int, y: int, name: str) -> str:
    return f'<g transform="translate({x} {y})"><title>{_safe(name)}</title>{shape}</g>'


def _safe(words: str) -> str:
    return escape(plain(words))
