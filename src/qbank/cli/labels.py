"""`qbank labels`."""

import math
from typing import Annotated

import typer

from qbank.cli.common import BankOption


def labels(
    language: Annotated[
        str | None, typer.Option(metavar="CODE", help="Such as de. Default: the bank's.")
    ] = None,
    bank: BankOption = None,
) -> None:
    """List the words that qbank prints, to paste into qbank.yaml and change."""
    import yaml

    from qbank.api import defaults

    settings = {"labels": defaults.labels(bank, language=language)}
    print("# For qbank.yaml. Keep the lines that you change, and every {name} in them.")
    print(yaml.safe_dump(settings, allow_unicode=True, sort_keys=False, width=math.inf), end="")
