"""The page, in Chromium, gives the marks that the model gives."""

from fractions import Fraction
from random import Random

import pytest

from qbank.assemble.shuffle import instances, shuffled
from qbank.model import marks
from qbank.model import questions as q
from qbank.model.blueprint import Blueprint, Section
from qbank.model.filters import Filter
from qbank.model.paper import lay_out
from qbank.model.rng import Rng
from qbank.model.words import Words
from qbank.read.bank import load_bank
from qbank.write.html.export import export
from qbank.write.job import ExportJob

pytestmark = pytest.mark.needs("chromium")

# Works the controls from inside the page: the same events as a pointer gives, in far less time.
ACT = """plans => plans.map(([id, steps, ticks]) => {
  const card = document.querySelector(`.card[data-id="${id}"]`);
  const act = (fields, steps) => steps.forEach((step, at) => {
    const field = fields[at], box = field.querySelector("select, textarea, input:not([type])");
    if (box) {
      box.value = step;
      box.dispatchEvent(new Event("input", {bubbles: true}));
    } else if (field.matches("ol")) {
      field.querySelector('[data-step="1"]').click();
      step.forEach((wanted, place) => {
        const item = field.querySelector(`[data-item="${wanted}"]`);
        while (field.children[place] !== item) item.querySelector('[data-step="-1"]').click();
      });
    } else {
      for (const tick of [step].flat()) field.querySelectorAll("label")[tick].click();
    }
  });
  act(card.querySelectorAll("[data-field]:not(.own *)"), steps);
  card.querySelector(".check").click();
  act(card.querySelectorAll(".own [data-field]"), ticks);
  return card.querySelector(".result").dataset.exact;
})"""


class Student:
    """Answers each field rightly if `knows()`, and works out the mark from the model alone."""

    def __init__(self, knows):
        self.knows, self.random = knows, Random(1)
        self.steps, self.ticks = [], []

    def among(self, right, count):
        others = [at for at in range(count) if at != right]
        return right if self.knows() or not others else self.random.choice(others)

    def answer(self, question):
        body, points = question.body, question.points
        match body:
            case q.Choice(options):
                picked = self.among([o.right for o in options].index(True), len(options))
                self.steps.append(picked)
                return points * options[picked].credit
            case q.Multi(options):
                ticked = [at for at, o in enumerate(options) if o.right == self.knows()] or [0]
                self.steps.append(ticked)
                return points * marks.multi_credit(body, ticked)
            case q.TrueFalse(statements):
                said = [row.true == self.knows() for row in statements]
                self.steps += [0 if true else 1 for true in said]
                return sum(r.points for r, s in zip(statements, said, strict=True) if r.true == s)
            case q.Numeric(answers):
                row = answers[self.among(0, len(answers) + 1) % len(answers)]
                beyond = 0 if row is not answers[0] or self.knows() else Fraction(1, 10**30)
                value = self.random.choice([row.low - beyond, row.high + beyond])
                self.steps.append(str(value))
                found = marks.numeric_match(body, value)
                return points * found.credit if found else 0
            case q.Short(answers):
                texts = [*(answer.text for answer in answers), "no idea"]
                self.steps.append(f" {texts[self.among(0, len(texts))]} ")
                found = marks.short_match(body, self.steps[-1])
                return points * found.credit if found else 0
            case q.Matching(pairs, rights):
                picked = [self.among(pair.right, len(rights)) for pair in pairs]
                self.steps += picked
                return points * marks.matching_credit(body, picked)
            case q.Ordering(order=order):
                loose = [at for at in range(len(order)) if not self.knows()]
                moved = dict(zip(loose, loose[1:] + loose[:1], strict=True))
                self.steps.append([order[moved.get(at, at)] for at in range(len(order))])
                return points * marks.ordering_credit(body, self.steps[-1])
            case q.Open():
                self.steps.append("My working")
                if not question.rubric:
                    self.ticks.append(4 if self.knows() else 0)
                    return points * Fraction(self.ticks[-1], 4)
                rows = question.rubric
                ticked = [at for at, row in enumerate(rows) if (row.points > 0) == self.knows()]
                self.ticks.append(ticked)
                return marks.rubric_points(rows[at] for at in ticked)
            case q.Cloze(children) | q.Parts(children):
                return sum(map(self.answer, children))

    def plan(self, question):
        self.steps, self.ticks = [], []
        expected = self.answer(question)
        return expected, [question.id, self.steps, self.ticks]


@pytest.mark.parametrize(
    ("root", "skill"),
    [*(("every_type_root", skill) for skill in (1, 0, 0.5, 0.7)), ("example_root", 0.6)],
)
def test_every_type_earns_the_models_marks(root, skill, request, visit, tmp_path):
    bank = load_bank(request.getfixturevalue(root))
    rolled = (instances(question, 1, str(skill))[0] for question in bank.questions)
    questions = [shuffled(question, Rng(skill, question.id)) for question in rolled]
    assert {question.type for question in questions} == set(q.TYPES)
    paper = lay_out(
        "01", Blueprint("all", (Section(Fraction(0), Filter()),), False), [questions], Words()
    )
    path = tmp_path / "page.html"
    path.write_bytes(export(ExportJob(bank, tuple(questions), paper)).content)
    coin = Random(skill)
    student = Student(lambda: coin.random() < skill)
    expected, plans = zip(*map(student.plan, questions), strict=True)

    practice = visit(path.as_uri())
    earned = list(map(Fraction, practice.page.evaluate(ACT, plans)))

    assert earned == list(expected)
    assert Fraction(practice.page.get_attribute("#total", "data-exact")) == sum(expected)
    if skill == 1:
        assert sum(expected) == paper.points
    elif skill:
        assert any(0 < mark < asked.points for mark, asked in zip(earned, questions, strict=True))
    assert [url for url in practice.requests if not url.startswith("data:")] == [path.as_uri()]


def test_thirds_add_up(practise):
    practice = practise(
        "".join(
            f"- {{id: t{n}, type: short, points: 1/3, text: Say x, answer: x}}\n" for n in "123"
        )
    )
    practice.type("t1", "x")
    assert practice.text("#total") == "Points: ≈0.33 of ≈0.33"
    practice.type("t2", "X")
    practice.type("t3", "x")
    assert practice.text("#total") == "Points: 1 of 1"
    assert practice.text("#share") == "100%"


def test_range_ends_are_exact(practise):
    question = "- {{id: n{}, type: numeric, text: Guess, answer: 0.7, tolerance: 0.1}}\n"
    practice = practise("".join(map(question.format, range(4))))
    # In floating point 0.7 + 0.1 is below 0.8, and the last two equal the ends.
    typed = {"0,8": 1, "3/5": 1, "0.80000000000000000001": 0, "0.59999999999999999999": 0}
    for at, (text, mark) in enumerate(typed.items()):
        practice.type(f"n{at}", text)
        assert practice.earned(f"n{at}") == mark, text


READ = {
    "0,25": "1/4",
    "0,250": "1/4",
    "−3": "-3",
    "– 3": "-3",
    "+.5": "1/2",
    "5.": "5",
    " -1 / 3 ": "-1/3",
    "1,5/3": "1/2",
    "1e-3": "1/1000",
    "1,234E3": "1234",
    "2.5 × 10^−2": "1/40",
    "2,5·10⁻²": "1/40",
    "1 000 000": "1000000",
    "1234,567": "1234567/1000",
    "010": "10",
}
UNREADABLE = ["abc", "-", ".", "1/0", "1/2/3", "1 1/2", "1 2", "10²", "1½", "5 cm", "50%", "0x10"]
UNREADABLE += ["1,000.5", "1,000,000", "1e99999", "e5", "Infinity", "1/"]


def test_numbers_as_students_type_them(practise):
    page = practise("- {id: n, type: numeric, text: Guess, answer: 1}").page

    def read(text, mark):
        script = "([t, m]) => (r => r.value?.toString() ?? r.either)(readNumber(t, m))"
        return page.evaluate(script, [text, mark])

    for mark in ".,":
        assert {text: read(text, mark) for text in READ} == READ
        assert [text for text in UNREADABLE if read(text, mark)] == []
        assert read("1,000", mark) == ["1000", "1"]
    assert (read("1.250", "."), read("1,250", ".")) == ("5/4", ["1250", "1.250"])
    assert (read("1,250", ","), read("1.250", ",")) == ("5/4", ["1250", "1,250"])


def test_a_doubtful_number_is_sent_back(practise):
    practice = practise("- {id: n, type: numeric, text: Guess, answer: 1000}")
    practice.type("n", "1,000")
    assert "Write 1000 or 1." in practice.text(".message")
    practice.type("n", "many")
    assert "“many” can’t be read" in practice.text(".message")
    assert not practice.is_closed("n")
    practice.type("n", "1e3")
    assert practice.earned("n") == 1


def test_short_answers_compare_as_in_the_model(practise):
    practice = practise("""
        - {id: loose, type: short, text: Where, answer: Ålesund}
        - {id: strict, type: short, text: Which, answer: Co, match_case: true}
    """)
    practice.type("loose", " A\u030aLESUND")
    practice.type("strict", "CO")
    assert (practice.earned("loose"), practice.earned("strict")) == (1, 0)
