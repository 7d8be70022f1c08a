"""Timing whole processes, each run in a fresh copy of its folder and with an empty cache."""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from urllib.request import urlopen

SECONDS_PER_JOB = 4
MOST_RUNS = 15


@dataclass(eq=False)
class Job:
    name: str
    folder: Path
    commands: list[list[str]]
    edit: str = ""
    """A file to change after one run that is not timed."""
    seconds: list[float] = field(default_factory=list)
    megabytes: float = 0

    @property
    def median(self) -> float:
        return statistics.median(self.seconds)

    def run(self) -> None:
        with tempfile.TemporaryDirectory() as home:
            self.seconds.append(self._timed(shutil.copytree(self.folder, Path(home, "work"))))

    def _timed(self, work: Path) -> float:
        if self.edit:
            self._execute(work)
            _change(work / self.edit)
            self.megabytes = 0
        start = time.perf_counter()
        self._execute(work)
        return time.perf_counter() - start

    def _execute(self, work: Path) -> None:
        log = work.with_name("log")
        for command in self.commands:
            with log.open("wb") as output:
                self._finish(_start(command, work, stdout=output, stderr=output), log)

    def _finish(self, process: subprocess.Popen[bytes], log: Path | None = None) -> None:
        _, status, usage = os.wait4(process.pid, 0)
        if status and log:
            sys.exit(f"{process.args} failed:\n{log.read_text('utf-8', 'replace')[-2000:]}")
        self.megabytes = max(self.megabytes, usage.ru_maxrss / 1024)


class Reload(Job):
    """From saving a file until the preview has sent the new page."""

    def _timed(self, work: Path) -> float:
        process = _start(self.commands[0], work, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        try:
            address = process.stdout.readline().decode().strip()

            def version() -> str:
                return json.load(urlopen(f"{address}state"))["version"]

            before = version()
            time.sleep(3)  # Its first lint runs in the background.
            start = time.perf_counter()
            _change(work / self.edit)
            while version() == before and time.perf_counter() < start + 60:
                time.sleep(0.01)
            urlopen(address).read()
            return time.perf_counter() - start
        finally:
            process.terminate()
            self._finish(process)


def _start(command: list[str], work: Path, **streams: object) -> subprocess.Popen[bytes]:
    # text2qti keeps its settings in the home folder.
    home = {"HOME": str(work.parent), "QBANK_CACHE": str(work.with_name("cache"))}
    return subprocess.Popen(
        command, cwd=work, env=os.environ | home, stdin=subprocess.DEVNULL, **streams
    )


def _change(path: Path) -> None:
    path.write_text(path.read_text("utf-8").replace(" the ", " this ", 1), "utf-8")


def measure(jobs: Sequence[Job]) -> None:
    """The jobs take turns, so that all meet the same load."""
    spent = dict.fromkeys(jobs, 0.0)
    for _ in range(MOST_RUNS):
        for job in jobs:
            if spent[job] < SECONDS_PER_JOB:
                start = time.monotonic()
                job.run()
                spent[job] += time.monotonic() - start
