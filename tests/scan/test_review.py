"""From `build-exam`, through damaged scans and the review page, to marks."""

import csv
import http.client
import random
import shutil
import subprocess
import sys
from contextlib import closing, contextmanager
from urllib.parse import urlsplit

import pytest
import simulator
from PIL import ImageDraw
from playwright.sync_api import expect, sync_playwright
from pypdf import PdfReader

import qbank as library

QUESTIONS = """
    questions:
      - {id: pick, type: choice, text: Which is even?, options: [right: 2, wrong: 3, wrong: 5]}
      - id: ticks
        type: multi
        text: Which are prime?
        options: [right: 2, right: 3, wrong: 4, wrong: 6]
      - {id: fact, type: truefalse, statements: [true: Nine is a square.]}
      - id: pairs
        type: matching
        text: Match each with its double.
        pairs: [{left: one, right: two}, {left: three, right: six}]
      - {id: sort, type: ordering, text: Put the least first., items: [one, two, six, ten]}
      - id: sum
        type: numeric
        vars: {a: 'randint(100, 900)'}
        text: What is <<a>> plus 1?
        answer: <<a + 1>>
      - {id: word, type: short, text: Name the first letter of <b>., answer: alpha}
      - {id: why, type: open, points: 3, lines: 3, text: Why?, solution: It is the even prime.}
"""


@contextmanager
def reviewing(*arguments):
    command = [sys.executable, "-m", "qbank", "review", "exam", "--port", "0", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().strip()
        finally:
            process.kill()


def rows_of(path):
    with path.open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


class Student:
    """Knows every answer, and writes it on a variant's sheet."""

    def __init__(self, exam, sheet, number):
        self.boxes, self.rng = exam.boxes(sheet), random.Random(number)
        self.pen = simulator.Pen(exam.blank(sheet), self.rng)
        self.frames = {frame["row"]: frame for frame in exam.layout(sheet)["frames"]}
        rows = rows_of(exam.folder / "answer-key.csv")
        self.key = [row for row in rows if int(row["variant"]) == sheet + 1]
        self.label = {row["id"]: row["label"] for row in self.key}
        self.answer = {row["id"]: row["answer"] for row in self.key}
        for at, digit in enumerate(number, 1):
            self.pen.cross(self.box(f"student-{at}", digit))

    def box(self, row, value, place=0):
        wanted = (row, value, place)
        return next(b for b in self.boxes if (b["row"], b["value"], b.get("place", 0)) == wanted)

    def answer_all(self, *, but=()):
        for row in (row for row in self.key if row["id"] not in but):
            if frame := self.frames.get(row["label"]):
                corner = [(frame[axis] + 2) * simulator.MM for axis in "xy"]
                ImageDraw.Draw(self.pen.page).text(corner, row["answer"], 40, font_size=60)
                continue
            for place, value in enumerate(row["answer"].split(", "), 1):
                self.pen.cross(self.box(row["label"], value, place if row["id"] == "sort" else 0))
        return self

    def scan(self, exam, name, handling):
        return exam.save(name, simulator.handled(self.pen.page, handling, self.rng))


@pytest.fixture
def exam(qbank, write_bank, printed):
    write_bank(QUESTIONS)
    options = ("--points", 11, "--variants", 2, "--seed", 5, "--id-digits", 4, "--engine", "typst")
    assert qbank("build-exam", *options, "-o", "exam").code == 0
    return printed("exam")


@pytest.mark.needs("chromium")
def test_from_the_printed_sheet_to_exact_marks(exam, qbank, roster):
    ase = Student(exam, 0, "007").answer_all()
    # Bo takes a cross back, and leaves out the word and the first place of the order.
    bo = Student(exam, 1, "1002").answer_all(but=["sort", "word"])
    wrong = next(letter for letter in "ABC" if letter != bo.answer["pick"])
    bo.pen.fill(bo.box(bo.label["pick"], wrong))
    for place, value in list(enumerate(bo.answer["sort"].split(", "), 1))[1:]:
        bo.pen.cross(bo.box(bo.label["sort"], value, place))
    # Cy crosses a number that is no one's, and circles only one of the primes.
    cy = Student(exam, 0, "1008").answer_all(but=["ticks"])
    cy.pen.circle(cy.box(cy.label["ticks"], cy.answer["ticks"][0]))
    files = [
        ase.scan(exam, "a.jpg", "phone photo").name,
        bo.scan(exam, "b.pdf", "turned 180").name,
        cy.scan(exam, "c.jpg", "torn corner").name,
    ]
    outcome = qbank("scan", "exam", *files, "--roster", roster)
    assert all(count in outcome.out for count in ("1 unplaced", "2 doubtful", "8 written"))

    with reviewing() as address, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        errors = []
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(address)
        panel, keyboard = page.locator("#panel"), page.keyboard

        def step(shown, *keys):
            expect(panel).to_contain_text(shown)
            for key in keys:
                keyboard.press(key)

        step("1008 is not on the roster")
        expect(page.locator("#names button").first).to_contain_text("1003 Cy Diaz")
        step("Whose page?", "d", "i", "Enter")
        step("Several boxes have ink")
        step(f"As it looks: {bo.answer['pick']}", bo.answer["pick"].lower())
        step("A box is circled", "z", "Enter")
        expect(page.locator("#error")).to_contain_text("Z is not among the letters A to D")
        step("Student 1003", cy.answer["ticks"][0], "Enter")
        keys = {
            "sum": {"007": ["y"], "1002": ["/", *bo.answer["sum"], "Enter"], "1003": ["n"]},
            "word": {"007": ["n", "ArrowLeft", "Backspace", "y"], "1003": ["h"]},
            "why": {"007": ["3"], "1002": ["h"], "1003": ["/", *"0.25", "Enter"]},
        }
        for question in (id for id in ase.label if id in keys):
            for number, student in (("007", ase), ("1002", bo), ("1003", cy)):
                if number in keys[question]:
                    step(f"{student.label[question]} · {question}")
                    key = "the even prime" if question == "why" else student.answer[question]
                    expect(page.locator(".key")).to_contain_text(key)
                    step(f"Student {number}", *keys[question][number])
        expect(page.locator("#status")).to_have_text("Nothing left · all saved")
        page.reload()
        step("Nothing is left to decide", "Enter")
        step("007 Åse Ødegård")
        assert not errors

    # The decisions outlast the scans, and hold for another scan of the same page.
    shutil.rmtree(exam.folder / "scanned")
    (exam.folder / "responses.csv").unlink()
    outcome = qbank("scan", "exam", *files, bo.scan(exam, "again.jpg", "shadow"))
    assert "Next: qbank mark" in outcome.out
    assert qbank("mark", "exam", "--feedback").code == 0
    marks = {row["student"]: float(row["points"]) for row in rows_of(exam.folder / "marks.csv")}
    assert marks == {"007": 11, "1002": 11 - 0.25 - 1 - 1.5, "1003": 11 - 0.5 - 1 - 0.5 - 2.75}
    assert len(PdfReader(exam.folder / "feedback/1003.pdf").pages[-1].images) == 1


def test_a_corrected_key_reopens_the_written_answers_that_it_judged(exam, qbank, tmp_path):
    student = Student(exam, 0, "1002").answer_all()
    qbank("scan", "exam", student.scan(exam, "a.jpg", ""))
    review = library.Review("exam", library.load_bank("bank"))
    for task in review.tasks()[:3]:
        review.decide(task.page, task.row, "points", "1")
    questions = tmp_path / "bank/questions.yaml"
    questions.write_text(questions.read_text().replace("answer: alpha", "answer: beta"))
    tasks = library.Review("exam", library.load_bank("bank")).tasks()
    assert [task.row for task in tasks[:3] if not task.decision] == [student.label["word"]]
    assert exam.responses()["1002"][student.label["word"]] == "?"


def test_one_of_two_sheets_is_set_aside_or_given_to_another(exam, qbank):
    for name, left_out in (("a.jpg", []), ("b.jpg", ["sum"])):
        student = Student(exam, 0, "1002").answer_all(but=left_out)
        qbank("scan", "exam", student.scan(exam, name, ""))
    review = library.Review("exam", library.load_bank("bank"))
    first, second = review.tasks()[:2]
    assert (first.rivals, second.rivals) == ([second.page], [first.page])
    review.decide(first.page, "name", "ignore")
    assert exam.responses()["1002"][student.label["sum"]] == ""
    review.decide(first.page, "name", "student", "1003")
    assert exam.responses()["1003"][student.label["sum"]] == "?"
    for row, what, value in (("name", "student", ""), ("9", "points", "1"), ("1", "points", "7")):
        with pytest.raises(library.QbankError):
            review.decide(first.page, row, what, value)

    path = exam.folder / "decisions.txt"
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n") + b"oops")
    assert "decisions.txt:4: " in qbank("scan", "exam", "a.jpg").err


def test_the_server_answers_only_its_own_page(exam, qbank):
    qbank("scan", "exam", Student(exam, 0, "1002").scan(exam, "a.jpg", ""))
    with reviewing() as address:
        own = urlsplit(address)

        def status(path, body=None, **headers):
            with closing(http.client.HTTPConnection(own.netloc)) as connection:
                connection.request("POST" if body else "GET", path, body, headers)
                return connection.getresponse().status

        assert (own.hostname, status(own.path + "tasks")) == ("127.0.0.1", 200)
        assert status("/") == status("/tasks") == status(own.path + "../sheets.json") == 404
        assert status(own.path + "tasks", Host="elsewhere.invalid") == 403
        assert status(own.path + "tasks", "[]", Origin="http://elsewhere.invalid") == 403
