import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qbank.model import text as tree
from qbank.model.text import Code, CodeBlock, ItemList, Link, Math, Paragraph, Quote, Styled
from qbank.read.text.blocks import parse_blocks
from qbank.read.text.context import TextError


def line(source):
    [paragraph] = parse_blocks(source)
    return paragraph.content


def inline(tex):
    return Math(tex, False)


@pytest.mark.parametrize(
    "source",
    [
        "> 5",
        "-",
        "- 3",
        "1999.",
        "1. FC Köln",
        "# 4",
        "---",
        "List<int> &amp; <b>x</b>",
        "[A]: 42",
        "f[i](x)",
        "[x](javascript:alert(1))",
        "__init__ and _x_",
        "2*3*4",
        "(a+b)*(c+d)*e",
        "f(*args, **kwargs)",
        "*.py and *.txt",
        "'*' or '*'",
        "(*) and (*)",
        "a * b * c",
        "2**3**2",
        "*p and a*b",
        "$5 and $10",
        "$5-$10",
        "$1,200.50 + $3 = $1,203.50",
        "costs $5.",
        "C:\\temp\\new and \\alpha",
        "% & # _ { } ~ ^ \\ ≈ ø",
        "a lone ` tick",
        "x[[1]] <<y>>",
        "~~~ wave",
    ],
)
def test_text_that_only_looks_like_markup_stays_as_typed(source):
    assert line(source) == (source,)


def test_the_four_escapes():
    assert line(r"\$x\$ \*a\* \| \`b\` \_") == (r"$x$ *a* | `b` \_",)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("$a*b*c$", (inline("a*b*c"),)),
        (r"\(x\)y", (inline("x"), "y")),
        ("$5 and $x$", ("$5 and ", inline("x"))),
        ("$5 (or $x$)", ("$5 (or ", inline("x"), ")")),
        ("the $5$th", ("the ", inline("5"), "th")),
        ("CO$_2$", ("CO", inline("_2"))),
        ("$1$ or $2$", (inline("1"), " or ", inline("2"))),
        ("$1$$2$", (inline("1"), inline("2"))),
        ("so $$x$$ holds", ("so", Math("x", True), "holds")),
        ("`$x$`", (Code(("$x$",)),)),
        ("``a`b``", (Code(("a`b",)),)),
        ("*a* **b**", (Styled("emphasis", ("a",)), " ", Styled("strong", ("b",)))),
        ("**un**biased", (Styled("strong", ("un",)), "biased")),
        ("***a***", (Styled("emphasis", (Styled("strong", ("a",)),)),)),
        ("**a *b***", (Styled("strong", ("a ", Styled("emphasis", ("b",)))),)),
        ("*$x$*", (Styled("emphasis", (inline("x"),)),)),
        (
            "[1] [a [b] $x$](https://e.org/$_(1))",
            ("[1] ", Link("https://e.org/$_(1)", ("a [b] ", inline("x")))),
        ),
    ],
)
def test_inline_markup(source, expected):
    assert line(source) == expected


def test_dollars_inside_text_belong_to_the_formula():
    [math, rest] = line(r"$a \text{ if $b$ is}$ ok")
    assert "b" in math.tex
    assert rest == " ok"


def test_a_line_of_a_formula_is_no_list_item():
    [_, math] = line("Take $$a\n+ b\n- c$$")
    assert math.tex.replace(" ", "") == "a+b-c"


def test_a_quote_mark_does_not_enter_a_formula():
    [quote] = parse_blocks("> $$a\n> + b$$\n> holds")
    assert quote.blocks[0].content[0].tex.replace(" ", "") == "a+b"


@pytest.mark.parametrize(
    "source",
    ["$x", "5$", "5$ or 9$", "$ 5 or $ 9", "df$x and df$y", "$2x + 1", "$2 + x = 9", "$a\n\nb$"],
)
def test_a_stray_dollar_is_an_error(source):
    with pytest.raises(TextError, match="never ends"):
        parse_blocks(source)


def paragraphs(*texts):
    return tuple(Paragraph((text,)) for text in texts)


def test_lists_nest_and_continue():
    assert parse_blocks("Steps:\n1. one\n   more\n   - inner\n\n2. two\nlazy\n\nAfter") == (
        Paragraph(("Steps:",)),
        ItemList(
            (
                (Paragraph(("one more",)), ItemList((paragraphs("inner"),), None)),
                paragraphs("two lazy"),
            ),
            1,
        ),
        Paragraph(("After",)),
    )


def test_list_numbers_are_kept():
    assert [block.start for block in parse_blocks("3. a\n4. b\n7. c")] == [3, 7]
    assert parse_blocks("It was in\n1999. Then") == paragraphs("It was in 1999. Then")


def test_code_keeps_its_spaces_inside_lists_and_quotes():
    [items] = parse_blocks("- run\n  ```py\n  if x:\n\n      y($)\n  ```\n- stop")
    assert items.items[0][1] == CodeBlock(("if x:\n\n    y($)",), "py")
    assert parse_blocks("> ```\n> > a\n> ```") == (Quote((CodeBlock(("> a",), ""),)),)


def test_table_cells_hold_bars_in_math_and_code():
    [table] = parse_blocks("| a | b |\n|:-:|--:|\n| $P(A|B)$ | `x|y` \\| z |")
    assert table.alignments == ("center", "right")
    assert table.rows == (((inline("P(A|B)"),), (Code(("x|y",)), " | z")),)


@pytest.mark.parametrize(
    ("source", "rule", "at"),
    [
        ("$x+y$\n\n| a | b |\n|---|---|\n| 1 |", "table", "| 1 |"),
        ("| a | b |\n| 1 | 2 |", "table", "| a | b |"),
        ("x\n```\ncode", "code-unclosed", "```"),
        ("a \\[ x", "math-unclosed", "\\["),
        ("a\n\n- - - - - - x", "limit", "- x"),
    ],
)
def test_faults_point_at_their_place(source, rule, at):
    with pytest.raises(TextError) as raised:
        parse_blocks(source)
    error = raised.value
    assert (error.rule, source[error.offset : error.offset + error.length]) == (rule, at)


PIECES = [
    *"$*`|[]()<>-+!#_\\ \n",
    *["\n\n", "  ", "**", "$$", "```\n", "1. ", "- ", "> ", "|-|-|", "\\(", "\\)", "[[", "]]"],
    *["](https://e.org)", "q", "w", "z"],
]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_no_letter_vanishes_and_nothing_crashes(source):
    try:
        blocks = parse_blocks(source)
    except TextError:
        return
    kept = ""
    for node in tree.walk(blocks):
        kept += node if isinstance(node, str) else getattr(node, "tex", "")
        kept += getattr(node, "language", "")
    assert re.findall("[qwz]", kept) == re.findall("[qwz]", source)
