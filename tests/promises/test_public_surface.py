"""What programs may rely on. A line of `surface.txt` is never changed or removed, only added."""

import hashlib
import inspect
import json
import sys
from pathlib import Path

import click
from click.testing import CliRunner

import crew
import crew.strategies
import crew.testing
from crew.cli import main
from crew.conform import vectors
from crew.model.clauses import clauses
from crew.model.rulings import READINGS

HERE = Path(__file__).parent
GAME = HERE / "format-1" / "position.json"
JSON_RUNS = [
    ["replay", GAME],
    ["show", 1],
    ["deal", 1],
    ["rulings"],
    ["check", 1, "--players", 4],
    ["solve", GAME, "--explain"],
    ["compare", 1, 2],
    ["rate", 1, "--deals", 1, "--jobs", 1, "--checkpoint", "sweep"],
    ["rate", 1, "--hands", "hidden", "--deals", 1, "--jobs", 1, "--checkpoint", "sweep"],
    ["deduce", GAME, "--seat", 0],
    ["advise", GAME, "--seat", 0],
    ["autoplay", GAME, "--effort", 0],
    ["logbook", "show", HERE / "format-1" / "logbook.json"],
    ["audit", Path(__file__).parents[2] / "docs" / "examples" / "games" / "logged.json"],
    ["conform", "--mission", 1, "--games", 0, "--", sys.executable, "-m", "crew", "serve"],
]


def parameters(function):
    signature = inspect.signature(function)
    bare = [p.replace(annotation=p.empty) for p in signature.parameters.values()]
    return str(inspect.Signature([p for p in bare if p.name != "self"]))


def python_names():
    for module in crew, crew.constraints, crew.strategies, crew.testing:
        for name in module.__all__:
            value, path = getattr(module, name), f"{module.__name__}.{name}"
            if not inspect.isclass(value):
                yield path + parameters(value)
                continue
            yield f"{path} is a {value.__base__.__name__}"
            if fields := getattr(value, "_fields", None):
                yield f"{path} unpacks to {', '.join(fields)}"
            elif value in (crew.Game, crew.Logbook, crew.Hand):
                yield path + parameters(value)
            for member in (member for member in vars(value) if not member.startswith("_")):
                found = getattr(value, member)
                yield f"{path}.{member}" + (parameters(found) if inspect.isroutine(found) else "")


def flags(command, path):
    yield path
    options = (param for param in command.params if isinstance(param, click.Option))
    yield from (f"{path} {flag}" for param in options for flag in param.opts + param.secondary_opts)
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from flags(command.get_command(context, name), f"{path} {name}")


def json_keys():
    for arguments in JSON_RUNS:
        at = 2 if arguments[0] == "logbook" else 1
        run = CliRunner().invoke(main, [*map(str, [*arguments[:at], "--json", *arguments[at:]])])
        assert run.exit_code == 0, run.output
        for line in run.stdout.splitlines():
            yield from (f"crew {arguments[0]} --json gives {key}" for key in json.loads(line))


def surface():
    ids = [f"clause {clause}" for clause in clauses()]
    ids += [f"ruling {name} = {' | '.join(values)}" for name, values in READINGS.items()]
    return sorted({*python_names(), *flags(main, "crew"), *json_keys(), *ids})


def test_the_public_surface(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert surface() == (HERE / "surface.txt").read_text(encoding="utf-8").splitlines()


def short(vector):
    return hashlib.sha256(vector["id"].encode()).hexdigest()[:6]


def test_no_vector_loses_its_id():
    released = (HERE / "vector-ids.txt").read_text(encoding="utf-8").split()
    assert released
    assert set(released) <= {short(v) for kind in vectors.KINDS for v in vectors.stored(kind)}
