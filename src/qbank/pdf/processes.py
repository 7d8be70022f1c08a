"""Confined runs of pdflatex, none of which outlives its pool."""

import os
import subprocess
import time
from collections.abc import Mapping
from pathlib import Path
from shutil import rmtree
from tempfile import mkdtemp
from typing import Self

SECONDS = 60.0
"""The time that a run may take, and as much again for each megabyte of source."""
_KEPT_VARIABLES = (
    *("PATH", "HOME", "TMPDIR", "TEXMFHOME", "TEXMFVAR", "TEXMFCONFIG"),
    *("SYSTEMROOT", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "PROGRAMDATA", "TEMP", "TMP"),
)
_SETTINGS = {
    "openin_any": "p",
    "openout_any": "p",
    "MKTEXPK": "0",
    "MKTEXTFM": "0",
    "max_print_line": "10000",
    "buf_size": "4000000",
    "extra_mem_top": "10000000",
    "extra_mem_bot": "10000000",
}
# TeX loads LaTeX and then waits for a line, so it can start while the source is being written.
# Should qbank die, the end of that input ends TeX too.
_FIRST_LINE = r"\read-1 to\qbankgo \nonstopmode\input job.tex"
_OPTIONS = ("-no-shell-escape", "-halt-on-error", "-file-line-error", "-interaction=scrollmode")


def cores() -> int:
    usable = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else None
    return min(len(usable) if usable else os.cpu_count() or 1, 8)


class Run:
    def __init__(self, program: str) -> None:
        self.folder = Path(mkdtemp(prefix="qbank-"))
        self.timed_out = False
        self._deadline = float("inf")
        kept = {name: os.environ[name] for name in _KEPT_VARIABLES if name in os.environ}
        try:
            self._process = subprocess.Popen(
                [program, *_OPTIONS, "-jobname=job", _FIRST_LINE],
                cwd=self.folder,
                env=kept | _SETTINGS,
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
        except BaseException:
            self.folder.rmdir()
            raise

    def go(self, source: bytes, files: Mapping[str, bytes]) -> None:
        for name, content in {**files, "job.tex": source}.items():
            (self.folder / name).write_bytes(content)
        self._deadline = time.monotonic() + SECONDS * (1 + len(source) / 2**20)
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
        self._process.kill()
        self._process.wait()


class Pool:
    def __init__(self, program: str) -> None:
        self._program = program
        self._all: list[Run] = []
        self._waiting: list[Run] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for run in self._all:
            run.close()

    def warm_up(self, count: int) -> None:
        for _ in range(count):
            self._all.append(Run(self._program))
            self._waiting.append(self._all[-1])

    def take(self) -> Run:
        if not self._waiting:
            self.warm_up(1)
        return self._waiting.pop(0)
