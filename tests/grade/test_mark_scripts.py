"""No one is wronged in silence, and everyone else is still marked."""

from datetime import date
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest
from marking_support import BLUEPRINT, HEADER, PERFECT, QUESTIONS, rows_of, save
from openpyxl import Workbook

import qbank as api
from qbank.model import questions as q
from qbank.model.fields import ByHand, Order, Pick, Ticks
from qbank.model.numbers import decimal


def test_totals_grades_and_sections(build, mark):
    build()
    run = mark(save("a.csv", HEADER, f"007,{PERFECT}", "8,1,b,T,T,T,3/4,moon,1/3", "9,,A,,,,,,-"))
    assert run.code == 0
    assert Path("out/marks.csv").read_text("utf-8-sig").splitlines() == [
        "student,name,variant,points,out_of,percent,grade,1 points,2 points",
        "007,,01,10,10,100.00,A,6,4",
        "8,,01,4.3333,10,43.33,C,3,1.3333",
        "9,,01,0,10,0.00,,0,0",
    ]


def test_every_type_earns_what_the_marking_of_one_paper_gives(every_type_root, tmp_path):
    bank, random = api.load_bank(every_type_root), Random(1)
    exam = api.build_exam(bank, variants=3, seed=1, pdf=False, output=tmp_path / "out")

    def typed(field):
        match key := field.key:
            case Pick():
                return random.choice([offer.label for offer in key.offers] + [""])
            case Ticks():
                return " ".join(offer.label for offer in key.offers if random.random() < 0.5)
            case Order():
                return "".join(offer.label for offer in random.sample(key.offers, len(key.offers)))
            case q.Numeric():
                return random.choice([decimal(answer.value) for answer in key.answers] + ["7"])
            case q.Short():
                return random.choice([answer.text for answer in key.answers] + ["no", ""])
            case ByHand():
                return str(field.points * random.randint(0, 3) / 3)

    book, expected = Workbook(), {}
    for paper in exam.papers:
        own, sheet = [f for item in paper.items for f in api.fields(item)], book.create_sheet()
        sheet.append(["student", "variant", *(field.label for field in own)])
        for number in range(15):
            responses = {field.label: typed(field) for field in own}
            sheet.append([f"{paper.name}-{number}", paper.name, *responses.values()])
            expected[f"{paper.name}-{number}"] = sum(api.mark(paper, responses).values())
    book.save(tmp_path / "all.xlsx")
    marked = api.mark_class(bank, exam.folder, tmp_path / "all.xlsx")
    assert {one.student.id: one.total.points for one in marked.results} == expected


@pytest.mark.parametrize(
    ("row", "code", "said"),
    [
        ("01,B,T,F,T,0.75,Moon,", 0, "a.csv:3: cell I3: unmarked: student x: 2b"),
        ("01,?,T,F,T,0.75,Moon,3", 0, "cell C3: unmarked"),
        ("01,E,T,F,T,0.75,Moon,3", 1, "cell C3: error: student x: 1a: E is not among"),
        ("01,B,T,F,T,0.75,Moon,3.5", 1, "cell I3: error: student x: 2b: 3.5 is not from 0 to"),
        ("01,B,T,F,T,04-Mar,Moon,3", 1, "cell G3: error: student x: 1c: 04-Mar is a date"),
        ("01,B,T,F,T,3/4/2027,Moon,3", 1, "is a date"),
        ('01,B,T,F,T,"1,250",Moon,3', 1, "can be read in two ways"),
        ("01,B,T,F,T,0,75,Moon,3", 1, "more cells than the header"),
        ("02,B,T,F,T,0.75,Moon,3", 1, "cell B3: error: student x: there is no variant 02"),
        ("01,B,T,F,T,0.75,#NAME?,3", 1, "2a: #NAME? is a spreadsheet's error"),
        ("01,,,,,,,", 0, "cell A3: absent: student x"),
    ],
)
def test_a_doubtful_script_gets_no_total(build, mark, row, code, said):
    build()
    run = mark(save("a.csv", HEADER, f"good,{PERFECT}", f"x,{row}"))
    assert (run.code, run.points) == (code, {"good": "10", "x": ""})
    assert said in run.err
    assert [row["ID number"] for row in rows_of("out/moodle-grades.csv")] == ["good"]


def test_dates_errors_and_bare_formulas_in_a_workbook(build, mark):
    build()
    book = Workbook()
    book.active.append(HEADER.split(","))
    for id, half in enumerate([0.75, date(2027, 3, 4), "=3/4", "#REF!"], 1):
        book.active.append([id, 1, "B", True, False, True, half, "Moon", 3])
    book.active["A2"].number_format = "000"
    book.save("a.xlsx")
    run = mark("a.xlsx")
    assert run.points == {"001": "10", "2": "", "3": "", "4": ""}
    assert all(f"a.xlsx:{line}: cell G{line}: error" in run.err for line in (3, 4, 5))


def test_a_number_in_a_workbook_has_no_thousands(build, mark):
    build(QUESTIONS.replace("0.75", "9/8, tolerance: 0"), settings="id: test\nlanguage: de")
    book = Workbook()
    book.active.append(HEADER.split(","))
    book.active.append([1, 1, "B", "wahr", "f", "w", 1.125, "Moon", 2.125])
    book.save("a.xlsx")
    assert mark("a.xlsx").points == {"1": "9.125"}


def test_markers_share_the_work(build, mark):
    build()
    save("a.csv", HEADER, *(f"{id},01,B,T,F,T,0.75,Moon,?" for id in "pqrs"))
    save("b.csv", "Student;2B;1 a)", "P;2,5;b", "q;3;C", "r;;")
    run = mark("a.csv", "b.csv")
    assert run.points == {"p": "9.5", "q": "", "r": "", "s": ""}
    assert (
        "a.csv:3: cell C3: error: student q: 1a: this is B, but b.csv:3: cell C3 has C" in run.err
    )
    assert mark().points == run.points


def test_a_column_that_no_file_has_is_not_an_empty_response(build, mark):
    build()
    run = mark(save("a.csv", "student,1a,2b,1x", "p,B,3,C"))
    assert run.points == {"p": ""}
    assert "1b(i), 1b(ii), 1b(iii), 1c, 2a: not marked yet" in run.err
    assert "a.csv:1: cell D1: error: the column 1x is not read" in run.err


def test_repeated_unknown_and_absent_students(build, mark):
    build()
    save("roster.csv", "student,name", "007,Ann", "8,Bo", "9,Cy", "10,Di")
    twice = [f"8,{PERFECT}", f"8,{PERFECT.replace('B', 'A')}", f"9,{PERFECT}", f"9,{PERFECT}"]
    save("a.csv", HEADER, f"7,{PERFECT}", *twice, f",{PERFECT}", f"1.2E+11,{PERFECT}")
    run = mark("a.csv", "--roster", "roster.csv")
    assert run.points == {"007": "", "8": "", "9": "10", "10": "", "7": "10"}
    for said in (
        "cell A2: error: student 7: not on the roster",
        "may have made of 007",
        "cell A4: error: student 8: row 3 has this id too",
        "cell A6: error: student 9: row 5 has this id too",
        "cell A7: error: it is not known whose",
        "has rounded this id",
        "absent: student 10",
    ):
        assert said in run.err
    assert [row["ID number"] for row in rows_of("out/moodle-grades.csv")] == ["9"]


def test_points_by_hand(build, mark):
    build()
    save(
        "a.csv",
        f"{HEADER},1 points,1b points,1b(ii) points,2 points",
        "problems,01,,,,,,,,5,,,2",
        "forgot,01,,,,,,,,5,,,",
        "question,01,B,Z,Z,Z,0.75,Moon,3,,1.5,,",
        "row,01,B,T,?,T,0.75,Moon,3,,,1,",
        "wrong-row,01,B,T,?,T,0.75,Moon,3,,,0,",
        "over,01,,,,,,,,7,,,2",
        f"later,{PERFECT},?,,,",
        f"overruled,{PERFECT},,,,2",
    )
    run = mark("a.csv")
    assert list(run.points.values()) == ["7", "", "8.5", "10", "7", "", "", "8"]
    assert "student over: 1 points: 7 is not from 0 to the 6 points" in run.err
    assert "student overruled: the 2 points for 2 count, and not the 3" in run.err
    assert run.items["capital", ""]["n"] == "4"


def test_a_column_that_everyone_left_empty_is_pointed_out(build, mark):
    build()
    run = mark(save("a.csv", HEADER, *(f"{n},{PERFECT.replace('0.75', '')}" for n in range(6))))
    assert "no one has a response to 1c" in run.err


def test_near_misses_and_a_row_of_sums_are_pointed_out(build, mark):
    build()
    run = mark(save("a.csv", HEADER, f"p,{PERFECT.replace('Moon', 'Ｍoon.')}", "Total,,,,,,,,3"))
    assert run.points == {"p": "9"}
    assert "cell H2: check: student p: 2a: Ｍoon. earns nothing, but is nearly Moon" in run.err
    assert "cell A3: check: the row Total is taken for a sum" in run.err


def test_a_grade_follows_the_exact_percentage(build, mark):
    build()
    run = mark(save("a.csv", HEADER, f"p,{PERFECT[:-1]}1.9999"))
    assert (run.marks["p"]["percent"], run.marks["p"]["grade"]) == ("90.00", "B")
    assert "is below grade A" in run.err


def test_void_is_remembered_and_can_be_undone(build, mark, qbank):
    build()
    save("a.csv", HEADER, "p,01,Z,T,T,T,0.75,Moon,3")
    for run in (mark("a.csv", "--void", "Capital", "--void", "claims/2"), mark()):
        assert (run.code, run.points["p"], run.marks["p"]["out_of"]) == (0, "7", "7")
    assert run.items["capital", ""]["void"] == "yes"
    assert mark("--unvoid", "claims/2").json["changes"] == ["p: 7 of 7 → 5 of 8, grade A → B"]
    assert "here stands for half" in qbank("mark", "out", "--void", "1c").err
    save("b.csv", "student,1 points,2 points", "p,4,4")
    assert "some of it is void" in mark("b.csv").err


def test_a_corrected_key_remarks_the_class(build, mark, qbank):
    questions = build() / "questions.yaml"
    mark(save("a.csv", HEADER, f"p,{PERFECT}", "q,01,B,T,F,T,0.57,Moon,2.5"))
    questions.write_text(QUESTIONS.replace("answer: 0.75", "answer: 0.57"))
    assert "follow an earlier key" in qbank("build-exam", "out", "--no-pdf").err
    run = mark()
    assert run.json["changes"] == ["q: 8.5 of 10 → 9.5 of 10, grade B → A", "p: 10 of 10 → 9 of 10"]
    assert "variant 01, 1c (half): 0.75" in run.json["rulings"][0]
    assert (mark().points, mark().json["changes"]) == (run.points, [])


CHOICE = "\n".join(
    f"- {{id: {id}, type: open, points: {points}, text: Discuss {id}., solution: So.}}"
    for id, points in (("a", 8), ("b", 8), ("c", 8), ("extra", 2))
)


def test_best_two_of_three_with_bonus_and_void(build, mark):
    plan = (
        "sections: [{include: [a, b, c], choose: 2, order: bank}, {include: [extra], bonus: true}]"
    )
    build(CHOICE, plan)
    save("a.csv", "student,1a,1b,1c,2", "all,3,8,8,2", "ab,2,6,-,-", "bc,-,4,5,1")
    run = mark("a.csv")
    assert [(row["points"], row["out_of"]) for row in run.marks.values()] == [
        ("18", "16"),
        ("8", "16"),
        ("10", "16"),
    ]
    assert (run.items["a", ""]["n"], run.json["alpha"]) == ("2", None)
    assert list(rows_of("out/moodle-grades.csv")[0].values()) == ["all", "", "100.00", "16"]
    voided = mark("--void", "a").marks
    assert [Fraction(row["percent"]) for row in voided.values()] == [112.5, 75, 62.5]
    assert [row["final"] for row in rows_of("out/canvas-grades.csv")] == ["16", "18", "12", "10"]


def test_a_label_of_another_variant_stops_the_script(build, mark):
    blueprint = BLUEPRINT.replace(", order: bank", "")
    build(QUESTIONS, blueprint, "--variants", 6)
    keys = rows_of("out/answer-key.csv")
    labels = list(dict.fromkeys(row["label"] for row in keys))
    own = {row["label"]: row["answer"] for row in keys if row["variant"] == "01"} | {"2b": "3"}
    cells = ",".join(own.get(label, "A") for label in labels)
    run = mark(save("a.csv", f"student,variant,{','.join(labels)}", f"p,01,{cells}"))
    assert run.points == {"p": ""}
    assert "variant 01 has no" in run.err
