"""What qbank tells an author: the guide, the templates and the fix for an unknown name."""

import re

import pytest
from pypdf import PdfReader

from qbank import lint, load_bank
from qbank.linter.catalogue import RULES
from qbank.model.findings import suggest
from qbank.model.questions import TYPES
from qbank.read import keys
from qbank.read.advice import for_word
from qbank.read.vars.functions import DRAWS, FUNCTIONS


def test_the_guides_example_has_every_type_and_lints_clean(qbank, write_bank):
    example = re.search(r"```yaml\n(.*?)```", qbank("schema", "--guide").out, re.S)[1]
    root = write_bank(example)
    assert lint(root) == []
    assert len(load_bank(root).questions) == example.count("\n  - id:")
    assert set(re.findall(r"type: (\w+)", example)) == set(TYPES)


def test_the_guide_is_whole_and_short(qbank):
    guide = qbank("schema", "--guide").out
    tables = (keys.QUESTION, keys.FILE, keys.CHOICE_OPTION, keys.SERIES, *keys.OWN_KEYS.values())
    wanted = [f"`{name}`" for table in tables for name in table]
    wanted += [f" {name}(" for name in (*DRAWS, *FUNCTIONS)]
    wanted += [f"- {rule.name}: " for rule in RULES if rule.stops]
    assert [text for text in wanted if text not in guide] == []
    assert len(guide.split()) < 2300


def test_copied_templates_print_the_stock_paper(qbank, tmp_path):
    qbank("init")
    assert qbank("templates", "my look").out.count("wrote") == 12
    build = ("build-exam", "--seed", 1, "--engine", "typst", "-o")
    assert qbank(*build, "stock").code == qbank(*build, "own", "--template", "my look").code == 0
    stock, own = (
        [page.extract_text() for page in PdfReader(tmp_path / name).pages]
        for name in ("stock/exam-01.pdf", "own/exam-01.pdf")
    )
    assert own == stock


def test_copying_templates_never_overwrites(qbank, tmp_path):
    (tmp_path / "cover.tex").write_text("mine")
    done = qbank("templates", ".")
    assert "kept cover.tex" in done.err and "wrote cover.typ" in done.out
    assert (tmp_path / "cover.tex").read_text() == "mine"
    assert "is a file" in qbank("templates", "cover.tex").err


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("regresion", "regression"),
        ("Least_Squares", "least-squares"),
        ("random-forests", "random-forest"),
        ("varaince", "variance"),
        ("resume", "résumé"),
        ("week3", "week-3"),
    ],
)
def test_a_slip_is_put_right(typed, name):
    assert suggest(typed, ["other", name]) == f"did you mean {name}?"


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("week-3", "week-4"),
        ("1-12", "11-2"),
        ("20231457", "20231475"),
        ("2a(ii)", "2a(i)"),
        ("type-ii-error", "type-i-error"),
        ("alkene", "alkane"),
        ("microeconomics", "macroeconomics"),
        ("unsupervised", "supervised"),
        ("asymmetric", "symmetric"),
        ("v_max", "v_min"),
        ("M", "m"),
        ("c++", "c"),
    ],
)
def test_another_name_is_not_taken_for_a_slip(typed, name):
    assert suggest(typed, [name]) == f"use one of: {name}"


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("tolerence", "tolerance"),
        ("numerical", "numeric"),
        ("true_false", "truefalse"),
        ("noshuffle", None),
        ("no_shuffle", None),
        ("ignore_case", None),
        ("unordered", None),
        ("weight", None),
        ("hints", None),
        ("not_secret", None),
    ],
)
def test_keywords(typed, name):
    known = {*keys.QUESTION, *keys.OPTION, *TYPES, *keys.OWN_KEYS["short"], "tolerance"}
    assert for_word(typed, known).startswith(f"did you mean {name}?" if name else "use one of")


@pytest.mark.parametrize(
    "typed", [r"\nsubset", r"\arcsinh", r"\sech", r"\Alpha", r"\vspace", r"\qty{3}{\mile}"]
)
def test_no_formula_is_offered_another_meaning(write_bank, typed):
    [found] = lint(write_bank(f"- {{id: a, type: short, text: '${typed}$', answer: b}}"))
    assert found.rule == "math-unknown-command" and "did you mean" not in found.help


def test_commands(qbank):
    assert "did you mean export?" in qbank("exprot").err
    done = qbank("report")
    assert done.code == 2 and "use one of: init, lint" in done.err
