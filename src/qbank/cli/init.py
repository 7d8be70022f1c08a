"""`qbank init`."""

from pathlib import Path
from typing import Annotated

import typer

from qbank.cli.report import note, print_written, shown_path
from qbank.model.findings import QbankError


def init(
    folder: Annotated[
        Path,
        typer.Argument(metavar="[DIR]", help="Default: the working folder.", show_default=False),
    ] = Path(),
) -> None:
    """Start a small working bank, with a blueprint, a pre-commit hook and editor support."""
    from qbank.starter.project import bank_files, tool_files, write_missing

    root = folder.resolve()
    if root.exists() and not root.is_dir():
        raise QbankError(f"{folder} is a file; name a folder")
    project, root, is_new = _places(root)
    # Example questions would end up in the exams of a bank that is already in use.
    wanted = tool_files(project, root) | (bank_files(root, project.name) if is_new else {})
    print_written(write_missing(wanted))
    if not is_new:
        note(f"{shown_path(root / 'qbank.yaml')} marks a bank already, so no examples were added")
    _say_what_next(project)


def _places(folder: Path) -> tuple[Path, Path, bool]:
    """The project's folder, the bank's, and whether the bank is yet to be made."""
    from qbank.read import layout

    if root := layout.find_root(folder):
        if root != folder:
            raise QbankError(
                f"{shown_path(folder)} lies inside the bank at {root}; banks don't nest"
            )
        return folder, root, False
    if (folder / "bank" / layout.SETTINGS_FILE).exists():
        return folder, folder / "bank", False
    # In a bank, every YAML file holds questions: keep clear of those that are here for other ends.
    found = layout.bank_files(folder) if folder.is_dir() else None
    is_taken = found and (found.questions or found.blueprints)
    return folder, folder / "bank" if is_taken else folder, True


def _say_what_next(project: Path) -> None:
    steps = [
        ("qbank lint", "check the bank"),
        ("qbank build-exam", "draw an exam and its solutions as PDFs"),
        ("qbank preview", "see the questions while you write"),
        ("pre-commit install", "lint before each commit, in a git repository"),
    ]
    note("\nNext:")
    if project != Path.cwd():
        place = shown_path(project)
        note(f'  cd "{place}"' if " " in place else f"  cd {place}")
    for command, purpose in steps:
        note(f"  {command:<20}# {purpose}")
