"""The commands that put one question to each game of some files, and answer in order."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from functools import partial
from itertools import chain, islice
from typing import NamedTuple, TypeAlias

import click

from crew import engine, files
from crew.api.results import ToolResult, styled
from crew.files.games import refusal
from crew.model.errors import InputError
from crew.model.record import Record
from crew.model.wording import plain
from crew.terminal.output import FINDING, UNUSABLE, complain, games_in


class Asked(NamedTuple):
    """A legal game. It is `one_of_many` if people will read its answer among others."""

    name: str
    record: Record
    one_of_many: bool = False


class Printed(NamedTuple):
    """What one line of the input leads to: an answer or a complaint, and an exit status."""

    text: str
    status: int = 0
    is_complaint: bool = False


Answering: TypeAlias = Callable[[Asked], Printed]


def answer_each(
    answer: Answering,
    sources: Sequence[str],
    readings: Mapping[str, str],
    jobs: int | None,
    as_json: bool,
) -> int:
    """Print the answers, and give the exit status. `answer` runs in the workers."""
    from crew.analysis.workers import in_parallel

    games, status = _games(sources, readings), 0
    first = [] if as_json else list(islice(games, 2))
    work = partial(_answered, answer, len(first) > 1)
    with closing(in_parallel(work, chain(first, games), jobs)) as answers:
        for printed in answers:
            (complain if printed.is_complaint else click.echo)(printed.text)
            status = max(status, printed.status)
    return status


def shown(result: ToolResult, asked: Asked, as_json: bool) -> str:
    """A result as a line of JSON, or for people, and then under its game's name among others."""
    if as_json:
        return files.as_line(result.to_dict())
    text = styled(result)
    if not asked.one_of_many:
        return text
    return f"{asked.name}:\n{text}\n" if "\n" in text else f"{asked.name}: {text}"


def _answered(answer: Answering, one_of_many: bool, game: Asked | Printed) -> Printed:
    if isinstance(game, Printed):
        return game
    try:
        return answer(game._replace(one_of_many=one_of_many))
    except InputError as error:
        return Printed(f"{game.name}: {error}", UNUSABLE, is_complaint=True)


def _games(sources: Sequence[str], readings: Mapping[str, str]) -> Iterator[Asked | Printed]:
    """Each legal game with its name, and a complaint in the place of anything else."""
    for source in sources:
        for game in games_in(source, readings):
            if isinstance(game, InputError):
                yield Printed(str(game), UNUSABLE, is_complaint=True)
                continue
            document, record = game
            _, made, illegal = engine.replay(record)
            if illegal:
                yield Printed(
                    str(refusal(document, record, made, illegal)), FINDING, is_complaint=True
                )
            else:
                yield Asked(plain(str(record.labels.get("id", document.place))), record)
