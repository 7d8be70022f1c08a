import random
import re

import pytest
from formula_cases import canonical, command_uses, course_formulas, random_formula

from qbank.formula.check import DISPLAY_ENVIRONMENTS
from qbank.formula.errors import FormulaError
from qbank.formula.parser import known_commands


def refusal(tex):
    with pytest.raises(FormulaError) as caught:
        canonical(tex)
    return caught.value


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("x^23 + a_i", "x^23 + a_i"),
        ("a +\r\n\n  b", "a + b"),
        (r"\frac12 \hat x^\top", r"\frac{1}{2} \hat{x}^{\top}"),
        (r"a+1 \over b", r"\frac{a+1 }{ b}"),
        (r"{\bf v}", r"{\mathbf{v}}"),
        (r"\bm x", r"\boldsymbol{x}"),
        (r"\mathbf{\beta}", r"\boldsymbol{\beta}"),
        (r"\mbox{a~b -- \"o}", r"\text{a b – ö}"),
        (r"\text{a \textbf{b}}", r"{\text{a }\textbf{b}}"),
        (r"\text{for $x$}", r"{\text{for }{x{}}}"),
        (r"\text{日本語, Ελλάς, ø}", r"\text{日本語, Ελλάς, ø}"),
        ("\\text{a\u0308}", r"\text{ä}"),
        ("α≤x²", r"\alpha \leq x^{2}"),
        ("ℝ⁺ ∋ x₁₂", r"\mathbb{R}^{+} \ni x_{12}"),
        ("f' ^2", "f'^2"),
        ("a\\ ", "a\\ {}"),
        (r"\not=", r"\neq"),
        (r"\textcolor{Grey}{=}", r"\mathrel{{\color{gray}{=}}}"),
        (r"\substack{a\\b}", r"\begin{subarray}{c}a\\ b\end{subarray}"),
        (r"\begin{equation}a\end{equation}", "a"),
        (r"\begin{eqnarray*}a&=&b\\\end{eqnarray*}", r"\begin{aligned}a&= b\end{aligned}"),
        (r"\begin{gather}[a]\\ [b]\end{gather}", r"\begin{gathered}{}[a]\\ {} [b]\end{gathered}"),
        (r"\ce{SO4^2-}", r"{\mathrm{SO_{4}{}^{2-}}}"),
        (r"\ce{Na+(aq)}", r"{\mathrm{Na^{+}(aq)}}"),
        (r"\ce{^14_6C}", r"{\mathrm{{}^{14}_{6}C}}"),
        (r"\ce{CH3-OH}", r"{\mathrm{CH_{3}{-}OH}}"),
        (r"\ce{0,5C⇌K_{(s)}}", r"{0{,}5\,\mathrm{C}\rightleftharpoons \mathrm{K{}_{(s)}}}"),
        (r"\smash[b]{y}", "{y}"),
        (r"\tag{1} x=2", r"x=2\qquad\text{(1)}"),
        (r"\ce{0.5O2}", r"{0.5\,\mathrm{O_{2}}}"),
    ],
)
def test_canonical_form(typed, expected):
    assert canonical(typed) == expected


@pytest.mark.parametrize(
    ("typed", "marked", "help"),
    [
        ("a +\n  \\tmies b", r"\tmies", r"did you mean \times?"),
        (r"\Frac{a}{b}", r"\Frac", r"did you mean \frac?"),
        (r"2\pir", r"\pir", r"\pi r"),
        (r"x \in \Q", r"\Q", r"Q: '\mathbb{Q}'"),
        (r"\begin{pmatirx}a\end{pmatirx}", "{pmatirx}", "pmatrix"),
        (r"\begin{cases}a\end{array}", "{array}", r"\end{cases}"),
        (r"\begin{cases}a", r"\begin{cases}", r"\end{cases}"),
        (r"\begin{cases}a&b&c\end{cases}", "&", "remove this &"),
        (r"x\begin{align*}a\end{align*}", r"\begin{align*}", "aligned"),
        (r"\begin{matrix}a\\[0,1]\end{matrix}", "[0,1]", "2pt"),
        (r"a \\ b", "\\\\", "aligned"),
        (r"\frac{a}", r"\frac", r"\frac{…}{…}"),
        (r"\bm", r"\bm", r"\bm{…}"),
        (r"e^{\sqrt[3]{x}", "{", "add a }"),
        ("a_i_j", "_", "x_{ab}"),
        (r"\left[ a", r"\left", r"\right"),
        (r"a \right)", r"\right", r"\left"),
        ("5%", "%", r"\%"),
        (r"\text{a_b}", "_", r"\_"),
        (r"\text{\alpha}", r"\alpha", r"$\alpha$"),
        (r"\text{\textfb{a}}", r"\textfb", r"\textbf"),
        (r"\mathbb{R^n}", r"\mathbb", r"\mathbb{R}^n"),
        (r"\mathcal{l}", r"\mathcal", "outside"),
        ("\frac{1}{2}", "\f", "single quotes"),
        ("x\u0304", "\u0304", r"\bar{x}"),
        ("x²³ + √2", "√", r"\sqrt"),
        (r"\textcolor{sky}{a}", "{sky}", "blue"),
        (r"\ce{Cu + Fe3+}", "Fe3+", "Fe^3+"),
        (r"\ce{A + $x$}", "$x$", r"\mathrm"),
    ],
)
def test_errors_mark_the_cause_and_name_a_mend(typed, marked, help):
    error = refusal(typed)
    assert typed[error.offset : error.offset + error.length] == marked
    assert help in error.help


@pytest.mark.parametrize(
    "tex",
    [
        r"\input{notes}",
        r"\def\a{b}",
        r"\csname input\endcsname",
        r"\catcode`a=0",
        "^^5cinput",
        r"x^{}^^41",
        r"\text{^^5cinput}",
        r"\text{\input{notes}}",
        r"\operatorname{\input{notes}}",
        r"\hspace{\input{notes}}",
        r"\color{\input{notes}}",
        r"\begin{array}{>{\input{notes}}c}a\end{array}",
        r"\begin{input}\end{input}",
        r"\end{document}",
        r"\ce{\input{notes}}",
        r"\href{a}{b}",
        r"\require{html}",
        r"a\) b \(c",
        r"a\] b \[c",
        "a$ b $c",
    ],
)
def test_a_formula_can_only_typeset(tex):
    assert refusal(tex).rule.startswith("math-")


@pytest.mark.parametrize(
    "tex",
    [
        "x" * 5001,
        "{" * 2000 + "}" * 2000,
        r"\sqrt" * 900 + "x",
        r"\text{" * 500 + "}" * 500,
        r"\bf " * 900,
        r"\cancel{" * 5 + "x" + "}" * 5,
        r"\sqrt[3]{" * 5 + "x" + "}" * 5,
        r"\displaystyle x" * 300,
        "(" * 100,
        r"{(}\big)" * 100,
        r"\hspace{99in}",
    ],
    ids=lambda tex: tex[:12],
)
def test_limits(tex):
    assert refusal(tex).rule == "math-limit"


def test_ordinary_size_is_far_below_the_limits():
    row = r"\llbracket a \rrbracket \in [0,1[ &= \log(\sin(x)) + \left(\frac{a}{b}\right] \\"
    assert canonical(r"\begin{align*}" + row * 40 + r"\end{align*}").count("&") == 40


def test_bare_environments_become_inner_ones():
    for name in DISPLAY_ENVIRONMENTS:
        pairs = "{1}" if name.startswith("alignat") else ""
        tex = canonical(rf"\begin{{{name}}}{pairs} x \end{{{name}}}", display=True)
        assert set(re.findall(r"begin\{(.*?)\}", tex)) <= {"aligned", "alignedat", "gathered"}


def test_canonical_tex_is_accepted_again():
    for tex in command_uses() + course_formulas():
        assert canonical(canonical(tex))


def test_any_input_gives_known_commands_or_a_placed_error():
    generator = random.Random(1)
    for _ in range(3000):
        tex = random_formula(generator)
        cut = generator.randrange(len(tex) + 1)
        for typed in (tex, tex[:cut] + tex[cut + 1 :]):
            try:
                written = canonical(typed)
            except FormulaError as error:
                assert error.help
                assert 0 <= error.offset <= error.offset + error.length <= max(len(typed), 1), typed
            else:
                assert set(re.findall(r"\\[A-Za-z]+|\\.", written)) <= known_commands(), typed
