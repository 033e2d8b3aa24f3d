"""A good file with a few slips in its text gives a result or a clean refusal, never a traceback."""

import json
from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner

from crew.cli import main

ROOT = Path(__file__).parents[2]
LOGGED = json.loads((ROOT / "docs/examples/games/logged.json").read_text("utf-8"))
REQUEST = json.dumps({"id": 1, "op": "view", "seat": 1, "game": LOGGED})
SAMPLES = {
    "replay FILE": "docs/examples/games/evening.toml",
    "solve FILE": "docs/examples/games/endgame.toml",
    "replay FILE --json": "tests/promises/format-2/games.jsonl",
    "audit FILE": "docs/examples/games/logged.json",
    "show FILE": "tests/promises/format-2/mission.toml",
    "show FILE --players 4": "tests/promises/format-2/campaign.toml",
    "logbook show FILE": "tests/promises/format-2/logbook.json",
    "serve": None,
}
SLIPS = [
    *"\"'[]{},:=.#-\n\r\0 019é青\\",
    "\ufeff",
    " or ",
    "pink ",
    "9s",
    "R4",
    "-1",
    "1e999",
    "null",
]


def damaged(text, chance):
    for _ in range(chance.choice([1, 1, 2, 4])):
        at, lines = chance.randrange(len(text) + 1), text.splitlines(keepends=True) or [""]
        words = text.split() or [""]
        match chance.randrange(7):
            case 0:
                text = text[:at] + text[at + chance.choice([1, 1, 3, 12]) :]
            case 1 | 2:
                text = text[:at] + chance.choice(SLIPS) + text[at + chance.randrange(2) :]
            case 3:
                lines.insert(chance.randrange(len(lines)), chance.choice(lines))
                text = "".join(lines)
            case 4:
                moved = lines.pop(chance.randrange(len(lines)))
                text = "".join(lines) + chance.choice(["", moved])
            case _:
                text = text.replace(chance.choice(words), chance.choice(words), 1)
    return text


@pytest.mark.parametrize("command", SAMPLES)
def test_a_damaged_file_ends_cleanly(command, tmp_path, monkeypatch, tries=60):
    monkeypatch.chdir(tmp_path)
    sample = ROOT / (SAMPLES[command] or "")
    for neighbour in sample.parent.glob("campaign-*.toml"):
        Path(neighbour.name).write_bytes(neighbour.read_bytes())
    good, chance, statuses = (
        sample.read_text("utf-8") if sample.is_file() else REQUEST,
        Random(1),
        [],
    )
    file = Path("file").with_suffix(sample.suffix)
    for text in good, *(damaged(good, chance) for _ in range(tries)):
        file.write_text(text, encoding="utf-8")
        result = CliRunner().invoke(main, command.replace("FILE", str(file)), input=text)
        assert not isinstance(result.exception, Exception), (text, result.exception)
        assert result.exit_code != 2 or result.stderr, text
        statuses.append(2 if '"error"' in result.stdout else result.exit_code)
    assert (statuses[0], set(statuses) - {1}) == (0, {0, 2})
