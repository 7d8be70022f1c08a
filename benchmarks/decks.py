"""The same made-up questions in each tool's own format.

A question is about 1.5 KB of YAML with 9 formulas, and no text or formula occurs twice.
"""

import random
import sys
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from textwrap import fill, indent

VOCABULARY = """
    model sample estimate variance bias error training test response predictor penalty fit
    residual boundary class margin kernel split tree node weight gradient loss average fold
    the a of with for each when under then grows shrinks depends on larger smaller than is
"""
FORMULAS = (
    r"\hat{\beta}_{N} = (X^\top X + \lambda I)^{-1} X^\top y",
    r"\frac{1}{N} \sum_{i=1}^{n} (y_i - \hat{y}_i)^2",
    r"P(Y = k \mid X = N)",
    r"\sigma^2 \le N",
    r"\sqrt{N + \alpha}",
    r"\mathbb{E}[Z_{N}] \in \mathbb{R}^p",
    r"\log\left(\frac{p}{N - p}\right)",
    r"k = N",
)


@dataclass
class Option:
    right: bool
    text: str
    why: str


@dataclass
class Question:
    id: str
    points: int
    is_multi: bool
    text: str
    options: list[Option]
    solution: str


def make_deck(size: int) -> list[Question]:
    rng = random.Random(size)
    words, serials = VOCABULARY.split(), count(2)

    def sentence(length: int, formulas: int = 0) -> str:
        chosen = rng.choices(words, k=length)
        for _ in range(formulas):
            tex = rng.choice(FORMULAS).replace("N", str(next(serials)))
            chosen.insert(rng.randrange(1, length), f"${tex}$")
        text = " ".join(chosen)
        return f"{text[0].upper()}{text[1:]}."

    def question(number: int) -> Question:
        is_multi = number % 4 == 3
        options = [
            Option(at <= is_multi, sentence(7, 1), sentence(16, int(at == 1))) for at in range(4)
        ]
        text = f"{sentence(20, 2)} {sentence(16)}"
        return Question(f"q{number}", 1 + number % 3, is_multi, text, options, sentence(28, 2))

    return [question(number) for number in range(size)]


def write_qbank(deck: list[Question], folder: Path) -> None:
    """A hundred questions to a file, and a blueprint for an exam of 29."""
    (folder / "exams").mkdir(parents=True)
    (folder / "qbank.yaml").write_text("id: bench\n", "utf-8")
    points = sum(question.points for question in deck[:29])
    (folder / "exams/exam.yaml").write_text(f"title: Exam\npoints: {points}\n", "utf-8")
    for start in range(0, len(deck), 100):
        text = "".join(map(_yaml, deck[start : start + 100]))
        (folder / f"topic-{start // 100:03}.yaml").write_text(text, "utf-8")


def _yaml(question: Question) -> str:
    def block(text: str) -> str:
        return "|\n" + indent(fill(text, 90, break_on_hyphens=False), "    ")

    options = "".join(
        f"    - {'right' if option.right else 'wrong'}: {option.text}\n      why: {option.why}\n"
        for option in question.options
    )
    return (
        f"- id: {question.id}\n  type: {'multi' if question.is_multi else 'choice'}\n"
        f"  points: {question.points}\n  text: {block(question.text)}\n"
        f"  options:\n{options}  solution: {block(question.solution)}\n"
    )


def write_text2qti(deck: list[Question], path: Path) -> None:
    lines = ["Quiz title: Exam", ""]
    for number, question in enumerate(deck, 1):
        lines += [f"Points: {question.points}", f"{number}. {question.text}"]
        lines.append(f"... {question.solution}")
        for letter, option in zip("abcd", question.options, strict=True):
            if question.is_multi:
                mark = "[*]" if option.right else "[ ]"
            else:
                mark = f"{'*' * option.right}{letter})"
            lines += [f"{mark} {option.text}", f"... {option.why}"]
        lines.append("")
    path.write_text("\n".join(lines), "utf-8")


def write_amc(deck: list[Question], folder: Path, variants: int) -> None:
    """exam.tex and key.tex for Auto Multiple Choice, which shuffles as TeX runs."""
    folder.mkdir()
    for name, options in (("exam", "box"), ("key", "box,indivanswers")):
        text = (
            "\\documentclass[a4paper]{article}\\usepackage[T1]{fontenc}\n"
            "\\usepackage{lmodern,amsmath,amssymb}\n"
            f"\\usepackage[{options}]{{automultiplechoice}}\n\\begin{{document}}\n"
            + "".join(map(_amc, deck))
            + f"\\onecopy{{{variants}}}"
            "{\\section*{Exam}\\shufflegroup{all}\\insertgroup{all}}\n\\end{document}\n"
        )
        (folder / f"{name}.tex").write_text(text, "utf-8")


def _amc(question: Question) -> str:
    kind = "questionmult" if question.is_multi else "question"
    options = "".join(
        f"\\{'correct' if option.right else 'wrong'}choice{{{option.text}}}\n"
        for option in question.options
    )
    reasons = "\\par ".join([*(option.why for option in question.options), question.solution])
    return (
        f"\\element{{all}}{{\\begin{{{kind}}}{{{question.id}}}{question.text}\n"
        f"\\begin{{choices}}{options}\\end{{choices}}\\explaincontext{{{reasons}}}"
        f"\\end{{{kind}}}\\par}}\n"
    )


def write_all(root: Path) -> None:
    for size in (1, 29, 1000, 10000):
        deck = make_deck(size)
        write_qbank(deck, root / f"{size}/bank")
        write_text2qti(deck, root / f"{size}/quiz.txt")
    for variants in (1, 100):
        write_amc(make_deck(29), root / f"amc-{variants}", variants)


if __name__ == "__main__":
    write_all(Path(sys.argv[1]))
