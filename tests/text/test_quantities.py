"""siunitx's commands in prose, in math and in `unit`."""

import subprocess
import unicodedata
from fractions import Fraction
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qbank.formula import latex
from qbank.formula.check import prepare
from qbank.formula.macros import Macros
from qbank.formula.unit_names import PREFIXES, UNITS
from qbank.linter.run import lint_bank
from qbank.model.numbers import exact
from qbank.model.plain import plain
from qbank.model.powers import with_e
from qbank.model.text import Math
from qbank.model.words import Words
from qbank.read.text.blocks import parse_blocks
from qbank.write.answers import accepted_range, shown_number
from qbank.write.latex.characters import with_symbols


def question(text, more=""):
    return f"- id: q\n  type: numeric\n  text: |\n    {text}\n  answer: 1\n{more}"


def thin(text):
    """With `_` for the space at which no line breaks."""
    return text.replace("\u202f", "_")


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        (r"\qty{9.81}{\metre\per\second\squared}", "9.81_m_s⁻²"),
        (r"\SI{-1.6e-19}{C}", "−1.6_×_10⁻¹⁹_C"),
        (r"\si{kg.m/s^2} \unit{J/(kg K)} \unit{(m/s)^2}", "kg_m/s² J/(kg_K) (m/s)²"),
        (r"\unit{k\ohm} \unit{\mu F} \unit{^\circ C} \unit{m³}", "kΩ µF °C m³"),
        (r"\qty{30}{\degree} \qty{5}{\percent} \ang{-1;2;3}", "30° 5_% −1°2′3″"),
        (r"\num{12345.6789} \num{1234} \num{.50} \num{e3}", "12_345.6789 1234 0.50 10³"),
        (r"\qty{1.2 +- 0.1}{m} \num{1.23(4)}", "(1.2_±_0.1)_m 1.23(4)"),
        (r"\qtyrange{1}{2}{\kg}", "1_kg to 2_kg"),
        (r"\SIrange[range-phrase=--, range-units=single]{1}{2}{\kg}", "1–2_kg"),
        (r"\qty[per-mode=symbol]{3}{\joule\per\kg\per\kelvin}", "3_J/(kg_K)"),
        (r"C:\unit and \number", r"C:\unit and \number"),
    ],
)
def test_in_prose(typed, shown):
    (line,) = parse_blocks(typed)[0].content
    assert thin(line) == shown


@pytest.mark.parametrize("typed", [r"\qty{x}{m}", r"\qty{\frac12}{m}", r"\unit{Hz^{1/2}}"])
def test_what_unicode_cannot_say_is_a_formula(typed):
    assert isinstance(parse_blocks(typed)[0].content[0], Math)


_NOT_IN_SIUNITX = r"\mu \upmu \textmu \Omega \AA \% \$ \circ \textdegree \amu"
_AS_IN_SIUNITX = [
    *(rf"\qty{{2}}{{{name}}}" for name in UNITS if name not in _NOT_IN_SIUNITX.split()),
    *(rf"\si{{{name}\gram}}" for name in PREFIXES if name not in _NOT_IN_SIUNITX.split()),
    *(rf"\si{{\{name}}}" for name in ("kHz", "uF", "mmol", "kohm", "ml", "MeV", "GPa", "pm")),
    r"\SI{6.674e-11}{\cubic\metre\per\kilogram\per\second\squared}",
    r"\qty{-0.5}{\per\square\centi\metre}",
    r"\unit{\watt\per\metre\tothe{4}\raiseto{5}\kelvin\of{max}}",
    r"\unit{\per\second\cubed}",
    r"\unit{kg.m.s^{-1}}",
    r"\qty[per-mode=symbol]{3}{\joule\per\mole\per\kelvin}",
    r"\qty[per-mode=symbol]{3}{\per\second}",
    r"\qtyrange{1}{2.5e3}{\milli\volt}",
    r"\SIrange[range-units=single]{1}{2}{\metre}",
    r"\numrange{3}{4}",
    r"\ang{12.5} \ang{1;2;3} \ang{;;4}",
    r"\num{1234567.12345} \num{.5} \num{2,5} \num{e-3} \num{1e0} \num{3E+04} \num{1.23(4)}",
    r"\qty[separate-uncertainty]{1.2 \pm 0.1}{\metre}",
]


@pytest.mark.needs("pdflatex", "pdftotext")
def test_pdflatex_prints_what_it_prints_with_siunitx(tmp_path):
    def printed(name, preamble, formulas):
        body = "\\newpage\n".join(f"\\noindent${formula}$" for formula in formulas)
        (tmp_path / f"{name}.tex").write_text(
            r"\documentclass{article}\usepackage[T1]{fontenc}\usepackage{lmodern}"
            rf"{preamble}\pagestyle{{empty}}\begin{{document}}{body}\end{{document}}",
            "utf-8",
        )
        run = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", name]
        done = subprocess.run(run, cwd=tmp_path, capture_output=True)
        assert not done.returncode, done.stdout[-800:]
        text = subprocess.check_output(["pdftotext", "-raw", tmp_path / f"{name}.pdf", "-"])
        pages = unicodedata.normalize("NFKC", text.decode()).replace("◦", "°").split("\f")[:-1]
        return dict(zip(_AS_IN_SIUNITX, ("".join(page.split()) for page in pages), strict=True))

    ours = [
        with_symbols(latex.to_pdflatex(prepare(typed, False, Macros({}))))
        for typed in _AS_IN_SIUNITX
    ]
    real = printed("real", r"\usepackage{siunitx}", _AS_IN_SIUNITX)
    assert printed("ours", latex.PREAMBLE + r"\def\qbchar#1#2{#2}", ours) == real


def test_a_bank_has_its_own_units_and_language(make_bank):
    settings = r"""
    id: t
    language: de
    units: {mile: mi, mph: \mile\per\hour, litre: l}
    macros: {len: '\qty{#1}{\mile}'}
    """
    text = r"\qtyrange{1.5}{2,5}{\mph} \unit{\per\mph} \unit{\milli\litre} $\len{0.5}$"
    shown = plain(make_bank(question(text), settings).questions[0].text)
    assert shown == "1,5 mi h⁻¹ bis 2,5 mi h⁻¹ (mi h⁻¹)⁻¹ ml 0,5 mi"


def test_a_macro_of_the_same_name_still_wins(make_bank):
    bank = make_bank(question(r"$\SI{3}{x}$"), "id: t\nmacros: {SI: '#2 + #1'}")
    assert bank.questions[0].text.line == (Math("x + 3", False),)


@pytest.mark.parametrize(("language", "mark"), [("en", "."), ("fr", ",")])
def test_drawn_numbers(make_bank, language, mark):
    text = r"\qty{<<q:.3g>>}{C} \num{2e<<n>>} \ang{<<n>>} <<q:.2g>> 1/<<q:.2g>> `<<q:.2g>>`"
    variables = "  vars: {q: 'pick(1.6e-19)', n: 'pick(-3)'}\n"
    bank = make_bank(question(text, variables), f"id: t\nlanguage: {language}")
    line, code = bank.questions[0].text.line
    assert thin(line) == "1.60_×_10⁻¹⁹_C 2_×_10⁻³ −3° 1.6_×_10⁻¹⁹ 1/1.6e-19 ".replace(".", mark)
    assert code.content == ("1.6e-19",)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [("m/s^2", "m/s²"), ("N m^{-1}", "N m⁻¹"), (r"\kilo\ohm", "kΩ"), (r"\si{\m\per\s}", "m_s⁻¹")],
)
def test_unit(make_bank, typed, shown):
    (line,) = make_bank(question("How much?", f"  unit: {typed}")).questions[0].body.unit.line
    assert thin(line) == shown


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        (r"\qty{3}{\secnd}", "did you mean"),
        (r"\qty{3}{\furlong}", "under 'units'"),
        (r"\qty{3} m", "needs 2 arguments"),
        (r"\qty{3}{m", "never closed"),
        (r"\num{1,000}", "write 1000 or 1.000"),
        (r"\num{2x3}", "not a number"),
        (r"\num{}", "number is missing"),
        (r"\num[round-mode=places]{1.25}", "round-mode is not known"),
        (r"\unit{\metre\per}", "unfinished"),
        (r"\qty{\input{x}}{m}", r"unknown command \input"),
        (r"$3\metre$", r"\qty{3}{\metre}"),
        (r"3 \metre", "whole quantity"),
        (r"\begin{tikzpicture}\end{tikzpicture}", "figures:"),
        (r"\unit{" + "m." * 40 + "}", "at most 30"),
    ],
)
def test_a_fault_is_reported_on_its_line(write_bank, typed, said):
    (found,) = lint_bank(write_bank(question(f"Take\n    {typed} now."))).findings
    assert found.span.line == 5
    assert said in f"{found.message} {found.help}"


@pytest.mark.parametrize("units", [r"{a: \b, b: \a}", "{m2: x}", r"{a: \input}", "[mi]"])
def test_a_bad_unit_of_the_bank(write_bank, units):
    findings = lint_bank(write_bank(question("Why?"), f"id: t\nunits: {units}")).findings
    assert {(found.span.path.name, found.span.line) for found in findings} == {("qbank.yaml", 2)}


@pytest.mark.parametrize(
    ("more", "key", "accepted"),
    [
        ("answer: 6.022e23, tolerance: 1%", "6.022_×_10²³", "5.962_×_10²³ to 6.082_×_10²³"),
        ("answer: 9.81, tolerance: 2%", "9.81", "9.62 to 10"),
        ("answer: 3, accept: [1.234, 5.678]", "3", "1.234 to 5.678"),
        ("answer: 1/3, tolerance: 0.01", "1/3", "0.3234 to 0.3433"),
        ("answer: -2E+00, tolerance: 0.1", "−2", "−2.1 to −1.9"),
    ],
)
def test_keys_and_ranges(make_bank, more, key, accepted):
    (answer,) = make_bank(f"- {{id: q, type: numeric, text: x, {more}}}").questions[0].body.answers
    assert thin(shown_number(answer.text, Words())) == key
    assert thin(accepted_range(answer, Words())) == f"accepted: {accepted}"


@given(st.integers(-(10**9), 10**9), st.integers(1, 10**6), st.integers(-30, 30))
def test_a_printed_range_holds_the_key_and_only_what_is_accepted(digits, margin, power):
    value, low, high = ((digits + way * margin) * Fraction(10) ** power for way in (0, -1, 1))
    answer = SimpleNamespace(text=exact(value), value=value, low=low, high=high)
    said = with_e(accepted_range(answer, Words())).replace("−", "-").split()
    least, most = Fraction(said[1]), Fraction(said[3])
    assert low <= least <= value <= most <= high
    assert most - least >= (high - low) * Fraction(8, 10)
