"""`qbank schema`."""

from typing import Annotated, Literal

import typer


def schema(
    kind: Annotated[
        Literal["questions", "blueprint", "settings"] | None,
        typer.Argument(case_sensitive=False, help="Default: one schema for all three."),
    ] = None,
) -> None:
    """Print a JSON Schema, with which editors complete and check keys."""
    from qbank.starter.schema import schema_text

    print(schema_text(kind), end="")
