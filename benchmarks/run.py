"""Time qbank beside its peers, as whole processes. Needs Linux, pdflatex and Debian's
auto-multiple-choice-common. Arguments, if any, pick the rows whose name contains one of them.
"""

import compileall
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from jobs import Job, Reload, measure

import qbank

BIN = Path(sys.executable).parent
EXAMPLE = Path(__file__).parent.parent / "bank"
EDITED = "bank/topic-000.yaml"


@dataclass
class Row:
    ours: Job
    other: Job

    def __str__(self) -> str:
        ratio = self.ours.median / self.other.median
        result = f"{1 / ratio:.1f}x as fast" if ratio < 0.67 else f"{ratio:.2f}x the time"
        cells = (f"{job.name} | {job.median:.3g} | {job.megabytes:.0f}" for job in self.jobs)
        return f"| {' | '.join(cells)} | {result} |"

    @property
    def jobs(self) -> tuple[Job, Job]:
        return self.ours, self.other


def make_rows(root: Path) -> list[Row]:
    # In a process of its own: a child's peak memory starts at that of its parent.
    subprocess.run([sys.executable, Path(__file__).with_name("decks.py"), root], check=True)
    shutil.copytree(EXAMPLE, root / "example/bank")

    def command(words: str) -> list[list[str]]:
        return [[str(BIN / "qbank"), *words.split()]]

    @cache
    def ours(words: str, size: int, more: str = "") -> Job:
        questions = "1 question" if size == 1 else f"{size:,} questions"
        return Job(f"`{words}`, {questions}", root / str(size), command(f"{words} {more}"))

    @cache
    def example(words: str) -> Job:
        return Job(f"`{words}`, example course", root / "example", command(words))

    def again(job: Job, edit: str) -> Job:
        return Job(f"{job.name}, one file changed", job.folder, job.commands, edit)

    @cache
    def exam(engine: str, variants: int) -> Job:
        name = f"{variants:,} exams" if variants > 1 else "1 exam"
        words = f"build-exam --seed 1 --engine {engine} --variants {variants}"
        return Job(f"{name} with solutions, {engine}", root / "29", command(words))

    def text2qti(size: int) -> Job:
        return Job("text2qti", root / str(size), [[str(BIN / "text2qti"), "quiz.txt"]])

    @cache
    def amc(variants: int) -> Job:
        passes = [["pdflatex", "-halt-on-error", name] for name in ("exam", "exam", "key", "key")]
        return Job("Auto Multiple Choice", root / f"amc-{variants}", passes)

    def importing(size: int) -> Job:
        return ours("import", size, "moodle.xml -o imported")

    for size in (1000, 10000):
        bank = ["--bank", root / f"{size}/bank", "-o", root / f"{size}/moodle.xml"]
        subprocess.run([*command("export moodle")[0], *bank], check=True, capture_output=True)
    moodle = ours("export moodle", 1000)
    reload = Reload("Preview reload, 1,000 questions", moodle.folder, command("preview"), EDITED)
    targets = ("moodle-quiz", "canvas", "qti", "docx", "anki", "html")
    others = ("lint", "stats", *(f"export {target}" for target in targets))
    engines = ("latex", "typst")
    return [
        Row(ours("export moodle", 29), text2qti(29)),
        Row(moodle, text2qti(1000)),
        *(Row(exam(engine, count), amc(count)) for engine in engines for count in (1, 100)),
        Row(again(ours("lint", 10000), EDITED), ours("lint", 10000)),
        Row(again(example("lint"), "bank/" + min(_files(EXAMPLE))), example("lint")),
        Row(reload, ours("lint", 1)),
        *(Row(ours(words, 1000), moodle) for words in others),
        Row(importing(1000), moodle),
        *(Row(ours(words, 10000), ours(words, 1000)) for words in ("export moodle", *others)),
        Row(importing(10000), importing(1000)),
        *(Row(exam(engine, 1000), exam(engine, 100)) for engine in engines),
    ]


def _files(bank: Path) -> list[str]:
    found = (path.relative_to(bank).as_posix() for path in bank.rglob("*.yaml"))
    return [name for name in found if not name.startswith(("exams/", "qbank.yaml"))]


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
        wanted = sys.argv[1:] or [""]
        rows = [r for r in make_rows(Path(scratch)) if any(w in r.ours.name for w in wanted)]
        measure(list(dict.fromkeys(job for row in rows for job in row.jobs)))
        print("| Job | s | MB | Beside | s | MB | Result |\n|---|--:|--:|---|--:|--:|---|")
        print("\n".join(map(str, rows)))


if __name__ == "__main__":
    main()
