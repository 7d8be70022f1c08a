"""Each warning: what it must report, and what it must leave alone."""

import json
import random
from fractions import Fraction
from math import comb
from pathlib import Path

import pytest

from qbank.linter import duplicates
from qbank.linter.catalogue import RULES
from qbank.linter.cues import binomial_tail
from qbank.linter.reference import reference
from qbank.linter.run import lint_bank

FIGURE = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><path d="M0 9L9 0"/></svg>'


@pytest.fixture
def found(write_bank):
    """The names of the findings about a file, given as YAML or as data."""

    def lint(questions, settings="id: test", files=None):
        if not isinstance(questions, str):
            numbered = [{"id": f"q{n}", **question} for n, question in enumerate(questions)]
            questions = json.dumps(numbered, indent=1, ensure_ascii=False)
        root = write_bank(questions, settings, {"line.svg": FIGURE, **(files or {})})
        return [finding.rule for finding in lint_bank(root).findings]

    return lint


def choice(right="Red", *wrong, **keys):
    options = [{"right": right}]
    options += [w if isinstance(w, dict) else {"wrong": w} for w in wrong or ("Blue", "Pink")]
    return {"type": "choice", "text": "Pick one.", "options": options, **keys}


def short(text, answer="this", **keys):
    return {"type": "short", "text": text, "answer": answer, **keys}


def task(text, solution):
    return {"type": "open", "text": text, "solution": solution}


def statements(*rows, **keys):
    rows = [{str(true).lower(): text} for true, text in rows]
    return {"type": "truefalse", "statements": rows, **keys}


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.name)
def test_each_example_draws_its_warning_alone_and_can_be_fixed_or_ignored(found, rule):
    settings = "id: test\nlanguage: de" if "language: de" in rule.example else "id: test"
    assert found(rule.example, settings, rule.files) == [rule.name]
    assert found(rule.fixed, settings) == []
    assert found(rule.example, f"{settings}\nlint: {{ignore: {rule.name}}}") == []


def test_the_reference_is_current():
    page = Path(__file__).parents[2] / "docs" / "rules.md"
    help = "run: python -m qbank.linter.reference docs/rules.md"
    assert page.read_text(encoding="utf-8") == reference(), help


def test_length_is_what_the_student_sees(found):
    formula = r"$\left(\frac{\alpha}{\beta}\right)^{\gamma} \cdot \varepsilon$"
    assert found([choice(formula, "$x + y + z$", "$x - y$")]) == []
    assert found([choice("None of the colours that are listed here", "Red", "Blue")]) == []
    assert found([choice("![A line that rises from left to right](line.svg)", "None")]) == []


@pytest.mark.parametrize(
    ("hits", "trials", "chance"), [(0, 5, 0.3), (7, 10, 0.25), (380, 700, 0.5)]
)
def test_the_binomial_tail_agrees_with_exact_arithmetic(hits, trials, chance):
    p = Fraction(chance)
    terms = (comb(trials, k) * p**k * (1 - p) ** (trials - k) for k in range(hits, trials + 1))
    assert binomial_tail(hits, trials, chance) == pytest.approx(float(sum(terms)))


@pytest.mark.parametrize(("hits", "expected"), [(6, []), (7, ["longest-is-right"])])
def test_the_longest_option_must_win_beyond_chance(found, hits, expected):
    # Of 10 with 4 options: P(6 or more) = 0.0197, P(7 or more) = 0.0035.
    sides = [("a long one", "brief")] * hits + [("brief", "a long one")] * (10 - hits)
    questions = [choice(*pair, "x", "y", text=f"Pick {n}.") for n, pair in enumerate(sides)]
    assert found(questions) == expected


@pytest.mark.parametrize(("true", "expected"), [(3, 1), (4, 0), (10, 0), (16, 0), (17, 1)])
def test_statements_must_lean_beyond_chance(found, true, expected):
    # Of 20, either way: P(16 or more) = 0.0118, P(17 or more) = 0.0026.
    questions = [statements((n < true, f"Claim {n}.")) for n in range(20)]
    assert found(questions) == ["true-false-lean"] * expected


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (("Es kann steigen", "Es steigt immer", "Es fällt nie"), ["absolute-words"]),
        (("Sometimes", "Always", "Never"), []),
        (("It is sometimes odd", "It is always odd", "It is never odd"), []),
        (("It never falls", "It always falls", "It never rises"), []),
        (("It may fall", "It always falls", "It rises"), []),
        (("It may fall", "It is not always odd", "It almost never rises"), []),
    ],
)
def test_absolute_words(found, options, expected):
    assert found([choice(*options)]) == expected


STEM = "Which gas do green plants take up from the air when they carry out photosynthesis?"


@pytest.mark.parametrize(
    "pair",
    [
        [short(STEM), short(STEM)],
        [task(STEM, "Carbon dioxide."), task(STEM, "It is $CO_2$, through the stomata.")],
        [task(text, "Carbon dioxide.") for text in (STEM, STEM.replace("take up", "absorb"))],
        [short(STEM), short(STEM.upper().replace("?", " ?"))],
        [short(STEM), short(STEM.replace("take up", "absorb"))],
        [choice("Red", "Blue", "Pink", text=STEM), choice("Red", "Pink", "Grey", text=STEM)],
        [statements((True, STEM), (False, "No.")), statements((False, "No."), (True, STEM))],
        [short("Double <<n>>.", "<<2*n>>", vars={"n": "randint(1, 9999)"})] * 2,
    ],
)
def test_near_duplicates(found, pair):
    assert found(pair) == ["near-duplicate"]
    assert found([{**pair[0], "conflicts": "q1"}, pair[1]]) == []
    assert found([{**pair[0], "ignore": "near-duplicate"}, pair[1]]) == []


@pytest.mark.parametrize(
    "questions",
    [
        [short(f"{STEM} Take {n} plants.") for n in (3, 4)],
        [short(f"{STEM} Use ${f}$.") for f in ("x^a", "x^b")],
        [short(f"{STEM} Run `{code}`.") for code in ("f(a)", "g(a)")],
        [short(STEM), short(STEM.replace("take up", "not take up"))],
        [choice("Oxygen", text=STEM), choice("Argon", text=STEM.replace("take up", "give off"))],
        [choice(right, text="Which statement is true?") for right in ("Ice melts", "Tin bends")],
        [
            short(f"{STEM} The light gets {light}.", f"the rate at which they take it up {rate}")
            for light, rate in (("brighter", "rises"), ("dimmer", "falls"))
        ],
        [task(STEM, "Carbon dioxide."), task(STEM.replace("gas", "dust"), "None at all.")],
        [statements((True, text), text=STEM) for text in ("Ice melts.", "Tin bends.")],
        [
            choice("Yes", "No", text=f"By the rules of the lecture, is the {animal} a mammal?")
            for animal in ("whale", "bat")
        ],
    ],
)
def test_questions_that_only_look_alike(found, questions):
    assert found(questions) == []


def test_duplicates_are_found_among_many_with_one_stem_in_few_comparisons(found, monkeypatch):
    rng = random.Random(4)
    words = ["".join(rng.choices("abcdefgh", k=6)) for _ in range(60)]
    answers = [" ".join(rng.sample(words, 12)) for _ in range(600)]
    answers += [f"{answer} indeed" for answer in answers[:5]]
    compared = []
    compare = duplicates._same_question
    monkeypatch.setattr(
        duplicates, "_same_question", lambda *pair: compared.append(pair) or compare(*pair)
    )
    assert found([short(STEM, answer) for answer in answers]) == ["near-duplicate"] * 5
    assert len(compared) < 25 * len(answers)


@pytest.mark.parametrize("key", ["topic", "concepts"])
@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        ("cross-validation", "crossvalidation", True),
        ("bias-variance", "Bias variance", True),
        ("Regression", "Regresion", True),
        ("Clustering", "Clustring", True),
        ("Boosting", "Boostnig", True),
        ("Tree", "Trees", True),
        ("Regularization", "Regularisation", True),
        ("Écologie", "Ecologie", True),
        ("Trees/Pruning", "Trees/Prunning", True),
        ("L01", "L02", False),
        ("Week 1", "Week 11", False),
        ("Unit 1-1", "Unit 11", False),
        ("Type I error", "Type II error", False),
        ("Henry VII", "Henry VIII", False),
        ("Alkanes", "Alkenes", False),
        ("Microeconomics", "Macroeconomics", False),
        ("Symmetric keys", "Asymmetric keys", False),
        ("Plants", "Planets", False),
        ("C", "C++", False),
        ("HTTP", "HTTPS", False),
        ("Trees/Basics", "Graphs/Basics", False),
    ],
)
def test_similar_names(found, key, one, other, alike):
    questions = [short(f"Name {n}.", **{key: name}) for n, name in enumerate((one, other))]
    assert found(questions) == ["similar-names"] * alike


@pytest.mark.parametrize(
    ("text", "is_latex"),
    [
        (r"Let \alpha be small.", True),
        (r"This is \textbf{bold}.", True),
        (r"Half is \frac{1}{2}.", True),
        (r"It rose by 5\%.", True),
        (r"*Take x \le y*", True),
        (r"See \cite{someone}.", True),
        (r"Open C:\temp, C:\Program Files\alpha or ..\beta.", False),
        (r"Open \\server\pi or docs\sigma.", False),
        (r"What do \n, \t and \d+\w match?", False),
        (r"Type `\alpha` to get $\alpha$.", False),
        ("```\n\\textbf{x}\n```", False),
        (r"The set A \ B costs \$5.", False),
    ],
)
def test_latex_in_prose(found, text, is_latex):
    assert found([short(text)]) == ["latex-in-prose"] * is_latex


@pytest.mark.parametrize(
    ("text", "is_code"),
    [
        ("Run this:\nSELECT a\n  FROM t", True),
        ("Run this:\n\n    int a = 1;\n    a++;", True),
        ("Run this:\n```\nif (a) {\n  b();\n}\n```", False),
        ("We have\n$$\n  f(x) = 1\n$$", False),
        ("- Call f(x) and\n  wait.", False),
        ("A sentence that is\n  wrapped by hand.", False),
    ],
)
def test_unfenced_code(found, text, is_code):
    assert found([short(text)]) == ["unfenced-code"] * is_code


@pytest.mark.parametrize(
    ("answer", "is_slip"),
    [
        (r"$\ce{H2O}$", True),
        ("'[1, 2, 3]'", False),
        ("[4, four]", False),
        ("$5", False),
        ("$a$b$", False),
    ],
)
def test_markup_in_answer(found, answer, is_slip):
    question = f"- id: q\n  type: short\n  text: Say it.\n  answer: {answer}\n"
    assert found(question) == ["markup-in-answer"] * is_slip
