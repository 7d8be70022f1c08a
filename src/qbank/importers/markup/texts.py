"""Every foreign text becomes `Html` first, so that one converter serves all formats."""

import re
from functools import cache
from html import escape, unescape
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

BREAK, RAW_START, RAW_END = "\ufdd0", "\ufdd1", "\ufdd2"
MATH = re.compile(
    r"\\\((?P<inline>(?:[^\\]++|\\[^()])*+)\\\)"
    r"|\\\[(?P<display>(?:[^\\]++|\\[^\[\]])*+)\\\]"
    r"|\$\$(?P<dollars>(?:[^\\$]++|\\.|\$(?!\$))++)\$\$"
    r"|(?P<bare>\\begin\{(?P<name>(?:align|equation|gather|eqnarray|multline)\*?)\}"
    r"(?:[^\\]++|\\(?!(?:begin|end)\{(?P=name)\}).)*+\\end\{(?P=name)\})",
    re.DOTALL,
)
"""What MathJax typesets in Moodle."""
DOLLAR_MATH = re.compile(r"(?<![\\$])\$(?![\s$])((?:[^$\\]++|\\.)++)(?<!\s)\$(?![\d$])")

_NOT_MARKDOWN = re.compile(
    rf"```.*?```|`[^`\n]*`|\]\([^()\s]*\)|{MATH.pattern}|{DOLLAR_MATH.pattern}|(?<=[^\W_])\*+(?=[^\W_])|\b__[a-z]+__\b"
    r"|_{3,}|\\(?:num|si|SI)(?:\{[^{}]*\}){1,2}|^#(?=\s)",
    re.DOTALL,
)
_IMAGE_SIZE = re.compile(r"(!\[[^\[\]]*\]\([^()]*\))\{[^{}]*\}")

_ATTRIBUTE = r"""\s++[\w:-]++(?:\s*+=\s*+(?:"[^"]*+"|'[^']*+'|[^\s"'<>]++))?+"""
_TAG = re.compile(
    rf"<(?:(/?)([A-Za-z][\w:-]*+)(?:{_ATTRIBUTE})*+\s*+(/?)>|!--(?:(?!<!--).)*?-->)?", re.DOTALL
)
_CLOSING = re.compile(r"</([A-Za-z][\w:-]*)")
_VOID = frozenset({"br", "hr", "img"})
_MAY_STAY_OPEN = _VOID | frozenset(
    re.findall(
        r"\w+",
        "a b i u p em strong span div font center sub sup ul ol li dl dt dd table tbody thead tr "
        "td th col pre code tt wbr source track embed param input meta link",
    )
)
_SHOWS_SOMETHING = re.compile(r"<(?:img|svg|audio|video|iframe|object|embed)\b", re.IGNORECASE)
_WRAPPED = re.compile(r"^([^\n=;{}\\$]{45,}[^\W\d_],?)\n(?=[a-zß-ÿ]+[ .,?])", re.MULTILINE)
"""A long line of words that an editor broke in the middle of a sentence."""
_ANY_TAG = re.compile(r"<!--.*?-->|<[^<>]*>", re.DOTALL)


class Html(str):
    """A text in which every `<` starts a tag."""

    __slots__ = ()


EMPTY = Html()


class Formatted(str):
    """A typed text, parts of which have styles."""

    html: Html


def unwrapped(text: str) -> str:
    return _WRAPPED.sub(r"\1 ", text)


def raw(markdown: str) -> str:
    """A blank or an expression, which reaches the bank as it stands."""
    return f"{RAW_START}{escape(markdown, quote=False)}{RAW_END}"


def from_plain(text: str) -> Html:
    return Html(escape(text.strip(), quote=False).replace("\n", "<br>"))


def from_typed(text: str) -> Html:
    """Plain text in which `$…$` is math too."""
    if isinstance(text, Formatted):
        return text.html
    if re.search(r"\n(?: {2,}|\t)\S", text) and not re.search(r"\$|\\[(\[]", text):
        # Indented lines are code, whose meaning may hang on them.
        return Html(f"<pre>{escape(text, quote=False)}</pre>")
    return from_plain(DOLLAR_MATH.sub(r"\\(\1\\)", text).replace("\\$", "$"))


def from_moodle(text: str, text_format: str) -> Html:
    """`text_format` is a name from Moodle XML or GIFT."""
    match text_format:
        case "plain" | "plain_text":
            return from_plain(text)
        case "moodle" | "moodle_auto_format":
            # As in Moodle, a line end is a break unless it stands next to a tag.
            lines = _escape_strays(text.strip(), _VOID)
            if "<pre" in lines.lower():
                return Html(lines.replace("\n", "<br>"))
            return Html(re.sub(r"(?<!>)\n(?!<)", "<br>", unwrapped(lines)))
        case "markdown":
            # Moodle's Markdown takes one backslash off, so careful authors double it.
            is_doubled = re.search(r"\\\\[(\[]\D", text)
            return from_markdown(re.sub(r"\\(\\[()\[\]])", r"\1", text) if is_doubled else text)
        case _:
            return Html(_escape_strays(text.strip(), _MAY_STAY_OPEN))


def _escape_strays(text: str, may_stay_open: frozenset[str]) -> str:
    """A browser would swallow `a<b` or a lone `<head>`, which the author meant to be read."""
    if "<" not in text:
        return text
    closed = {name.lower() for name in _CLOSING.findall(text)}

    def kept(tag: re.Match[str]) -> str:
        if not tag[2]:
            return "&lt;" if tag[0] == "<" else tag[0]
        name = tag[2].lower()
        return tag[0] if name in closed or name in may_stay_open or tag[3] else escape(tag[0])

    return _TAG.sub(kept, text)


@cache
def _markdown_parser(typed: bool) -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt(options_update={"breaks": typed}).enable(["table", "strikethrough"])
    return parser.disable("reference") if typed else parser


def from_markdown(text: str, typed: bool = False, inline: bool = False) -> Html:
    """If `typed`, `$…$` is math, a line end is a break, and `2*3*4` keeps its stars."""
    kept: list[str] = []

    def lift(found: re.Match[str]) -> str:
        if found[0][0] in "`]":
            return found[0]
        dollars = DOLLAR_MATH.fullmatch(found[0])
        is_quantity = found[0].startswith(("\\num", "\\si", "\\SI"))
        tex = dollars[1] if dollars else found[0]
        kept.append(f"\\({tex}\\)" if dollars or is_quantity else tex)
        return f"\ufdd3{len(kept) - 1}\ufdd3"

    if typed:
        text = _IMAGE_SIZE.sub(r"\1", text if "```" in text else unwrapped(text))
    lifted = (_NOT_MARKDOWN if typed else MATH).sub(lift, text)
    parser = _markdown_parser(typed)
    html = parser.renderInline(lifted) if inline else parser.render(lifted)
    html = _escape_strays(html, _VOID if typed else _MAY_STAY_OPEN)
    return Html(re.sub("\ufdd3([0-9]+)\ufdd3", lambda m: escape(kept[int(m[1])]), html))


def words_of(html: str) -> str:
    """Without markup, on one line."""
    return " ".join(unescape(_ANY_TAG.sub(" ", html)).split())


def has_content(html: str) -> bool:
    return bool(html and (words_of(html) or _SHOWS_SOMETHING.search(html)))


def joined(*pieces: str) -> Html:
    """One below the other, each once."""
    return Html("".join(f"<div>{piece}</div>" for piece in dict.fromkeys(pieces) if piece))


def labelled(label: str, html: str) -> Html:
    return Html(f"<p><em>{escape(label)}</em></p>{html}") if has_content(html) else EMPTY
