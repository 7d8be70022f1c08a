"""Equations are counted within their question, and `\\eqref` names them."""

import re

import pytest

import qbank
from qbank.linter.run import lint_bank
from qbank.model.plain import plain
from qbank.read.text.blocks import parse_blocks
from qbank.write.anki.cards import cards

QUESTIONS = r"""
- id: first
  type: parts
  parts:
    - type: open
      points: 1
      solution: 'So $$s = 0 \label{found}$$ by \eqref{late} and \eqref{found}.'
      text: '$$\begin{aligned} c &= 3 \label{c} \\ d &= 4 \tag{D}\label{d} \end{aligned}$$'
    - type: numeric
      text: 'By \eqref{c}, \ref{b} and $\overset{\eqref{d}}{=}$: $$e = 5 \label{late}$$'
      answer: 1
  text: |
    `$$\label{code}$$` $x \label{inline}$
    \begin{align} a &= 1 \label{a} \\ z &= 0 \\ \label{b} b &= 2 \end{align}
- {id: second, type: numeric, text: '$$y \label{a}$$ is \eqref{a}.', answer: 1}
"""


def numbers(text):
    return re.findall(r"\((\w)\)", plain(text))


def test_what_students_see_is_counted_first(make_bank):
    first, second = make_bank(QUESTIONS).questions
    a, b = first.body.parts
    assert numbers(first.text) == ["1", "2"]
    assert numbers(a.text) == ["3", "D"]
    assert plain(b.text).startswith("By (3), 2 and")
    assert numbers(b.text) == ["3", "D", "4"]
    assert numbers(a.solution) == ["5", "4", "5"]
    assert numbers(second.text) == ["1", "1"]


def test_a_card_quotes_the_part_whose_equation_it_names(make_bank):
    bank = make_bank(QUESTIONS)
    _, card = cards(bank.questions[0], bank.settings)
    assert "c &amp;= 3" in card.front


@pytest.mark.parametrize(
    "text",
    [r"See \eqref{a}.", r"See $\eqref{a}$.", r"$$x \label{a}$$ $$y \label{a}$$ See \eqref{a}."],
)
def test_a_reference_needs_exactly_one_label(write_bank, text):
    root = write_bank(f"- id: q\n  type: numeric\n  text: {text}\n  answer: 1")
    (found,) = lint_bank(root).findings
    assert (found.span.line, "exactly one display" in found.help) == (3, True)
    with pytest.raises(qbank.QbankError):
        qbank.export(qbank.load_bank(root), "html")


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("align", r"a &= b & c &= d \tag{1} \\ e \tag{2}"),
        ("alignat", r"{1} a &= b \tag{1} \\ &= c \tag{2}"),
        ("eqnarray", r"a &=& b \tag{1} \\ &=& c \tag{2}"),
        ("gather", r"a \tag{1} \\ b \tag{2}"),
    ],
)
def test_numbers_stand_in_one_column(name, rows):
    (math,) = parse_blocks(rf"\begin{{{name}}}{rows}\end{{{name}}}")[0].content
    first, second = (row.split("&") for row in math.tex.split("\\\\"))
    assert len(first) == len(second)
    assert first[-1].startswith(r"\quad\text{(1)}")
    assert second[-1].startswith(r"\quad\text{(2)}")
