"""LaTeX's text, as HTML."""

import re
from collections.abc import Callable
from html import escape
from urllib.parse import quote

from qbank.importers.entry import Entry
from qbank.importers.latex import blocks, references, symbols
from qbank.importers.latex.document import Document, Label
from qbank.importers.latex.pictures import fault_of
from qbank.importers.latex.tokens import (
    Code,
    Formula,
    Picture,
    Stream,
    is_text,
    key_values,
    source_of,
)
from qbank.importers.markup.tex import in_text_mode
from qbank.importers.markup.texts import Html, has_content

MAX_DEPTH = 40
PARAGRAPH = "<div></div>"
NEW_PAGE = "<div class=page></div>"
UNKNOWN = "<code class=unknown>"


def _table(value: str, names: str) -> dict[str, str]:
    return dict.fromkeys((f"\\{name}" for name in names.split()), value)


_TAGS = _table("b", "textbf") | _table("i", "emph textit textsl") | _table("code", "texttt")
_TAGS |= _table("u", "underline underbar") | _table("s", "sout cancel") | _table("mark", "hl")
_TAGS |= _table("sup", "textsuperscript up") | _table("sub", "textsubscript")
_SWITCHES = _table("b", "bfseries bf") | _table("i", "itshape it em slshape sl")
_SWITCHES |= _table("code", "ttfamily tt")
_ROOM = " \xa0\xa0 "
"""Prints as a space, or as a line to write on where it is underlined."""
_BREAKS = _table(PARAGRAPH, "par") | _table("<br>", "newline") | _table(NEW_PAGE, "newpage")
_BREAKS |= _table(_ROOM, "quad qquad") | _table("", "hline")
_QUANTITIES = {"\\SI": 2, "\\qty": 2, "\\SIrange": 3, "\\qtyrange": 3, "\\numrange": 2}
_QUANTITIES |= dict.fromkeys(("\\si", "\\unit", "\\num", "\\ang", "\\ce"), 1)
"""With the number of their arguments."""
_OFTEN_REDEFINED = re.compile(r"\\(?:unit|ang|qty)(?![A-Za-z])")
_HEADINGS = _table("", "section subsection subsubsection paragraph subparagraph")
_FLAWS = {
    "\\qb@unclosed": "a $ has no partner; check the text around it",
    "}": "a } has no partner; check the text around it",
    "\\qb@undecided": "it has a condition that only TeX can decide; keep one branch",
}

Hook = Callable[[str, Stream], str | None]
"""Handles the commands of a paper's class: their HTML, or None for any other."""


class Renderer:
    def __init__(self, document: Document, entry: Entry, hook: Hook, depth: int = 0) -> None:
        self.document = document
        self.entry = entry
        self.hook = hook
        self.depth = depth
        self.in_code = False
        self.float_kind = ""
        self.list_depth = 0
        self.place = Label(entry=entry, kind="question", shown="")
        """What a `\\label` here would stand on."""

    def html(self, tokens: list[str]) -> Html:
        if self.depth >= MAX_DEPTH:
            self.entry.flaw(f"it nests more than {MAX_DEPTH} deep; simplify it")
            return Html(escape(source_of(tokens)))
        self.depth += 1
        stream, pieces = Stream(tokens), []
        while token := stream.next():
            pieces.append(self._token(token, stream))
        self.depth -= 1
        return Html("".join(pieces))

    def _token(self, token: str, stream: Stream) -> str:
        if isinstance(token, Code):
            return self._code(token, stream)
        if isinstance(token, Formula):
            return self._formula(token)
        if isinstance(token, Picture):
            return self._picture(token)
        if token == "{":
            return self.html(stream.until("}"))
        if token in _FLAWS:
            self.entry.flaw(_FLAWS[token])
            return UNKNOWN + token.replace("\\qb@unclosed", "$") + "</code>"
        if token[0] == "\\":
            hooked = self.hook(token, stream)
            return self._command(token, stream) if hooked is None else hooked
        if token.count("\n") > 1:
            return PARAGRAPH
        if self.in_code:
            return self._printed(token.replace("~", " "))
        if "^" in token or "_" in token:
            self.entry.flaw("a ^ or _ stands outside a formula; check the text around it")
        text = symbols.with_ligatures(token, self.document.language)
        return self._printed(text.replace("~", "\xa0"))

    def _printed(self, text: str) -> str:
        if self.in_code:
            return f"<code>{escape(text)}</code>"
        # Neither may join its neighbour to open a formula.
        return f"<span>{text}</span>" if text in ("$", "\\") else escape(text, quote=False)

    def _formula(self, formula: str) -> str:
        document = self.document
        has_doubt = document.sources.missing and "siunitx" not in document.packages
        if has_doubt and (found := _OFTEN_REDEFINED.search(formula)):
            self.entry.flaw(f"a file that was not read may define {found[0]}; check its meaning")
        return escape(references.numbered(formula, document, self.entry), quote=False)

    def _picture(self, source: str) -> str:
        if fault := fault_of(source):
            self.entry.flaw(fault)
        name = f"picture-{len(self.document.pictures)}"
        self.document.pictures[name] = source
        return f'<img src="#{name}">'

    def _code(self, token: Code, stream: Stream) -> str:
        if token.is_block:
            return blocks.listing(token, self.entry)
        if not token.startswith(("\\url", "\\href")):
            return f"<code>{escape(token.text)}</code>"
        address = escape(re.sub(r"\\([#%&_])", r"\1", token.text))
        text = self.html(stream.argument()) if token.startswith("\\href") else address
        return f'<a href="{address}">{text}</a>'

    def tagged(self, tag: str, tokens: list[str]) -> str:
        outer, self.in_code = self.in_code, self.in_code or tag == "code"
        inside = self.html(tokens)
        self.in_code = outer
        return inside if tag == "code" else f"<{tag}>{inside}</{tag}>"

    def _command(self, token: str, stream: Stream) -> str:
        if token.startswith("\\begin{"):
            return blocks.environment(token[7:-1], stream, self)
        if token in _TAGS:
            return self.tagged(_TAGS[token], stream.argument())
        if token in _SWITCHES:
            return self.tagged(_SWITCHES[token], stream.rest())
        if token in _QUANTITIES:
            options = stream.option()
            arguments = "".join(f"{{{stream.word()}}}" for _ in range(_QUANTITIES[token]))
            arguments = re.sub(r"\\[()]", "", arguments)
            return self._formula(f"\\({token}{options and f'[{options}]'}{arguments}\\)")
        if token in _HEADINGS:
            stream.take("*"), stream.optional()
            return f"<div>{self.tagged('b', stream.argument())}</div>"
        if token in references.COMMANDS:
            stream.take("*")
            return references.mark(token, stream.word())
        return _BREAKS[token] if token in _BREAKS else self._other(token, stream)

    def _other(self, token: str, stream: Stream) -> str:
        match token:
            case "\\\\" | "\\linebreak":
                stream.take("*"), stream.optional()
                return "<br>"
            case "\\hspace" | "\\phantom" | "\\hphantom":
                stream.take("*"), stream.argument()
                return _ROOM
            case "\\qb@answerspace" | "\\setcounter" | "\\addtocounter":
                stream.argument(), stream.argument()
                return PARAGRAPH if token == "\\qb@answerspace" else ""
            case "\\title" | "\\date":
                stream.optional(), stream.argument()
                return ""
            case "\\color" | "\\textcolor" | "\\colorbox":
                return self._coloured(token, stream)
            case "\\rule":
                _, width, _ = stream.optional(), stream.word(), stream.argument()
                return "" if re.fullmatch(r"0\s*[a-z]*|1?\\(?:text|line)width", width) else "_____"
            case "\\footnote":
                stream.optional()
                return f" ({self.html(stream.argument())})"
            case "\\MakeUppercase" | "\\uppercase":
                return self.html([t.upper() if is_text(t) else t for t in stream.argument()])
            case "\\char" if stream.match(re.compile("`")):
                return self._printed(stream.word()[-1:])
            case "\\fbox" | "\\boxed":
                return _boxed(self.html(stream.argument()))
            case "\\enquote":
                return f"“{self.html(stream.argument())}”"
            case "\\caption" | "\\captionof":
                return blocks.caption(token, stream, self)
            case "\\label":
                self.document.labels[references.name_of(stream.word())] = self.place
                return ""
            case "\\qb@image":
                return self._image(stream.next().strip(), stream.next())
            case "\\qb@missinginput":
                self.entry.flaw(f"the file {stream.next()} was not read; add what it holds")
                return ""
        argument = f"{{{stream.word()}}}" if token in symbols.ACCENTS or token == "\\ding" else ""
        if printed := symbols.DINGBATS.get(argument[1:-1]) if token == "\\ding" else None:
            return printed
        if (printed := symbols.symbol(token + argument)) is not None:
            return self._printed(printed)
        self.entry.flaw(f"{token} has no counterpart; rewrite that piece of the text")
        while stream.peek() == "{":
            argument += f"{{{stream.word()}}}"
        return f"{UNKNOWN}{escape(token + argument)}</code>"

    def _coloured(self, command: str, stream: Stream) -> str:
        stream.optional()
        colour = stream.word()
        inside = self.html(stream.rest() if command == "\\color" else stream.argument())
        if command == "\\colorbox" or colour == "black":
            return inside
        if colour == "white":
            self.entry.flaw("white text now shows; remove it if it gives the answer away")
        return f'<span style="color:{escape(colour.lower())}">{inside}</span>'

    def _image(self, options: str, address: str) -> str:
        settings = key_values(options)
        if {"trim", "viewport", "angle", "page"} & settings.keys():
            self.entry.flaw("an image was cropped, turned or one page of several; save it that way")
        width = blocks.points_of(settings.get("width", ""))
        size = f' width="{width / blocks.LINE_POINTS:.0%}"' if width else ""
        return f'<img src="{escape(quote(address.strip()))}"{size}>'


def _boxed(html: str) -> str:
    """An empty box is for the answer. One around a word or a formula may be what is asked about."""
    if not has_content(html):
        return f"_____{html}"
    if formula := re.fullmatch(r"\\\(((?:[^\\]|\\[^()])*)\\\)", html):
        return f"\\(\\boxed{{{formula[1]}}}\\)"
    return (
        f"\\(\\boxed{{{in_text_mode(html)}}}\\)" if re.fullmatch(r"[\w .,-]{1,30}", html) else html
    )
