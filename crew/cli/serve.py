"""`crew serve`."""

import click

from crew.conform.server import replies
from crew.files.decoding import lines_of
from crew.terminal.output import emit


@click.command("serve", epilog="""Example: echo '{"id": 0, "op": "hello"}' | crew serve""")
@click.option("--json", is_flag=True, expose_value=False, help="Replies are always JSON.")
def command() -> None:
    """Answer the protocol as the reference, with every feature.

    Each line of standard input is a request, and gets one line of reply. A bad line gets an error
    reply, and the server carries on until its input ends.
    """
    for reply in replies(lines_of("-", of_a_program=True)):
        emit(reply)
