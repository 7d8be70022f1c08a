"""The physics paper in docs/examples, which uses all that a science paper needs."""

import math
import shutil
from pathlib import Path

import pytest
from pypdf import PdfReader

import qbank
from qbank.model.rng import Rng

ROOT = Path(__file__).parents[1] / "docs" / "examples" / "physics"


@pytest.fixture(scope="module")
def bank():
    return qbank.load_bank(ROOT)


def test_it_passes_lint():
    assert qbank.lint(ROOT) == []


@pytest.mark.parametrize("target", qbank.TARGETS)
def test_it_reaches_every_target_without_tex(bank, target, monkeypatch):
    monkeypatch.setenv("PATH", "")
    content = qbank.export(
        bank, target, unfit="nearest" if target == "canvas" else "refuse"
    ).content
    assert len(content) > 50_000
    assert b"\\qty" not in content


@pytest.mark.parametrize(
    "engine", ["typst", pytest.param("latex", marks=pytest.mark.needs("pdflatex"))]
)
def test_it_prints(bank, engine, tmp_path):
    exam = qbank.build_exam(bank, "final", seed=1, engine=engine, output=tmp_path / "out")
    drawn = {
        i.question.id: dict(i.question.numbers) for s in exam.papers[0].sections for i in s.items
    }
    for name in ("exam-01.pdf", "solutions-01.pdf"):
        text = "".join(
            "".join(p.extract_text() for p in PdfReader(exam.folder / name).pages).split()
        )
        assert "Use(1)and(2)" in text
        assert f"{drawn['divider']['upper']}k" in text
        assert "Leastsquares" in text
        assert "<<" not in text


@pytest.mark.needs("pdflatex")
def test_its_pictures_are_current_and_compile(tmp_path):
    root = shutil.copytree(ROOT, tmp_path / "physics")
    bank = qbank.load_bank(root)
    current = qbank.compile_figures(bank)
    assert (current.compiled, current.removed) == (0, 0)
    for question in bank.questions:
        for figure in question.tikz:
            figure.versions()[0].path.unlink()
    assert qbank.compile_figures(bank).compiled == 4


def series_and_parallel(R, U):
    return 1000 * U / (R + 1 / (1 / 1000 + 1 / 1000))


def flight(u, w):
    """Stepped through, and so independent of the formula in the question."""
    x = y = 0
    while y >= 0:
        x, y, w = x + u / 1e4, y + w / 1e4, w - 9.81 / 1e4
    return x


@pytest.mark.parametrize(
    ("id", "part", "law"),
    [
        ("cart", 0, lambda v, t: v * t / 2 + v * (10 - t) / 2),
        ("parallel", 0, series_and_parallel),
        ("throw", 2, flight),
        ("resonance", 1, lambda L, C: (L / 1e3 * C / 1e6) ** -0.5 / math.tau),
        ("electrons", 0, lambda I, t: I * t * 6.25e12),  # noqa: E741
    ],
)
def test_keys_agree_with_the_physics(bank, id, part, law):
    for seed in range(5):
        copy = bank.by_id[id].randomizer.instantiate(Rng(seed))
        answer = list(copy.walk())[part].body.answers[0]
        assert answer.low <= law(**{name: float(n) for name, n in copy.numbers}) <= answer.high
