"""Every foreign text becomes `Html` first, so that one converter serves all formats."""

import re
from html import escape, unescape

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


def raw(markdown: str) -> str:
    """A blank or an expression, which reaches the bank as it stands."""
    return f"{RAW_START}{escape(markdown, quote=False)}{RAW_END}"


def from_plain(text: str) -> Html:
    return Html(escape(text.strip(), quote=False).replace("\n", "<br>"))


def from_typed(text: str) -> Html:
    """Plain text in which `$…$` is math too."""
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
            return Html(re.sub(r"(?<!>)\n(?!<)", "<br>", _WRAPPED.sub(r"\1 ", lines)))
        case "markdown":
            return _from_markdown(text)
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


def _from_markdown(text: str) -> Html:
    from markdown_it import MarkdownIt

    formulas: list[str] = []

    def lift(math: re.Match[str]) -> str:
        formulas.append(math[0])
        return f"\ufdd3{len(formulas) - 1}\ufdd3"

    # Moodle's Markdown takes one backslash off, so careful authors double it.
    text = re.sub(r"\\(\\[()\[\]])", r"\1", text) if re.search(r"\\\\[(\[]\D", text) else text
    lifted = MATH.sub(lift, text)
    html = _escape_strays(MarkdownIt().enable("table").render(lifted), _MAY_STAY_OPEN)
    return Html(re.sub("\ufdd3([0-9]+)\ufdd3", lambda m: escape(formulas[int(m[1])]), html))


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
