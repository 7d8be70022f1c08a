"""`qbank preview`."""

from contextlib import suppress
from typing import Annotated

import typer

from qbank.cli.common import BankOption
from qbank.cli.report import finding_text, note, shown_path


def preview(
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help="Default: the first free one from 8700."),
    ] = None,
    secret: Annotated[bool, typer.Option("--secret", help="Show secret questions too.")] = False,
    open_browser: Annotated[
        bool, typer.Option("--open", help="Open the page in your browser.")
    ] = False,
    bank: BankOption = None,
) -> None:
    """Serve the practice page to this computer, with ids and drafts, and reload it as you save."""
    from qbank.preview.session import serving
    from qbank.read.layout import choose_root

    root = choose_root(bank)
    with suppress(KeyboardInterrupt), serving(root, port, secret, finding_text) as session:
        print(session.url, flush=True)
        note(f"Watching {shown_path(root)}. Ctrl-C stops.")
        if open_browser:
            typer.launch(session.url)
        session.follow()
