"""`crew vectors`."""

import json

import pytest
from click.testing import CliRunner
from jsonschema import Draft202012Validator

from crew.cli import main
from crew.conform.vectors import KINDS, example, schema, stored


def export(*arguments):
    return CliRunner().invoke(main, ["vectors", *map(str, arguments)])


def test_the_files_are_the_vectors_and_follow_their_schema(tmp_path):
    folder = tmp_path / "new" / "vectors"
    run = export(folder, "--json")
    assert run.exit_code == 0
    lines = list(map(json.loads, run.stdout.splitlines()))
    assert sorted(line["file"] for line in lines) == sorted(map(str, folder.iterdir()))
    exported = json.loads((folder / "schema.json").read_text("utf-8"))
    Draft202012Validator.check_schema(exported)
    for kind, line in zip(KINDS, lines, strict=False):
        vectors = json.loads((folder / f"{kind}.json").read_text("utf-8"))
        assert vectors == list(stored(kind))
        assert line["vectors"] == len(vectors)
        shapes = {
            (*v, *v.get("game", ()), *v.get("expect", ()), *v.get("features", ()), *v["clauses"]): v
            for v in vectors
        }
        Draft202012Validator(exported).validate(list(shapes.values()))


@pytest.mark.parametrize(
    "change",
    [{"expect": {"result": "lost"}}, {"game": {"hands": [["P0"]]}}, {"file": {}}, {"extra": 1}],
)
def test_the_schema_refuses_a_damaged_vector(change):
    validator = Draft202012Validator(schema())
    assert validator.is_valid([example("task.owner")])
    assert not validator.is_valid([example("task.owner") | change])


def test_nothing_is_written_over_a_file_unasked(tmp_path):
    (tmp_path / "schema.json").write_text("mine")
    (tmp_path / "notes.txt").write_text("mine")
    run = export(tmp_path)
    assert run.exit_code == 2
    assert "schema.json: already exists. Use --force" in run.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine", "mine"]
    assert export(tmp_path, "--force").exit_code == 0
    assert json.loads((tmp_path / "schema.json").read_text()) == schema()
    assert (tmp_path / "notes.txt").read_text() == "mine"


def test_something_in_the_way_is_named(tmp_path):
    (tmp_path / "file").write_text("mine")
    (tmp_path / "perft.json").mkdir()
    for folder, cause in [
        (tmp_path / "file", "file: cannot be a folder: it is a file."),
        (tmp_path / "file" / "below", "below: cannot be a folder"),
        (tmp_path, "perft.json: is not a file."),
    ]:
        run = export(folder, "--force")
        assert run.exit_code == 2
        assert cause in run.stderr
    assert sorted(path.name for path in tmp_path.iterdir()) == ["file", "perft.json"]
