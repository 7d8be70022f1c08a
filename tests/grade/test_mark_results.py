"""Results that go back into the bank."""

import json
import shutil
from pathlib import Path

import pytest
from marking_support import HEADER, PERFECT, QUESTIONS, save

import qbank as api
from qbank.read.results import facilities

RECORDED = Path(__file__).with_name("recorded")


@pytest.fixture
def results(qbank):
    return lambda: json.loads(qbank("stats", "--format", "json").out)["results"]


def sit(count, wrong):
    lines = (f"s{n},{PERFECT.replace('B', 'A' if n < wrong else 'B')}" for n in range(count))
    return save("a.csv", HEADER, *lines)


def test_figures_are_recorded_and_grow_old(build, mark, qbank, results):
    root = build()
    for _ in range(2):
        mark(sit(20, 19), "--record")
    assert [path.name for path in (root / "results").iterdir()] == ["final-1.json"]
    assert (results()["capital"]["facility"], results()["capital"]["n"]) == (0.05, 20)
    assert "capital: in final-1 (20 students), the best students gave" in qbank("lint").out

    edited = QUESTIONS.replace("of Australia?", "city of Australia?").replace(
        "Two bulges", "Bulges"
    )
    (root / "questions.yaml").write_text(edited)
    assert [id for id, row in results().items() if row["old"]] == ["capital"]
    assert "old: edited since" in qbank("stats").out
    assert "did-badly" not in qbank("lint").out
    assert "capital" not in facilities(api.load_bank(root))
    mark("--record")
    assert results()["capital"]["old"], "the students saw the earlier wording"


def test_a_handful_of_students_leave_no_figures(build, mark, results):
    build()
    mark(sit(2, 1), "--record")
    assert {row["facility"] for row in results().values()} == {None}


def test_another_exam_of_the_same_name_is_kept(build, mark, results):
    root = build()
    mark(sit(10, 0), "--record")
    shutil.rmtree("out")
    build(
        QUESTIONS.replace("id: half", "id: half-2"),
        (root / "exams/final.yaml").read_text().replace("half", "half-2"),
    )
    mark(sit(30, 20), "--record")
    assert len(list((root / "results").iterdir())) == 2
    assert results()["capital"]["facility"] == pytest.approx(0.5, abs=1e-4)


def test_format_1_still_opens():
    bank = api.load_bank(RECORDED)
    found = api.bank_stats(bank).results
    assert {id: str(history) for id, history in found.items()} == {
        "product": "last used in quiz-1, 2026-06-01; facility 50% of 12 students",
        "metals": "last used in quiz-1, 2026-06-01; facility 75% of 12 students",
        "reworded": "last used in quiz-1, 2026-06-01; facility 100% of 12 students "
        "(old: edited since)",
    }


@pytest.mark.parametrize(
    ("was", "now", "said"),
    [
        ('"format": 1', '"format": 2', "upgrade qbank"),
        ('"n": 12', '"n": "12"', "questions.0.n is missing or of the wrong kind"),
        ('"facility": 0.5', '"facility": NaN', "out of range"),
        ('"questions"', "<<<<<<<", "not JSON at line 2"),
    ],
)
def test_damaged_results_are_named(qbank, was, now, said):
    path = shutil.copytree(RECORDED, Path("bank")) / "results" / "quiz-1.json"
    path.write_text(path.read_text().replace(was, now))
    assert said in qbank("stats").err
    assert said in qbank("lint").out
