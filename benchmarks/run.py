"""Time qbank beside its peers, as whole processes. Needs Linux, pdflatex and Debian's
auto-multiple-choice-common. Arguments, if any, pick the rows whose name contains one of them.
"""

import compileall
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path

import qbank

BIN = Path(sys.executable).parent
SECONDS_PER_ROW = 20
FEWEST_RUNS, MOST_RUNS = 3, 41


@dataclass
class Job:
    name: str
    folder: Path
    commands: list[list[str]]
    seconds: list[float] = field(default_factory=list)
    megabytes: float = 0

    def run(self) -> None:
        """In a fresh copy of its folder, so that nothing is left from an earlier run."""
        with tempfile.TemporaryDirectory() as scratch:
            work = shutil.copytree(self.folder, Path(scratch, "work"))
            start = time.perf_counter()
            for command in self.commands:
                self._execute(command, work, Path(scratch, "log"))
            self.seconds.append(time.perf_counter() - start)

    def _execute(self, command: list[str], work: Path, log: Path) -> None:
        # text2qti keeps its settings in the home folder.
        environment = os.environ | {"HOME": str(log.parent)}
        with log.open("wb") as output:
            process = subprocess.Popen(
                command,
                cwd=work,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"{' '.join(command)} failed:\n{log.read_text('utf-8', 'replace')[-2000:]}")
        self.megabytes = max(self.megabytes, usage.ru_maxrss / 1024)


@dataclass
class Row:
    ours: Job
    other: Job
    target: float
    """The other's time over ours must be at least this."""

    def measure(self) -> str:
        """The two take turns, so that both meet the same load."""
        jobs = (self.ours, self.other)
        for job in jobs:
            job.seconds.clear()
        deadline = time.monotonic() + SECONDS_PER_ROW
        for runs in range(1, MOST_RUNS + 1):
            for job in jobs:
                job.run()
            if runs >= FEWEST_RUNS and time.monotonic() > deadline:
                break
        ours, other = (statistics.median(job.seconds) for job in jobs)
        if self.target >= 1:
            result, target = f"{other / ours:.2f}x as fast", f"{self.target:g}x"
        else:
            result, target = f"{ours / other:.2f}x the time", f"{1 / self.target:g}x"
        verdict = "met" if other / ours >= self.target else "missed"
        return (
            f"| {self.ours.name} | {ours:.3g} | {self.ours.megabytes:.0f} | {self.other.name} "
            f"| {other:.3g} | {self.other.megabytes:.0f} | {result} | {target}: {verdict} |"
        )


def make_rows(root: Path) -> list[Row]:
    # In a process of its own: a child's peak memory starts at that of its parent.
    subprocess.run([sys.executable, Path(__file__).with_name("decks.py"), root], check=True)
    export = [BIN / "qbank", "export", "moodle", "-o", "moodle.xml"]
    for size in ("1000", "10000"):
        subprocess.run(export, cwd=root / size, check=True, capture_output=True)

    def ours(command: str, size: int, more: str = "") -> Job:
        arguments = [str(BIN / "qbank"), *command.split(), *more.split()]
        return Job(f"`{command}`, {size:,} questions", root / str(size), [arguments])

    def exam(engine: str, variants: int) -> Job:
        job = ours("build-exam", 29, f"--seed 1 --engine {engine} --variants {variants}")
        job.name = f"{variants:,} exam{'s' * (variants > 1)} with solutions, {engine}"
        return job

    def text2qti(size: int) -> Job:
        return Job("text2qti", root / str(size), [[str(BIN / "text2qti"), "quiz.txt"]])

    def amc(variants: int) -> Job:
        passes = [["pdflatex", "-halt-on-error", name] for name in ("exam", "exam", "key", "key")]
        return Job("Auto Multiple Choice", root / f"amc-{variants}", passes)

    moodle = ours("export moodle", 1000)
    others = ("lint", "export anki", "export html", "stats")
    return [
        Row(ours("export moodle", 29), text2qti(29), 2),
        Row(moodle, text2qti(1000), 4),
        *(Row(ours(command, 1000), moodle, 1 / 1.5) for command in others),
        Row(ours("import", 1000, "moodle.xml -o imported"), moodle, 1 / 3),
        Row(exam("latex", 1), amc(1), 2),
        Row(exam("latex", 100), amc(100), 5),
        Row(exam("typst", 1), amc(1), 1),
        Row(exam("typst", 100), amc(100), 1),
        *(Row(ours(c, 10000), ours(c, 1000), 1 / 11) for c in ("export moodle", *others)),
        Row(*(ours("import", n, "moodle.xml -o imported") for n in (10000, 1000)), 1 / 11),
        *(Row(exam(engine, 1000), exam(engine, 100), 1 / 11) for engine in ("latex", "typst")),
    ]


def main() -> None:
    found = (
        shutil.which("kpsewhich")
        and subprocess.run(["kpsewhich", "automultiplechoice.sty"], capture_output=True).stdout
    )
    if not found:
        sys.exit("Install the peer first: apt-get install auto-multiple-choice-common lmodern")
    # Installing a wheel does this, as it did for the peer; an editable install does not.
    compileall.compile_dir(Path(qbank.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as scratch:
        rows = make_rows(Path(scratch))
        print("| Job | s | MB | Beside | s | MB | Result | Target |")
        print("|---|--:|--:|---|--:|--:|---|---|")
        for row in rows:
            if any(word in row.ours.name for word in sys.argv[1:] or [""]):
                print(row.measure(), flush=True)


if __name__ == "__main__":
    main()
