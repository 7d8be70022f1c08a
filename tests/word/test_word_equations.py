"""Equations keep every symbol, in the structures that Word has for them."""

import random
from contextlib import suppress
from functools import cache

import pytest
from lxml import etree
from word_support import find, needs_schemas, parsed, schema

from qbank.formula.errors import FormulaError
from qbank.formula.mathml import to_mathml
from qbank.write.word.equations import to_omml

# isort: split
from formula_cases import canonical, command_uses, course_formulas, random_formula


@cache
def formulas():
    rng = random.Random(1)
    typed = [*course_formulas(), *command_uses(), *(random_formula(rng) for _ in range(300))]
    found = []
    for at, tex in enumerate(typed):
        with suppress(FormulaError):
            display = at % 2 == 0 or r"\begin" in tex or r"\tag" in tex
            found.append((canonical(tex, display), display))
    return found


def equation(tex, display=False):
    return parsed(to_omml(canonical(tex, display), display))[0]


def shown(node):
    """Its characters in reading order, those that Word keeps in settings included."""
    name = etree.QName(node).localname
    if name == "t":
        return node.text or ""
    inside = "".join(map(shown, node))
    if name in ("d", "nary"):
        first, *last = find(node, "*[1]/m:begChr/@m:val | *[1]/m:endChr/@m:val | *[1]/m:chr/@m:val")
        return first + inside + "".join(last)
    return inside


def in_mathml(node):
    if node.tag == "mphantom":
        return ""
    if "accent" in node.attrib or "accentunder" in node.attrib:
        return in_mathml(node[0])
    children = reversed(node) if node.tag == "mroot" else node
    return (node.text or "") + "".join(map(in_mathml, children))


def visible(text):
    return "".join(char for char in text if char.isprintable() and char not in " │\ufe00\ufe01")


def test_every_symbol_is_kept_in_its_order():
    assert len(formulas()) > len(course_formulas()) + 500
    for tex, display in formulas():
        wanted = in_mathml(etree.fromstring(to_mathml(tex, display)))
        assert visible(shown(parsed(to_omml(tex, display)))) == visible(wanted), tex


@needs_schemas
def test_every_equation_is_valid():
    for tex, display in formulas():
        assert schema().validate(parsed(to_omml(tex, display))[0]), (tex, schema().error_log)


@pytest.mark.parametrize(
    ("tex", "path", "wanted"),
    [
        (r"(x-y)^2", "m:sSup/m:e/m:d", ["(x−y)"]),
        (r"|a|+P(A|B)", "m:d", ["|a|", "(A|B)"]),
        (r"[0,1)", "m:d", ["[0,1)"]),
        (r"\left.\frac ab\right|_0^1", "m:sSubSup/m:e/m:d", ["ab|"]),
        (r"\sum_{i=1}^n a_i (b+c) + d", "m:nary/*[position() > 1]", ["i=1", "n", "ai(b+c)"]),
        (r"\int^b f", "m:nary[*/m:subHide/@m:val = 1]/m:sup", ["b"]),
        (r"\sum_i \sum_j a = 1", "m:nary/m:e/m:nary/m:e", ["a"]),
        (r"\sqrt[3]{x}", "m:rad/m:deg", ["3"]),
        (r"\binom nk", "m:d/m:e/m:f[*/m:type/@m:val = 'noBar']", ["nk"]),
        (r"\bar x + \hat y", "m:acc[*/m:chr/@m:val = '\u0305']", ["x"]),
        (r"\underline{x}\overline{y}", "m:bar[*/m:pos/@m:val = 'top']", ["y"]),
        (r"\underbrace{a}_n", "m:limLow/m:e/m:groupChr", ["a"]),
        (r"a \xrightarrow[b]{c} d", "m:limUpp/m:lim", ["c"]),
        (r"\sin x\,\mathrm{d}y", "m:r[m:rPr/m:nor]", ["sin", "", "", "d"]),
        (r"\textcolor{red}{a}b", "m:r[w:rPr/w:color]", ["a"]),
        (r"\cancel{a}", "m:borderBox[*/m:strikeBLTR]", ["a"]),
        (r"\begin{array}{c|c}a&b\\c\end{array}", "m:m/m:mr[1]/m:e", ["a", "", "b"]),
        (r"a\phantom{42}", ".", ["a"]),
    ],
)
def test_structures(tex, path, wanted):
    assert [visible(shown(node)) for node in find(equation(tex), path)] == wanted


def test_brackets_of_any_depth_are_kept():
    tex = r"|\|" * 200 + "x" + r"\||" * 200
    assert visible(shown(equation(tex))) == "|‖" * 200 + "x" + "‖|" * 200
