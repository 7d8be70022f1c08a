"""Against an installed Moodle: its gradebook, and the figures that its own tests publish."""

import json
import os
import re
import subprocess
from collections import defaultdict
from pathlib import Path
from uuid import uuid4

import pytest
from marking_support import BLUEPRINT, HEADER, PERFECT, QUESTIONS, rows_of, save

pytestmark = pytest.mark.skipif(not os.environ.get("MOODLE_DIR"), reason="MOODLE_DIR is not set")


@pytest.fixture
def published():
    return next(Path(os.environ["MOODLE_DIR"]).glob("**/mod/quiz/report/statistics/tests"))


def mark_points(build, mark, most, marks):
    """`most` and each of `marks` have points by slot."""
    questions = [
        {
            "id": f"q{slot}",
            "type": "open",
            "points": points,
            "text": f"Slot {slot}",
            "solution": ".",
        }
        for slot, points in most.items()
    ]
    build(json.dumps(questions), f"include: [{', '.join(f'q{slot}' for slot in most)}]")
    slots = {row["label"]: row["id"][1:] for row in rows_of("out/answer-key.csv")}
    lines = (",".join([str(n), *(own[s] for s in slots.values())]) for n, own in enumerate(marks))
    return mark(save("a.csv", ",".join(["student", *slots]), *lines))


def test_installed_figures_of_questions(build, mark, published):
    columns, most = defaultdict(list), {}
    for row in rows_of(published / "fixtures/mdl_question_states.csv"):
        if float(row["maxmark"]):
            columns[row["slot"]].append(row["mark"])
            most[row["slot"]] = float(row["maxmark"])
    attempts = [dict(zip(columns, own, strict=True)) for own in zip(*columns.values(), strict=True)]
    run = mark_points(build, mark, most, attempts)
    source = (published / "statistics_test.php").read_text()
    for theirs, ours in (("facility", "facility"), ("discriminationindex", "discrimination")):
        values = json.loads(re.search(rf"\${theirs} = (\[.*?\])", source, re.DOTALL)[1])
        for slot in most:
            figure, expected = run.items[f"q{slot}", ""][ours], values[int(slot) - 1]
            assert (float(figure) * 100 if figure else None) == pytest.approx(expected, abs=1e-4)


def test_installed_figures_of_a_quiz(build, mark, published):
    most = {str(slot): 1 for slot in range(1, 8)}
    results = rows_of(published / "fixtures/results00.csv")
    run = mark_points(build, mark, most, [{s: r[f"slots.{s}.mark"] for s in most} for r in results])
    for row in rows_of(published / "fixtures/qstats00.csv"):
        if not (row["subqname"] or row["variant"]):
            ours = run.items[f"q{row['slot']}", ""]
            assert (float(ours["facility"]), float(ours["discrimination"])) == pytest.approx(
                (float(row["facility"]), float(row["discriminationindex"]) / 100), abs=1e-6
            )
    assert (run.json["mean"], run.json["sd"]) == pytest.approx((4.617333332, 0.8117265554))
    assert run.json["why_no_alpha"] == "it comes out at -0.87, below 0"


def test_installed_gradebook_takes_the_grades(build, mark):
    extra = "  - {id: extra, type: short, text: Name a moon of Mars., answer: Phobos}"
    build(QUESTIONS + extra, BLUEPRINT + "  - {include: [extra], bonus: true}")
    ids = [f"00{uuid4().hex[:9]}" for _ in range(4)]
    save("roster.csv", "ID number,Name", *(f'{id},"=Lie, Åse"' for id in ids))
    rows = [f"{PERFECT},Phobos", f"{PERFECT[:-1]}1/3,", f"{PERFECT[:-1]},", f"{PERFECT},"]
    lines = map(",".join, zip([*ids[:3], "unknown"], rows, strict=True))
    mark(save("a.csv", f"{HEADER},3", *lines), "--roster", "roster.csv")
    job = {"file": str(Path("out/moodle-grades.csv").resolve()), "users": ids, "most": 10}
    done = subprocess.run(
        ["php", Path(__file__).with_name("grade_import.php")],
        input=json.dumps({**job, "column": 3}),
        capture_output=True,
        encoding="utf-8",
    )
    assert (done.returncode, done.stderr) == (0, ""), done.stdout[:2000]
    assert list(json.loads(done.stdout).values()) == ["10.00000", "7.33330", None, None]
