"""m6spell serve"""

from pathlib import Path
from typing import Any

import click

from m6spell.cli.options import (
    CASTERS_SPELLS,
    caster_option,
    choices,
    paths_argument,
    print_options,
    selection_options,
    system_option,
)
from m6spell.cli.value_types import Between
from m6spell.model.diagnostics import M6SpellError, error

DEFAULT_PORT = 8066
MOST_ERRORS = 10


@click.command(
    epilog="""\b
Examples:
  m6spell serve
  m6spell serve --caster mira --size tarot
"""
)
@paths_argument
@click.option(
    "--port",
    type=Between(0, 65535),
    default=DEFAULT_PORT,
    show_default=True,
    help="0 picks any free port.",
)
@click.option("--open", "open_browser", is_flag=True, help="Open the preview in your browser.")
@system_option
@print_options
@selection_options
@caster_option(CASTERS_SPELLS)
def serve(
    paths: tuple[Path, ...], port: int, open_browser: bool, system: str | None, **flags: Any
) -> None:
    """Preview cards and the spellbook as you write.

    The page follows each save. Only this computer can see it, and no file is written.
    """
    import webbrowser
    from contextlib import suppress

    from m6spell.cli.terminal import err, show_diagnostics
    from m6spell.preview.server import PreviewServer
    from m6spell.preview.site import Site

    def report() -> None:
        errors = [each for each in site.diagnostics if each.severity == "error"]
        show_diagnostics(errors, most=MOST_ERRORS)
        err.print("Waiting for a fix." if errors else "Up to date.")

    site = Site(paths, choices(system, flags))
    try:
        server = PreviewServer(site, port)
    except OSError as problem:
        message = f"port {port} cannot be used: {problem.strerror}"
        hint = "stop the other preview, or add --port 0 to take any free port"
        raise M6SpellError(error("port-in-use", message, hint=hint)) from problem
    with server, site.following(report), suppress(KeyboardInterrupt):
        report()
        err.print(f"Preview at {server.address}  (Ctrl+C stops it)")
        if open_browser:
            webbrowser.open(server.address)
        server.serve_forever()
