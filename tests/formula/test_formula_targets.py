import random
from xml.etree.ElementTree import fromstring

import pytest
import typst
from formula_cases import (
    accepted,
    alphabets,
    canonical,
    command_uses,
    course_formulas,
    random_formula,
)
from formula_engines import differences, page_texts, set_with_pdflatex, typst_document

from qbank.formula.errors import FormulaError
from qbank.formula.mathjax import to_mathjax
from qbank.formula.mathml import to_mathml
from qbank.formula.plain import approximate, to_unicode
from qbank.formula.typst import PREAMBLE, to_typst


def both_ways(formulas):
    return [(canonical(tex, display), display) for tex in formulas for display in (False, True)]


def random_formulas(count):
    generator = random.Random(2)
    typed = (random_formula(generator) for _ in range(count))
    # Whether pdflatex has a font for a character in text is not decided here.
    return [(tex, display) for tex, display in accepted(typed) if tex.isascii()]


@pytest.mark.needs("pdflatex", "pdftotext")
@pytest.mark.parametrize("formulas", [command_uses, course_formulas])
def test_both_engines_set_the_same_symbols(formulas, tmp_path):
    assert differences(both_ways(formulas()), tmp_path) == {}


@pytest.mark.needs("pdflatex", "pdftotext")
def test_both_engines_set_the_same_letters(tmp_path):
    assert differences([(tex, False) for tex in alphabets()], tmp_path) == {}


@pytest.mark.needs("pdflatex", "pdftotext")
def test_both_engines_set_the_same_symbols_for_compound_formulas(tmp_path):
    generator = random.Random(3)
    parts = [tex for tex in course_formulas() if r"\begin" not in tex and r"\tag" not in tex]
    shapes = [r"\frac{%s}{%s}", r"\left\{%s\right\}_{%s}", r"\begin{cases}%s&%s\end{cases}"]
    compounds = [generator.choice(shapes) % tuple(generator.sample(parts, 2)) for _ in range(200)]
    assert differences([(canonical(tex, True), True) for tex in compounds], tmp_path) == {}


@pytest.mark.needs("pdflatex", "pdftotext")
@pytest.mark.parametrize(
    ("tex", "shown"),
    [
        (r"\mathbb{1}", "𝟙"),
        (r"\mathbf{\vec x}", "\u20d7"),
        (r"\hat{\bar x + \bar y}", "+"),
        (r"\texttt{a--b<<c}", "a--b<<c"),
    ],
)
def test_what_plain_latex_would_misprint(tex, shown, tmp_path):
    (page,) = page_texts(set_with_pdflatex([(canonical(tex), False)], tmp_path))
    assert shown in page


@pytest.mark.needs("pdflatex")
def test_pdflatex_builds_whatever_is_accepted(tmp_path):
    assert set_with_pdflatex(random_formulas(2000), tmp_path).stat().st_size


def test_the_other_targets_build_whatever_is_accepted():
    formulas = random_formulas(2000) + both_ways(command_uses())
    for tex, display in formulas:
        assert fromstring(to_mathml(tex, display)).tag == "math"
        assert to_mathjax(tex)
        assert to_unicode(tex) in (None, approximate(tex))
    source = typst_document(formulas).encode()
    _, warnings = typst.compile_with_warnings(source, ignore_system_fonts=True)
    assert [warning.message for warning in warnings] == []


@pytest.mark.parametrize(
    ("tex", "source"),
    [
        ("x_a^b", "attach(x,b:a,t:b)"),
        (r"\frac{a}{b}", "frac(a,b)"),
        (r"\sqrt[n]{x}", "root(n,x)"),
        (r"\underset{a}{b}", "attach(limits(b),b:a)"),
        (r"\binom{n}{k}", "binom(n,k)"),
        (r"\begin{matrix}a&b\\c&d\end{matrix}", "inline(a),inline(b);inline(c),inline(d))"),
    ],
)
def test_typst_keeps_each_part_in_its_place(tex, source):
    assert to_typst(canonical(tex), False).endswith(source)


def test_typst_breaks_a_long_inline_formula():
    formula = to_typst(canonical("a+b=" * 30 + "c"), False)
    source = f"#set page(width: 4cm, height: 1.2em, margin: 0pt)\n{PREAMBLE}${formula}$"
    assert len(typst.compile(source.encode(), format="svg", ignore_system_fonts=True)) > 5


def test_typst_ends_a_ruled_row_whose_last_cell_ends_in_space():
    tex = canonical(r"\begin{array}{|c} a \, \end{array}")
    assert typst.compile(typst_document([(tex, True)]).encode(), ignore_system_fonts=True)


def test_typst_refuses_what_it_does_not_know():
    with pytest.raises(FormulaError):
        to_typst(r"\genfrac{}{}{2pt}{}{a}{b}", False)


def test_text_stays_text_in_mathml_and_typst():
    tex = canonical(r'\text{<b>\&amp; "\#panic() \$ \textbackslash}')
    (node,) = fromstring(to_mathml(tex, False))
    assert node.text.replace("\xa0", " ") == '<b>&amp; "#panic() $ \\'
    assert typst.compile(typst_document([(tex, False)]).encode(), ignore_system_fonts=True)


def test_a_sign_that_opens_a_matrix_cell_is_not_spaced_as_an_operator():
    mathml = to_mathml(canonical(r"\begin{matrix}1&-1\end{matrix}"), True)
    assert fromstring(mathml).find(".//mo").get("rspace") == "0"


@pytest.mark.parametrize(
    ("tex", "written"),
    [
        (r"\texttt{a\_b}", r"{\texttt{a}\_\texttt{b}}"),
        (r"\text{5\% \{a\}}", r"{\text{5}\%\text{ }\{\text{a}\}}"),
        (r"\textcolor{red}{x}y", r"{\color{red}{x}}y"),
        (r"\cancel x", r"\require{cancel}\cancel{x}"),
        (r"\underset{a}{b}_c", r"\underset{a}{b}{}_c"),
        (r"\boldsymbol{x^a}'", r"\boldsymbol{x^a}{}'"),
    ],
)
def test_mathjax_gets_forms_that_both_its_versions_read(tex, written):
    assert to_mathjax(canonical(tex)) == written


@pytest.mark.parametrize(
    ("tex", "line"),
    [
        (r"\lambda\le x^2", "λ ≤ x²"),
        (r"O(n\log n)", "O(n log n)"),
        (r"-\frac12", "−1/2"),
        (r"\frac12x", "(1/2)x"),
        (r"\frac{a+b}{2c}", "(a + b)/(2c)"),
        (r"1/\frac{a}{b}", "1/(a/b)"),
        (r"a\div\frac{b}{c}", "a ÷ (b/c)"),
        (r"(0, -1,000)", "(0, −1,000)"),
        (r"\frac{a}{b}^2", "(a/b)²"),
        (r"\sqrt{2}x", "√(2)x"),
        (r"\sqrt{x^2+1}", "√(x² + 1)"),
        (r"\hat\beta_1 \in \mathbb R", "β̂₁ ∈ ℝ"),
        (r"3{,}5\cdot10^{-2}\,\text{kg}", "3,5 · 10⁻² kg"),
        (r"\left(a\right.\not\equiv b", "(a ≢ b"),
    ],
)
def test_faithful_unicode(tex, line):
    assert to_unicode(canonical(tex)) == line


@pytest.mark.parametrize(
    ("tex", "line"),
    [
        (r"x^\alpha", "x^α"),
        (r"e^{x^2}", "e^(x²)"),
        (r"{x^2}^3", "x²^³"),
        (r"\mathbf{v}", "v"),
        (r"\binom nk", "C(n, k)"),
        (r"\begin{pmatrix}1&2\\3&4\end{pmatrix}", "(1, 2; 3, 4)"),
    ],
)
def test_what_unicode_can_only_approximate(tex, line):
    assert (to_unicode(canonical(tex)), approximate(canonical(tex))) == (None, line)
