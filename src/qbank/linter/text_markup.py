"""Markup of LaTeX, HTML or another Markdown, which qbank prints as typed."""

import re
from collections.abc import Iterator

from qbank.linter.rule import Hit, Node, rule
from qbank.linter.text import place_of, text_doubts, texts_of
from qbank.model import text as tree
from qbank.model.bank import Bank

# A piece of prose begins or ends where a formula does, hence the ^ and $ beside a tilde.
_PASTED = {
    r"``(?=\w)|(?<!\S)`\w[^`']{0,80}'(?!\w)": 'write "quotation" with plain quotation marks',
    r"(?<=[^\W\d_]{2})--(?=[^\W\d_]{2})|(?<=\d)--(?=\d)": "write the dash itself: –",
    r"(?<=\w)---(?=\w)|(?<=\w )---(?= \w)": "write the dash itself: —",
    r"(?<=\d)~(?=[^\W\d]|[°%])": r"write a space for the ~, or a quantity such as \qty{20}{N}",
    r"(?<=[a-z]\.)~(?=[\w(])|\b[A-Z][a-z]+~(?=[\d(])|(?<=[a-z]{2})~$": "write a space for the ~",
    r"(?<=\S)<su[pb]>(?=[^<]{1,40}</su[pb]>)": "write m², H₂O, [th]{.sup} or [2]{.sub}",
    r"(?<!\S)~~(?=\w[^~]{0,80}\w~~)": "write [words]{.strike}",
    r"(?<=[\w.,:?!])<br ?/?>": "end the line with a backslash",
    r"(?<=[\w.,?!])\[\^\d+\](?![*+?])|^\[\^\w+\]:": "put the note in brackets, in the text",
    r"^#{2,6}(?= \w)|^#(?= [A-Z][a-z])": "write the heading as **bold** text, or as the title",
}
_POSSIBLE = {
    r"(?<=\w )(?<!the )--(?= \w)": "for a dash write –",
    r"(?<![\w\\])_[^\W_]{2}[^_]{0,80}(?<! )_(?!\w)": "for emphasis write *stars*",
    r"(?<!\w)<(b|i|em|strong)>(?=[^<]{1,80}</\1>)": "write **bold** or *emphasis*",
    r"(?<!\w)<u>(?=[^<]{1,80}</u>)": "write [words]{.underline}",
    r"(?<!\w)<code>(?=[^<]{1,80}</code>)": "remove the tags",
    r"^<p>(?=.*</p>$)": "leave an empty line between paragraphs",
    r"(?<=\w)&nbsp;": "write a space",
}
# What every match of each table holds. Most texts have none, which is quick to see.
_PASTED_SIGNS = re.compile(r"`|--|~|<[sb]|\[\^|#")
_POSSIBLE_SIGNS = re.compile(r"--|<[bciepsu]|&n|_(?<![\w}]_)")


def _raw_markup(
    nodes: list[Node], bank: Bank, helps: dict[str, str], signs: re.Pattern[str]
) -> Iterator[Hit]:
    for text, owner in texts_of(nodes, bank):
        # A TikZ picture is reported as a whole.
        if not signs.search(text.source) or "tikz" in text.source:
            continue
        pieces = [prose for prose in tree.prose(text.blocks) if signs.search(prose)]
        for pattern, help in helps.items() if pieces else ():
            if found := next(filter(None, map(re.compile(pattern).search, pieces)), None):
                message = f"{found[0]} prints as typed"
                yield Hit(
                    place_of(found, text), message, f"{help}; code goes in `backticks`", owner
                )


@rule(
    "pasted-markup",
    example="""
    - {id: area, type: numeric, text: 'How many m<sup>2</sup> has the plot?', answer: 40}
    """,
    fixed="""
    - {id: area, type: numeric, text: 'How many m² has the plot?', answer: 40}
    """,
    stops=True,
)
def pasted_markup(nodes: list[Node], bank: Bank) -> Iterator[Hit]:
    """The text holds markup from elsewhere: LaTeX's quotation marks, `--` and `~`, HTML's `<sup>`
    and `<br>`, a footnote, a heading, or a style that qbank lacks. Or lines that begin with (a)
    and (b) would be joined. Code, and the likes of `--force`, `i--`, `~5` and `y~x`, are left
    alone.
    """
    yield from text_doubts(nodes, bank, "pasted-markup")
    yield from _raw_markup(nodes, bank, _PASTED, _PASTED_SIGNS)


@rule(
    "possible-markup",
    example="""
    - {id: odd, type: short, text: Name a prime that is _not_ odd., answer: two}
    """,
    fixed="""
    - {id: odd, type: short, text: Name a prime that is *not* odd., answer: two}
    """,
)
def possible_markup(nodes: list[Node], bank: Bank) -> Iterator[Hit]:
    """Underscores or HTML tags around a word, or two hyphens between spaces, print as typed. They
    stay legible, so this is only a warning.
    """
    return _raw_markup(nodes, bank, _POSSIBLE, _POSSIBLE_SIGNS)
