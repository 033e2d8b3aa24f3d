"""The `crew` command. Each module here without a leading underscore is one `command`.

A command's module is imported only when it is used, so `crew replay` never loads a solver.
"""

import atexit
import gc
import importlib
import os
import pkgutil

import click

from crew.files.node import hint, quoted
from crew.terminal.output import CleanCommand

atexit.register(gc.freeze)  # Python's last search for cycles would add a fifth to a short command.


class _Commands(CleanCommand, click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [module.name for module in pkgutil.iter_modules(__path__) if module.name[0] != "_"]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        names = self.list_commands(ctx)
        if cmd_name in names:
            command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
            return command
        if ctx.resilient_parsing or cmd_name.startswith("-"):
            return None
        raise click.UsageError(f"unknown command {quoted(cmd_name)}.{hint(cmd_name, names)}", ctx)


@click.group(
    "crew",
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="Exit status: 0 fine, 1 a finding, 2 unusable input, 3 a fault in crew itself, "
    "4 a failure of the system.\n\nExample: crew show 22",
)
@click.version_option(package_name="the-crew-spec")
@click.pass_context
def main(ctx: click.Context) -> None:
    """The checked specification of The Crew: The Quest for Planet Nine (unofficial)."""
    if os.environ.get("NO_COLOR"):
        ctx.color = False
    elif os.environ.get("FORCE_COLOR"):
        ctx.color = True
