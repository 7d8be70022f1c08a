"""Text must not change on its way in."""

from html import escape
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from qbank.importers import yaml_writer
from qbank.importers.entry import Entry
from qbank.importers.figures import Figures
from qbank.importers.markup.html import convert
from qbank.importers.markup.texts import from_moodle
from qbank.model import text as tree
from qbank.read.text.blocks import parse_blocks


def markdown(html, text_format="html"):
    entry = Entry(path=Path("nowhere", "quiz.xml"), line=1)
    return convert(from_moodle(html, text_format), entry, Figures()).markdown, entry


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("x<sup>2</sup> and H<sub>2</sub>O", "x² and H₂O"),
        ("e<sup>kt</sup>", "e[kt]{.sup}"),
        ("<s>old</s> new", "[old]{.strike} new"),
        ("one<br>two<BR/><br>three<br>", "one \\\ntwo\n\nthree"),
        ("br<u>ea</u>d un<b>seen</b>", "br[ea]{.underline}d un[seen]{.bold}"),
        ("<u>a[0</u>", "[a]{.underline}[[0]{.underline}"),
        ('<font color="#c00000">a</font> <i style="color:#333">b</i>', "[a]{color=red} *b*"),
        ("Run:<br>if a:<br>&nbsp; &nbsp; b()<br>c()", "Run:\n\n```\nif a:\n    b()\nc()\n```"),
        ("Rain<br>&nbsp;&nbsp;falls", "Rain \\\n$\\quad$ falls"),
        ("5&#150;7, it&#146;s &leq; &amp;lt;", "5–7, it’s ≤ &lt;"),
        ("<math><msqrt><mi>x</mi><mo>−</mo><mn>1</mn></msqrt></math>", r"$\sqrt{x-1}$"),
        ("«math»«msup»«mi»x«/mi»«mn»2«/mn»«/msup»«mo»§#8804;«/mo»«/math»", "$x^{2}≤$"),
        ('<img src="/equation_images/x%255E2?scale=1">', "$x^2$"),
        ("<p>a <b>bold </b>and <i>slanted</i>.</p>", "a **bold** and *slanted*."),
        ("<h3>Part <em>one</em></h3>", "**Part** ***one***"),
        ('<span style="font-weight: bold">so</span>', "**so**"),
        ("costs $5 or $6, 2*3, *x*, `y`", r"costs \$5 or \$6, 2*3, \*x*, \`y\`"),
        (r"\(a &lt; b\) and $$c$$", "$a < b$ and $$c$$"),
        (r"\(a<b\) and \(c>d\)", "$a<b$ and $c>d$"),
        (r"\(a \lt b\)2", r"\(a < b\)2"),
        (r"\[a \\<br> b\]", r"$$\begin{gathered}a \\ b\end{gathered}$$"),
        (r"<code>\(x\) $y</code>", r"`\(x\) $y`"),
        ("<pre>if a:\n    b &lt; 2</pre>", "```\nif a:\n    b < 2\n```"),
        ("<ul><li>a<ol start=3><li>b</li></ol></li><li>c</li></ul>", "- a\n\n  3. b\n- c"),
        ('<ol type="a"><li>x</li><li>y</li></ol>', "a. x\n\nb. y"),
        ("- 5", "- 5"),
        ("- 5<br>1999. So", "-\xa05 \\\n1999.\xa0So"),
        ('<a href="https://example.org/a(b)">it</a>', "[it](https://example.org/a%28b%29)"),
        (
            "<table><tr><th>a|b</th><th>c</th></tr>"
            "<tr><td>1</td><td align=right>2</td></tr></table>",
            "| a\\|b | c |\n| --- | --: |\n| 1 | 2 |",
        ),
        (
            "<table><tr><td rowspan=2>a</td><td>b</td></tr><tr><td>c</td></tr></table>",
            "|  |  |\n| --- | --- |\n| a | b |\n|  | c |",
        ),
        ('10<span style="vertical-align: super">2</span>', "10²"),
        ('a<span style="visibility:hidden">b</span><span class="sr-only">c</span>', "a"),
        ("<q>so</q>", "“so”"),
        ("It is <u>&nbsp;&nbsp;&nbsp;</u> m", "It is _____ m"),
        ("List<String> and <head>", "List<String> and <head>"),
    ],
)
def test_html(html, expected):
    text, entry = markdown(html)
    assert text == expected
    assert not entry.flaws
    parse_blocks(text)


@pytest.mark.parametrize(
    ("text_format", "source", "expected"),
    [
        ("plain_text", "<b>a</b>\nb", "<b>a</b> \\\nb"),
        ("moodle_auto_format", "x = 1\ny = <b>2</b>", "x = 1 \\\ny = **2**"),
        ("moodle_auto_format", "Which tag, <p> or <b>?", "Which tag, <p> or <b>?"),
        (
            "moodle_auto_format",
            "Which of these rivers flows through more capitals than\nany other?",
            "Which of these rivers flows through more capitals than any other?",
        ),
        ("markdown", "# T\n\n_a_ \\(x_1 * y_2 * z\\)", "**T**\n\n*a* $x_1 * y_2 * z$"),
    ],
)
def test_moodles_other_formats(text_format, source, expected):
    assert markdown(source, text_format)[0] == expected


@pytest.mark.parametrize(
    "html",
    [
        "<video src=a.mp4></video>",
        "<math><mlongdiv><mi>x</mi></mlongdiv></math>",
        "2<sup>x<sup>2</sup></sup>",
        '<font face="Symbol">a</font>',
        '<span style="text-decoration: overline">A</span>',
        '<span style="color:#fff">Ice</span>',
        '<ol><li>a</li><li value="5">b</li></ol>',
        f"<table><tr>{'<td>a</td>' * 41}</tr></table>",
    ],
)
def test_what_cannot_be_carried_is_a_flaw(html):
    assert markdown(html)[1].flaws


@pytest.mark.parametrize(
    ("html", "note"),
    [
        ("<mark>a</mark>", "highlighted"),
        ('a<span style="display: none">b</span>', "hidden"),
    ],
)
def test_lesser_losses_are_named(html, note):
    assert note in markdown(html)[1].notes[0]


SIGNS = [
    *"$*`|\\[]()<>!#-+_~&:1a ",
    "[[a]]",
    "[[@a]]",
    "](http://a)",
    "1. ",
    "~~~",
    "\\begin{align}",
]
SIGNS += ["long " * 12]
prose = st.lists(st.sampled_from(SIGNS), max_size=7).map("".join)
FRAMES = ["{}", "{}", "<b>{}</b>", "<i>{}</i>", "<p>{}</p>", "{}<br>", "<code>{}</code>"]
FRAMES += ["<pre>{}</pre>", "<ul><li>{}</li></ul>", "<blockquote>{}</blockquote>", "{}\\(x\\)"]
FRAMES += ["<u>{}</u>", "<sup>x{}</sup>", "<table><tr><td>{}</td><td></td></tr></table>"]


@settings(max_examples=1500)
@given(st.lists(st.tuples(st.sampled_from(FRAMES), prose), max_size=4))
def test_any_prose_reads_back_as_it_was(pieces):
    # In spans of their own, no two signs make a MathJax delimiter.
    html = "".join(
        frame.format("".join(f"<span>{escape(sign)}</span>" for sign in words))
        for frame, words in pieces
    )
    nodes = list(tree.walk(parse_blocks(markdown(html)[0])))
    read = "".join(node for node in nodes if isinstance(node, str)).replace("x", "")
    assert "".join(read.split()) == "".join("".join(words for _, words in pieces).split())
    assert sum(isinstance(node, tree.Math) for node in nodes) == html.count("\\(x\\)")


@given(st.lists(st.sampled_from([*"'\"#:-?[]{},&*!|>%@`\\ \ta1", "null", "\nb"])).map("".join))
def test_yaml_gives_back_the_same_text(text):
    text = text.strip()
    read = yaml.load(yaml_writer.document({"a": text, "b": [text, "c"]}), yaml.BaseLoader)
    assert read["a"].strip() == read["b"][0].strip() == text
