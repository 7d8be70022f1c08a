"""Runs every command and export in the working folder, with no TeX and in an ASCII locale.

It needs nothing but qbank, so it also shows that an installation has all that it imports.
"""

import csv
import os
import re
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from qbank import TARGETS
from qbank.cli.app import COMMANDS

BARE = {**os.environ, "PATH": "", "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
QUESTIONS = r"""
- {id: greek, type: short, text: Τι σημαίνει «λόγος»?, answer: Wörtchen}
- id: heavy
  type: numeric
  vars: {n: 'randint(3, 9)'}
  text: |
    Find the 95% quantile of $t_{<<n>>}$. ![A curve](#curve)

    ```python
    print(n)
    ```
  figures: {curve: {x: {from: 0, to: 2}, draw: [curve: n * x]}}
  answer: <<tquantile(0.95, n):.2f>>
  tolerance: 0.01
"""
PAPER = r"""\documentclass{exam}\begin{document}\begin{questions}
\question[1] Which is a caf\'e drink? \begin{choices}\CorrectChoice Tea \choice Oil\end{choices}
\end{questions}\end{document}"""
tried = set()


def start(command):
    tried.add(command.split()[0])
    line = [sys.executable, "-m", "qbank", *command.split()]
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return subprocess.Popen(line, env=BARE, encoding="utf-8", **streams)


def qbank(command):
    process = start(command)
    output = process.communicate()[0]
    assert process.returncode == 0, f"qbank {command}\n{output}"
    return output


def served(command):
    with start(f"{command} --port 0") as process:
        try:
            lines = (re.search(r"http://\S+", line) for line in process.stdout)
            address = next(filter(None, lines))[0]
            return build_opener(ProxyHandler({})).open(address, timeout=120).read().decode()
        finally:
            process.terminate()


def write_and_check():
    qbank("init")
    Path("greek.yaml").write_text(QUESTIONS, "utf-8")
    assert "No findings in 12 questions" in qbank("lint --strict")
    assert "█" in qbank("stats")
    assert "λόγος" in served("preview")
    assert "Questão" in qbank("labels --language pt-BR")
    assert "Pitfalls" in qbank("schema --guide")
    qbank("figures")
    qbank("templates look")


def export_and_import():
    for name, target in TARGETS.items():
        qbank(f"export {name} --unfit nearest -o exports/all-{target.suffix}")
    for name in ("moodle", "anki", "html"):
        assert "λόγος" in Path(f"exports/all-{TARGETS[name].suffix}").read_text("utf-8")
    Path("exports/paper.tex").write_text(PAPER, "utf-8")
    words = {f"all-{TARGETS[name].suffix}": "λόγος" for name in ("moodle", "canvas", "docx")}
    for at, (name, word) in enumerate({**words, "paper.tex": "café"}.items()):
        qbank(f"import exports/{name} -o exports/{at}")
        assert any(word in path.read_text("utf-8") for path in Path(f"exports/{at}").glob("*.yaml"))


def print_and_mark():
    qbank("build-exam --seed 1 --template look -o exports/quiz")
    qbank("build-exam --type choice --type short --points 3 --answer-sheet --merge -o exports/test")
    qbank("scan exports/test exports/test/sheet-*.pdf -o exports/scanned.csv")
    assert "<html" in served("review exports/test")
    qbank("build-exam --type short --points 1 --seed 1 -o exports/word")
    is_drawn = "greek" in Path("exports/word/manifest.json").read_text("utf-8")
    for leaving in ("greek", "longest-side") if is_drawn else ("longest-side",):
        qbank(f"swap exports/word {leaving}")
    qbank("marksheet exports/word -o exports/marks.xlsx")
    Path("exports/class.csv").write_text("student,variant,1\nZoe,01,wörtchen\n7,01,x\n", "utf-8")
    qbank("mark exports/word exports/class.csv --feedback --record")
    with Path("exports/word/marks.csv").open(encoding="utf-8-sig") as file:
        marks = {row["student"]: row["points"] for row in csv.DictReader(file)}
    assert marks == {"Zoe": "1", "7": "0"}, marks
    assert Path("exports/word/feedback/7.pdf").read_bytes().startswith(b"%PDF")


if __name__ == "__main__":
    write_and_check()
    export_and_import()
    print_and_mark()
    assert tried == set(COMMANDS), set(COMMANDS) - tried
    print(f"Ran all {len(COMMANDS)} commands and {len(TARGETS)} exports.")
