"""Confined runs of pdflatex, none of which outlives its pool."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from shutil import rmtree
from typing import Self

from qbank.model.findings import QbankError

SECONDS = 60.0
"""The time that a run may take, and as much again for each megabyte of source."""
_KEPT_VARIABLES = (
    *("PATH", "HOME", "TMPDIR", "TEXMFHOME", "TEXMFVAR", "TEXMFCONFIG"),
    *("SYSTEMROOT", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "PROGRAMDATA", "TEMP", "TMP"),
)
_SETTINGS = {
    "openin_any": "p",  # TeX Live ignores this from 2026 on.
    "openout_any": "p",
    "MKTEXPK": "0",
    "MKTEXTFM": "0",
    "max_print_line": "10000",
    "buf_size": "4000000",
    "extra_mem_top": "10000000",
    "extra_mem_bot": "10000000",
}
_EXIT_SECONDS = 5
# TeX loads LaTeX and its map of fonts, and then waits for a line, so it can start while the
# source is being written. Should qbank die, the end of that input ends TeX too.
_FIRST_LINE = r"\pdfmapfile{+}\read-1 to\qbankgo \nonstopmode\input ./job.tex"
_OPTIONS = ("-no-shell-escape", "-halt-on-error", "-file-line-error", "-interaction=scrollmode")


def cores() -> int:
    usable = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else None
    return min(len(usable) if usable else os.cpu_count() or 1, 8)


class Unfit(Exception):
    """pdflatex did not print these papers; the message says why."""

    def __init__(self, reason: str, error: QbankError | None = None) -> None:
        super().__init__(reason)
        self.error = error
        """What to report if Typst can't take over. None where the installation is at fault."""


def _environment() -> dict[str, str]:
    kept = {
        name: value
        for name, value in os.environ.items()
        if name in _KEPT_VARIABLES or name.startswith("MIKTEX_")
    }
    # The figures lie one folder up. An empty entry stands for TeX's own folders.
    inputs = os.pathsep.join([".", "..", os.environ.get("TEXINPUTS", "")])
    return kept | _SETTINGS | {"TEXINPUTS": inputs}


class Run:
    def __init__(
        self,
        program: Path,
        folder: Path,
        options: Sequence[str] = (),
        confine: Callable[[], None] | None = None,
    ) -> None:
        """`confine` is called in the new process, before TeX starts."""
        self.folder = folder
        self.timed_out = False
        self._deadline = float("inf")
        # MiKTeX would wait at a dialog that offers a missing package.
        offline = ["-disable-installer"] if "miktex" in str(program.resolve()).lower() else []
        folder.mkdir()
        try:
            self._process = subprocess.Popen(
                [program, *_OPTIONS, *options, *offline, "-jobname=job", _FIRST_LINE],
                cwd=folder,
                env=_environment(),
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,  # So that whatever it starts can be ended with it.
                preexec_fn=confine,
            )
        except OSError as error:
            raise Unfit(f"pdflatex does not start ({error.strerror})") from error

    def go(self, source: bytes, seconds: float | None = None) -> None:
        (self.folder / "job.tex").write_bytes(source)
        self._deadline = time.monotonic() + (seconds or SECONDS * (1 + len(source) / 2**20))
        assert self._process.stdin
        try:
            self._process.stdin.write(b"\n")
            self._process.stdin.close()
        except OSError:
            pass  # It has already ended, as `status` will tell.

    def status(self) -> int | None:
        """The exit code; None while it runs."""
        if self._process.poll() is None and time.monotonic() > self._deadline:
            self.timed_out = True
            self._stop()
        return self._process.returncode

    def log(self) -> str:
        path = self.folder / "job.log"
        return path.read_text("utf-8", "replace") if path.exists() else ""

    def close(self) -> None:
        self._stop()
        if self._process.stdin:
            self._process.stdin.close()
        rmtree(self.folder, ignore_errors=True)

    def _stop(self) -> None:
        if sys.platform != "win32" and self._process.returncode is None:
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        # A signal that strikes inside `poll` leaves a lock held, and a plain `wait` never ends.
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_EXIT_SECONDS)


class Pool:
    def __init__(self, program: Path, work: Path) -> None:
        self._program, self._work = program, work
        self._all: list[Run] = []
        self._waiting: list[Run] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for run in self._all:
            run.close()

    def warm_up(self, count: int) -> None:
        for _ in range(count):
            self._all.append(Run(self._program, self._work / f"run-{len(self._all)}"))
            self._waiting.append(self._all[-1])

    def take(self) -> Run:
        if not self._waiting:
            self.warm_up(1)
        return self._waiting.pop(0)
