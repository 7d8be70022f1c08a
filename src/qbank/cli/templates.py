"""`qbank templates`."""

from pathlib import Path
from typing import Annotated

import typer

from qbank.cli.report import note, print_written


def templates(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Files in it are never replaced.")],
) -> None:
    """Copy the templates of printed papers into a folder, to change them."""
    from qbank.api.defaults import copy_templates

    print_written(copy_templates(folder))
    note(
        "\nThe .tex files are for LaTeX and the .typ files for Typst. Delete those that you do "
        f'not change,\nand print with: qbank build-exam --template "{folder}"'
    )
