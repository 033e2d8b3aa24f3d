"""The templates, in which everyone's text stays text, and the pictures that they use."""

import re
from base64 import b64encode
from collections.abc import Callable
from dataclasses import replace
from importlib.resources import files
from typing import Any, Literal, TypeAlias

from jinja2 import BaseLoader, ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from crew.engine import replay
from crew.files import as_json, record_data
from crew.model.cards import DECK, Card
from crew.model.clauses import clauses
from crew.model.record import Record
from crew.model.tasks import TOKENS, Token
from crew.model.wording import counted, listed, plain, with_names
from crew.pages.card import card_of, laid_out, paragraphs, rows_of, symbols, task_count
from crew.pages.stepper import stepper_of
from crew.render import shapes
from crew.render.names import card_name, crew_name
from crew.render.verdicts import outcome_data

Kind: TypeAlias = Literal["clause", "ruling", "mission", "theorem", "term", "checks", "page"]
Links: TypeAlias = Callable[[Kind, str], str]
"""The address of a clause, a ruling and so on, from the page that is being written."""

_CARD_NAME = re.compile(r"\b(?:[PBGY][1-9]|R[1-4])\b")
_KEYWORD = re.compile(
    r"(?<![\w.;-])(for (?:every|some|no|each)|(?:all|none|one or more) of|it holds that"
    r"|exactly when|(?:is|and) (?:at least|at most|exactly|between)|means|let|be|with"
    r"|if|then|otherwise|and|or|not)(?=[ :\n])"
)
_EXPECTED = {
    "open": ["turn"],
    "won": ["trick"],
    "lost": ["trick", "rule"],
    "illegal": ["move", "rule"],
}
_SHAPES = {
    **{f"card-{card}": shapes.card_shape(card) for card in DECK},
    **{f"task-{card}": shapes.task_shape(card) for card in DECK},
    **{f"token-{place}": shapes.token_shape(token) for place, token in enumerate(TOKENS)},
    "card-back": shapes.back_shape(shapes.HEIGHT),
    "task-back": shapes.back_shape(shapes.TASK_HEIGHT),
    "card-reminder": shapes.reminder_shape(),
    "radio-green": shapes.radio_shape("green"),
    "radio-red": shapes.radio_shape("red"),
}


def _picture(kind: str, which: object, label: str, size: tuple[int, int]) -> Markup:
    return Markup(
        '<svg class="crew-{0}" viewBox="0 0 {3} {4}" role="img" aria-label="{2}">'
        '<use href="#shape-{0}-{1}"/></svg>'
    ).format(kind, which, label, *size)


def card(shown: Card | None) -> Markup:
    """A card, or its back."""
    label = card_name(shown) if shown else "a hidden card"
    return _picture("card", shown or "back", label, (shapes.WIDTH, shapes.HEIGHT))


def task(shown: Card | None) -> Markup:
    """A task card, or its back."""
    label = f"task {card_name(shown)}" if shown else "a task"
    return _picture("task", shown or "back", label, (shapes.WIDTH, shapes.TASK_HEIGHT))


def token(shown: Token) -> Markup:
    size = shapes.TOKEN_SIZE
    return _picture("token", TOKENS.index(shown), f"token {shown}", (size, size))


def radio_token(side: Literal["green", "red"]) -> Markup:
    return _picture("radio", side, f"{side} radio token", (shapes.TOKEN_SIZE, shapes.TOKEN_SIZE))


def reminder_card() -> Markup:
    return _picture("card", "reminder", "reminder card", (shapes.WIDTH, shapes.HEIGHT))


def glossed(sentence: str, _links: Links) -> Markup:
    """A sentence of the rules. A site with a glossary puts its own function in this one's place."""
    return escape(plain(sentence))


def named(html: str, record: Record) -> Markup:
    """A game's HTML with its players' names for the seats."""
    return Markup(with_names(str(html), list(map(escape, record.start.names))))


def sprite(html: str) -> Markup:
    """The shapes that some HTML uses. A page needs them once, anywhere."""
    used = sorted(set(re.findall(r'<use href="#shape-([\w-]+)"', html)))
    groups = "".join(f'<g id="shape-{name}">{_SHAPES[name]}</g>' for name in used)
    return Markup(f'<svg class="crew-sprite" aria-hidden="true"><defs>{groups}</defs></svg>')


def chips(sentence: object) -> Markup:
    """A sentence in which the names of cards wear their colours."""

    def chip(found: re.Match[str]) -> str:
        named = Card(found[0])
        look = shapes.LOOKS[named.suit]
        return (
            f'<span class="crew-chip" style="background:{look.colour};color:{look.ink}" '
            f'title="{card_name(named)}">{named}</span>'
        )

    return Markup(_CARD_NAME.sub(chip, str(escape(plain(str(sentence))))))


def keywords(formula: str) -> Markup:
    """A formula with its logical words picked out. A line that wraps keeps its indentation."""
    lines = (
        f'<span style="--indent:{len(line) - len(line.lstrip(" •"))}">{line}\n</span>'
        for line in _KEYWORD.sub(r"<b>\1</b>", str(escape(formula))).splitlines()
    )
    return Markup("".join(lines))


def download(record: Record, name: str) -> str:
    """An address that holds a whole game file, with an `id` and an `expect` if it has none."""
    outcome = outcome_data(replay(record))
    expect = {key: outcome[key] for key in _EXPECTED[outcome["result"]]}
    labels = {"id": name, "expect": {"result": outcome["result"], **expect}} | record.labels
    content = as_json(record_data(replace(record, labels=labels))).encode()
    return f"data:application/json;base64,{b64encode(content).decode()}"


def static(name: str) -> str:
    """The text of a style sheet or the script."""
    return files(__package__).joinpath("static", name).read_text(encoding="utf-8")


class Templates:
    """Our templates and any others, each a set of macros, and the functions that they call."""

    def __init__(self, *others: BaseLoader, **further: Callable[..., object]) -> None:
        self._environment = environment = Environment(
            loader=ChoiceLoader([PackageLoader(str(__package__)), *others]),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        ours: list[Callable[..., object]] = [Card, card, task, token, chips, keywords, download]
        ours += [stepper_of, clauses, counted, listed, plain, crew_name, named]
        ours += [card_of, laid_out, paragraphs, rows_of, symbols, task_count]
        ours += [replay, radio_token, reminder_card, glossed]
        helpers = {helper.__name__: helper for helper in ours} | further
        environment.globals |= helpers
        environment.filters |= helpers

    def fill(self, links: Links, macro: str, *arguments: Any, **options: Any) -> Markup:
        """What a macro such as ``game.stepper`` gives."""
        template, name = macro.split(".")
        module = self._environment.get_template(f"{template}.html").make_module({"link": links})
        return Markup(getattr(module, name)(*arguments, **options))
