"""m6spell lsp"""

import click


@click.command(
    epilog="""\b
Examples:
  m6spell lsp      as the command in your editor's settings
"""
)
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)  # some editors add it
def lsp() -> None:
    """Run the language server, for an editor to talk to.

    Your editor starts it, and then underlines mistakes, completes names and renames spells.
    """
    from m6spell.lsp.server import serve

    serve()
