"""m6spell app"""

from pathlib import Path

import click

from m6spell.cli.value_types import Between, ExistingPath
from m6spell.model.diagnostics import M6SpellError, error


@click.command(
    epilog="""\b
Examples:
  m6spell app
  m6spell app my-spells
"""
)
@click.argument("folder", type=ExistingPath(), default=Path())
@click.option("--port", type=Between(0, 65535), help="0 picks any free port.")
@click.option("--no-open", is_flag=True, help="Only print the address, and open no browser.")
def app(folder: Path, port: int | None, no_open: bool) -> None:
    """Import, write, print and cast spells in your browser.

    It changes the files in FOLDER, or in this folder. Only this computer can reach it, and only
    with the key in the address that it prints.
    """
    import webbrowser
    from threading import Thread

    from m6spell.app.server import AppServer
    from m6spell.cli.terminal import err

    if not folder.is_dir():
        raise click.UsageError("Name the project's folder, not one of its files.")
    try:
        server = AppServer(folder, port)
    except OSError as problem:
        message = f"port {port} cannot be used: {problem.strerror}"
        raise M6SpellError(error("port-in-use", message, hint="leave out --port")) from problem
    click.echo(server.address)
    err.print("The app is running at that address. Keep this window open; Ctrl+C stops it.")
    if not no_open:  # some browsers do not return until they are closed
        Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
    server.http.serve_forever()
