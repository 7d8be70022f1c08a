"""`qbank figures`."""

import sys

from qbank.api.banks import load_bank
from qbank.cli.common import BankOption
from qbank.cli.report import note, shown_path
from qbank.model.numbers import counted

_BAR = 30


def figures(bank: BankOption = None) -> None:
    """Compile the TikZ pictures to SVG files. This runs the bank's TeX: trust the bank first."""
    from qbank.api.figures import compile_figures

    shown: int | None = None

    def show(done: int, total: int) -> None:
        nonlocal shown
        if shown is None:
            note(f"Running this bank's TeX for {counted(total, 'picture')}.")
        if done != shown and sys.stderr.isatty():
            line = f"[{'#' * (_BAR * done // total):{_BAR}}] {done:{len(str(total))}}/{total}"
            print(line if done < total else " " * len(line), end="\r", file=sys.stderr, flush=True)
        shown = done

    made = compile_figures(load_bank(bank), progress=show)
    if not (made.compiled or made.kept or made.removed):
        print("This bank has no TikZ pictures.")
        return
    counts = f"{made.compiled} compiled, {made.kept} up to date, {made.removed} removed"
    advice = "; commit this folder" if made.compiled or made.removed else ""
    print(f"{shown_path(made.folder)}: {counts}{advice}")
