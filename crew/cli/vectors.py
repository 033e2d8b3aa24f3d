"""`crew vectors`."""

from pathlib import Path

import click

from crew import files
from crew.cli._options import force_option, json_option
from crew.conform import vectors
from crew.files.decoding import source_name
from crew.terminal.output import emit


@click.command("vectors", epilog="Example: crew vectors tests/crew-vectors")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path, readable=False))
@force_option
@json_option
def command(folder: Path, force: bool, as_json: bool) -> None:
    """Write the fixed test vectors to a folder, as plain JSON with its schema.

    Replay each "game" of games.json in your own engine, and compare with its "expect".
    """
    counts = {folder / f"{kind}.json": len(vectors.stored(kind)) for kind in vectors.KINDS}
    texts = dict(zip(counts, map(vectors.stored_text, vectors.KINDS), strict=True))
    texts[folder / "schema.json"] = files.as_json(vectors.schema())
    files.make_folder(folder)
    files.check_writable(*texts, overwrite=force)
    for path, text in texts.items():
        files.save_text(path, text, overwrite=force)
        if as_json:
            emit({"file": str(path), "vectors": counts.get(path)})
        else:
            holds = f"{counts[path]} vectors" if path in counts else "their JSON Schema"
            click.echo(f"{source_name(path)}: {holds}")
