"""Styles, line breaks, tables without a header and highlighted code, in every target."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import html

import qbank
from qbank.linter.run import lint_bank
from qbank.model.text import Blank, CodeBlock, Color, LineBreak, Math, Styled
from qbank.read.text.blocks import parse_blocks
from qbank.write.highlight import Run, highlighted

BANK = r"""
- id: q
  type: numeric
  text: |
    R[ea]{.underline}d [not *this* one]{.strike} 1[st]{.sup} H[2]{.sub}O [hot]{color=red}\
    below \qty{4.7}{\micro\farad} $\qty{2e3}{\kilo\ohm}$ [$u$]{.underline .strike}
    \begin{gather} a \label{a} \\ b \label{b} \end{gather}

    | | |
    |-|-|
    | mass | see \eqref{b} |

    ```python
    if x < 1: print("a\n")  # done
    ```
  answer: 1
"""


@pytest.mark.parametrize(
    ("typed", "content"),
    [
        ("r[ea]{.underline}d", ("r", Styled("underline", ("ea",)), "d")),
        ("[a]{.bold color=Grey}", (Styled("strong", (Styled(Color("gray"), ("a",)),)),)),
        ("[[a]]{.sub}", (Styled("sub", ("[a]",)),)),
        ("[$x$]{.strike}", (Styled("strike", (Math(r"\cancel{x}", False),)),)),
        ("[a-z]{2} a]{.sub} []{.sub}", ("[a-z]{2} a]{.sub} []{.sub}",)),
        ("*a* \\\n  *b*", (Styled("emphasis", ("a",)), LineBreak(), Styled("emphasis", ("b",)))),
        ("a \\\\\nb", ("a", LineBreak(), "b")),
        ("in C:\\temp\\\nor \\", ("in C:\\temp\\ or \\",)),
        ("in C:\\\nor", ("in C:\\ or",)),
    ],
)
def test_syntax(typed, content):
    assert parse_blocks(typed)[0].content == content


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("[a]{.underlin}", ["pasted-markup"]),
        ("[a]{color=mauve}", ["pasted-markup"]),
        ("gcc a.c \\\n    -o a", ["unfenced-code"]),
        ("(a) one\\\n    (b) two", []),
    ],
)
def test_doubts(write_bank, text, rules):
    root = write_bank(f"- id: q\n  type: numeric\n  text: |\n    {text}\n  answer: 1")
    assert [found.rule for found in lint_bank(root).findings] == rules


@given(
    st.sampled_from(["python", "C", "r", "sql", "pycon", "console", "html", "no-such", ""]),
    st.lists(st.text("if \"'#/*<>$\\\n\té\ufeff", min_size=1) | st.just(Blank(0)), max_size=4),
)
def test_highlighting_changes_no_character(language, content):
    def joined(pieces):
        return "".join("□" if isinstance(p, Blank) else getattr(p, "text", p) for p in pieces)

    assert joined(highlighted(CodeBlock(tuple(content), language))) == joined(content)


def test_only_a_named_language_is_highlighted_and_no_error_is_marked():
    assert highlighted(CodeBlock(("if ?",), "")) == (Run("if ?", None),)
    assert highlighted(CodeBlock(("if ?",), "python")) == (Run("if", "keyword"), Run(" ?", None))


def fronts(page):
    return [json.loads(front) for front in re.findall(r'"front":("(?:[^"\\]|\\.)*")', page)]


@pytest.mark.parametrize("target", ["moodle", "anki", "html"])
def test_as_html(make_bank, target):
    content = qbank.export(make_bank(BANK), target).content.decode()
    if target == "moodle":
        content = re.search(r"<questiontext.*?CDATA\[(.*?)\]\]>", content, re.S)[1]
    root = html.fromstring(fronts(content)[0] if target == "html" else content.replace('""', '"'))

    def texts(path):
        return [found.text_content() for found in root.xpath(path)]

    assert [texts(f"//{tag}")[0] for tag in ("u", "s", "sup", "sub")] == [
        "ea",
        "not this one",
        "st",
        "2",
    ]
    assert texts("//span[starts-with(@style, 'color:#ff0000')]") == ["hot"]
    assert root.xpath("//br")[0].tail.startswith("below 4.7\u202fµF")
    assert (texts("//th"), texts("//td")) == ([], ["mass", "see (2)"])
    assert texts("//pre") == ['if x < 1: print("a\\n")  # done']
    assert texts("//pre//strong | //pre//em") == ["if", "# done"]


def test_saved_progress_outlives_numbers_and_highlighting(make_bank):
    def prints(text):
        bank = make_bank(
            f"- {{id: q, type: numeric, text: {json.dumps(text)}, answer: 1}}",
        )
        return re.search(r'"prints":\[.*?\]', qbank.export(bank, "html").content.decode())[0]

    assert prints("$$a \\label{a}$$\n\n```python\nif 'x'\n```") == prints(
        "$$a$$\n\n```\nif 'x'\n```"
    )
    assert prints("$$a \\label{a}$$") != prints("$$b \\label{a}$$")
