"""The text tree as the XHTML that QTI allows, which has classes but no styles."""

import re
from html import escape
from urllib.parse import quote

from lxml import etree

from qbank.formula.vocabulary import COLORS
from qbank.model import text as tree
from qbank.write.ims.markup import QuizMarkup
from qbank.write.ims.package import Element, element
from qbank.write.qti.mathml import mathml

STYLE_SHEET = "qbank.css"
CSS = """\
.qbank-underline { text-decoration: underline; }
.qbank-strike { text-decoration: line-through; }
.qbank-rtl { direction: rtl; unicode-bidi: isolate; text-align: start; }
.qbank-rtl code, .qbank-rtl math { direction: ltr; unicode-bidi: isolate; }
.qbank-row { margin: 0.4em 0; }
.qbank-figure { max-width: 100%; background: #fff; }
.qbank-table { border-collapse: collapse; width: auto; }
.qbank-table th, .qbank-table td { border: 1px solid #999; padding: 0.2em 0.6em; }
""" + "".join(f".qbank-{name} {{ color: {tree.Color(name).hex}; }}\n" for name in COLORS)

_LIKE_ENTITY = re.compile(r"&amp;(?=#?\w+;)")
_ALIGNED = re.compile('(<t[hd]) style="text-align:')
_FIGURE = re.compile('<img src="([^"]*)')
_BROKEN_ESCAPE = re.compile("%(?![0-9A-Fa-f]{2})")


class QtiMarkup(QuizMarkup):
    # The first class is OpenOlat's.
    table_class = "b_gray qbank-table"
    keeps_totals = True

    def protect(self, html: str) -> str:
        # OpenOlat writes an ampersand to its page as it is.
        return _LIKE_ENTITY.sub("<span>&amp;</span>", html) if "&" in html else html

    def attribute(self, value: str) -> str:
        return escape(value)

    def math(self, math: tree.Math) -> str:
        return mathml(math.tex, math.display)

    def figure(self, figure: tree.Figure) -> str:
        width = f' width="{figure.width}%"' if figure.width else ""
        source, alt = self.image_source(figure), self.attribute(figure.alt)
        return f'<img src="{source}" alt="{alt}" class="qbank-figure"{width}/>'

    def styled(self, style: tree.Style, html: str) -> str:
        if isinstance(style, tree.Color):
            return f'<span class="qbank-{style.name}">{html}</span>'
        if style in ("underline", "strike"):
            return f'<span class="qbank-{style}">{html}</span>'
        return super().styled(style, html)

    def right_to_left(self, tag: str, html: str) -> str:
        return f'<{tag} class="qbank-rtl">{html}</{tag}>'


def files_of(html: str) -> list[str]:
    """What the package must list for it."""
    return [STYLE_SHEET, *dict.fromkeys(_FIGURE.findall(html))]


def style_sheet() -> Element:
    return element("stylesheet", href=STYLE_SHEET, type="text/css")


def parsed(html: str) -> Element:
    """In a `div`, and without what the schema refuses."""
    html = _ALIGNED.sub(r'\1 align="', html.replace("<br>", "<br/>"))
    root = etree.fromstring(f"<div>{html}</div>")
    for node in list(root.iter("a", "ol", "tbody")):
        if node.tag == "a":
            node.set("href", _address(node.get("href", "")))
        elif node.tag == "tbody" and not len(node):
            node.append(element("tr", element("td")))
        elif (start := int(node.attrib.pop("start", "1"))) != 1:
            node.tag = "div"
            for number, row in enumerate(node, start):
                row.tag, row.text = "div", f"{number}. {row.text or ''}"
    return root


def _address(url: str) -> str:
    halves = _BROKEN_ESCAPE.sub("%25", url).split("#", 1)
    return "#".join(quote(half, safe="%/:?@!$&'()*+,;=") for half in halves)
