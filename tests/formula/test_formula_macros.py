import pytest
from formula_cases import canonical

from qbank.formula.errors import FormulaError
from qbank.formula.macros import Macros, check_macro

DEFINITIONS = {
    "R": r"\mathbb{R}",
    "Rn": r"\R^n",
    "norm": r"\lVert#1\rVert",
    "pair": "(#2, #1)",
    "total": "a+b",
    "T": r"^\top",
    "open": r"\left(",
    "vec": r"\mathbf{#1}",
    "unit": "kg",
}


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        (r"\Rn", r"\mathbb{R}^n"),
        (r"\norm{x}y", r"\lVert x\rVert y"),
        (r"\pair a{\pair bc}", "((c, b), a)"),
        (r"\frac\total2", r"\frac{a+b}{2}"),
        (r"e^\total", "e^{a+b}"),
        (r"X\T", r"X^{\top}"),
        (r"\open a\right)", r"\left( a\right)"),
        (r"\vec v", r"\mathbf{v}"),
        (r"\text{in \unit}", r"\text{in kg}"),
    ],
)
def test_expansion(typed, expected):
    assert canonical(typed, macros=Macros(DEFINITIONS)) == expected


def test_sound_definitions_pass():
    macros = Macros(DEFINITIONS)
    assert [check_macro(name, macros) for name in DEFINITIONS] == [None] * len(DEFINITIONS)


@pytest.mark.parametrize(
    ("typed", "marked", "said"),
    [
        ("\\Rn +\n\\norm{\\Rn} \\oops", r"\oops", "unknown"),
        (r"\pair{\R}{\norm{a \oops b}}", r"\oops", "unknown"),
        (r"x² + \norm{y₁ \oops}", r"\oops", "unknown"),
        (r"a + X^2\T", r"\T", r"in the macro \T"),
        (r"\R \pair{a}", r"\pair", "2 arguments"),
    ],
)
def test_errors_point_at_what_was_typed(typed, marked, said):
    with pytest.raises(FormulaError, match=said.replace("\\", r"\\")) as caught:
        canonical(typed, macros=Macros(DEFINITIONS))
    assert (caught.value.offset, caught.value.length) == (typed.index(marked), len(marked))


@pytest.mark.parametrize(
    ("name", "body", "said"),
    [
        ("x1", "a", "name"),
        ("\\x", "a", "name"),
        ("left", "a", "redefined"),
        ("x", r"\mathbb{R", "never closed"),
        ("x", r"\input{notes}", "unknown command"),
        ("x", "#2", "not #1"),
        ("x", "#a", "alone"),
        ("x", "5%", "hide"),
        ("x", r"a\y", "itself"),
    ],
)
def test_bad_definitions(name, body, said):
    with pytest.raises(FormulaError, match=said):
        check_macro(name, Macros({name: body, "y": r"\x"}))


@pytest.mark.parametrize(
    "definitions",
    [
        {"a": r"\a"},
        {"a": r"{\a}"},
        {"a": r"\b\b\b\b\b\b\b\b", "b": r"\c\c\c\c\c\c\c\c", "c": r"\d" * 50, "d": ""},
        {"a": r"\b{\b{\b{\b{\b{x}}}}}", "b": "#1" * 9},
    ],
)
def test_expansion_is_limited(definitions):
    with pytest.raises(FormulaError) as caught:
        canonical(r"x + \a", macros=Macros(definitions))
    assert (caught.value.rule, caught.value.offset) == ("math-limit", 4)


@pytest.mark.parametrize("body", [r"\input{#1}", r"\in#1{notes}\def", "^#1^5c", "\\#1{notes}#"])
def test_an_unchecked_macro_is_no_way_round_the_allow_list(body):
    with pytest.raises(FormulaError):
        canonical(r"\a{}", macros=Macros({"a": body}))
