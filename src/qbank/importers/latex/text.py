"""LaTeX's text, as HTML."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache
from html import escape

from qbank.importers.entry import Entry
from qbank.importers.latex.tokens import VERBATIM, Stream, source_of
from qbank.importers.markup.texts import Html, has_content

MAX_DEPTH = 40


def _table(value: str, names: str) -> dict[str, str]:
    return dict.fromkeys((f"\\{name}" for name in names.split()), value)


_TAGS = _table("b", "textbf") | _table("i", "emph textit textsl") | _table("code", "texttt")
_TAGS |= _table("u", "underline uline") | _table("s", "sout")
_TAGS |= _table("sup", "textsuperscript") | _table("sub", "textsubscript")
_SWITCHES = _table("b", "bfseries bf") | _table("i", "itshape it em slshape")
_SWITCHES |= _table("code", "ttfamily tt")
# Commands for layout only. Each letter is an argument: o optional, m dropped, k kept as text.
_LAYOUT = (
    _table(
        "",
        "noindent indent centering raggedright raggedleft vfill hfill hfil newpage clearpage "
        "smallskip medskip bigskip tiny scriptsize footnotesize small normalsize large Large LARGE "
        "huge Huge normalfont rmfamily sffamily scshape upshape rm sf sc relax protect hline "
        "toprule midrule bottomrule droppoints droptotalpoints nopagebreak xspace null strut - / @ "
        "addpoints noaddpoints printanswers noprintanswers displaystyle empty",
    )
    | _table("o", "pagebreak nolinebreak")
    | _table(
        "m",
        "vspace label fillwithlines fillwithdottedlines fillwithgrid makeemptybox vphantom "
        "cline thispagestyle pagestyle needspace qformat checkboxchar checkedchar",
    )
    | _table("mm", "setlength addtolength setcounter addtocounter")
    | _table("k", "mbox fbox text textrm textsf textsc textup textnormal textmd centerline hbox")
    | _table("ook", "makebox framebox")
    | _table("ooomk", "parbox")
    | _table("mok", "scalebox")
    | _table("mmk", "resizebox")
)
_WORDS = {"\\LaTeX": "LaTeX", "\\TeX": "TeX", "\\hrulefill": "_____", "\\dotfill": "….."}
_WORDS |= {"\\textbackslash": "\\<span></span>", "\\$": "<span>$</span>", "\\textless": "&lt;"}
_WORDS |= _table(" ", "quad qquad enspace ; : ! space") | {"\\ ": " ", "\\\n": " ", "\\,": "\xa0"}
_WORDS |= _table("<br>", "par newline linebreak") | {"\\textgreater": "&gt;", "\\textbar": "|"}
_WORDS |= {"\\textunderscore": "_", "\\textasciitilde": "~", "\\textasciicircum": "^"}
_WORDS |= {f"\\{sign}": escape(sign) for sign in "%&#_{}"}
_WORDS |= {"\\S": "§", "\\P": "¶", "\\pounds": "£", "\\euro": "€", "\\textquotedbl": '"'}
_ROOM = " \xa0\xa0 "
"""Prints as a space, or as a line to write on where it is underlined."""
_ACCENTS = {f"\\{accent}" for accent in "'`^\"~=.cvuHrkdb"}
_LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”", "`": "‘", "?`": "¿", "!`": "¡"}
_LIGATURE = re.compile("---?|``?|''|[?!]`")
_BOXES = {"center": "", "flushleft": "", "flushright": "", "figure": "o", "table": "o"}
_BOXES |= {"minipage": "ooom", "multicols": "m", "samepage": "", "small": "", "framed": ""}
_LISTS = {"itemize": "ul", "enumerate": "ol", "description": "ul"}
_ALIGNMENTS = {"l": "left", "c": "center", "r": "right", "p": "left", "X": "left"}

Hook = Callable[[str, Stream], str | None]
"""Handles the commands of the exam class: their HTML, or None for any other."""


def split(tokens: list[str], separators: set[str]) -> Iterator[tuple[str, list[str]]]:
    """Cut at the separators outside groups and environments. The first piece has none."""
    separator, piece, depth = "", list[str](), 0
    for token in tokens:
        if token in separators and depth <= 0:
            yield separator, piece
            separator, piece = token, []
            continue
        if token == "{" or (token.startswith("\\begin{") and token.count("\\") == 1):
            depth += 1
        elif token == "}" or token.startswith("\\end{"):
            depth -= 1
        piece.append(token)
    yield separator, piece


@cache
def _symbol(source: str) -> str:
    """What an accent or a symbol prints; nothing if it is neither."""
    from pylatexenc.latex2text import LatexNodes2Text, get_default_latex_context_db

    spec = get_default_latex_context_db().get_macro_spec(source[1:].partition("{")[0])
    replacement = getattr(spec, "simplify_repl", None)
    if "{" in source and replacement:
        return unicodedata.normalize("NFC", LatexNodes2Text().latex_to_text(source))
    return replacement if isinstance(replacement, str) and len(replacement) < 2 else ""


class Renderer:
    def __init__(self, entry: Entry, hook: Hook, depth: int = 0) -> None:
        self.entry = entry
        self.hook = hook
        self.depth = depth
        self.in_code = False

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
        if token == "{":
            return self.html(stream.until("}"))
        if token in ("}", "$"):
            self.entry.flaw(f"a {token} has no partner; check the text around it")
            return token
        if token[0] == "$":
            display = token.startswith("$$")
            return self._math(token[1 + display : -1 - display], display)
        if token[0] == "\\":
            hooked = self.hook(token, stream)
            return self._command(token, stream) if hooked is None else hooked
        if token.count("\n") > 1:
            return "<br><br>"
        text = token if self.in_code else _LIGATURE.sub(lambda m: _LIGATURES[m[0]], token)
        return escape(text.replace("~", "\xa0"), quote=False)

    def _math(self, tex: str, display: bool) -> str:
        tex = escape(tex, quote=False)
        return f"\\[{tex}\\]" if display else f"\\({tex}\\)"

    def _tagged(self, tag: str, tokens: list[str]) -> str:
        outer, self.in_code = self.in_code, self.in_code or tag == "code"
        inside = self.html(tokens)
        self.in_code = outer
        return f"<{tag}>{inside}</{tag}>"

    def _arguments(self, shape: str, stream: Stream) -> str:
        taken = [stream.optional() if kind == "o" else stream.argument() for kind in shape]
        return self.html(taken[-1] or []) if shape.endswith("k") else ""

    def _command(self, token: str, stream: Stream) -> str:
        if token.startswith(("\\(", "\\[")) and len(token) > 2:
            return self._math(token[2:-2], token[1] == "[")
        if verbatim := VERBATIM.fullmatch(token):
            return self._verbatim(verbatim, stream)
        if token.startswith("\\begin{"):
            if "\\end{" in token:
                return self._math(token, True)
            return self._environment(token[7:-1], stream)
        if token in _TAGS:
            return self._tagged(_TAGS[token], stream.argument())
        if token in _SWITCHES:
            return self._tagged(_SWITCHES[token], stream.until("}"))
        if token in _LAYOUT:
            if _LAYOUT[token]:
                stream.take("*")
            return self._arguments(_LAYOUT[token], stream)
        return _WORDS.get(token) or self._other(token, stream)

    def _other(self, token: str, stream: Stream) -> str:
        match token:
            case "\\\\" | "\\hspace":
                stream.take("*")
                self._arguments("o" if token == "\\\\" else "m", stream)
                return "<br>" if token == "\\\\" else _ROOM
            case "\\phantom" | "\\hphantom":
                return self._arguments("m", stream) + _ROOM
            case "\\color" | "\\textcolor" | "\\colorbox":
                self.entry.note("colours are left out")
                stream.optional()
                if source_of(stream.argument()) == "white" and token != "\\colorbox":
                    self.entry.flaw("white text now shows; remove it if it gives the answer away")
                return self._arguments("" if token == "\\color" else "k", stream)
            case "\\rule":
                return self._arguments("omm", stream) + "_____"
            case "\\ensuremath":
                return self._math(source_of(stream.argument()), False)
            case "\\ce":
                return self._math(f"\\ce{{{source_of(stream.argument())}}}", False)
            case "\\footnote":
                return f" ({self._arguments('ok', stream)})"
            case "\\enquote":
                return f"“{self._arguments('k', stream)}”"
            case "\\caption" | "\\paragraph":
                return f"<p>{self._arguments('ok', stream)}</p>"
            case "\\includegraphics":
                stream.take("*")
                return _image(source_of(stream.optional() or []), source_of(stream.argument()))
        accented = f"{{{source_of(stream.argument())}}}" if token in _ACCENTS else ""
        if accented == "{}" and token[1] in "~^":
            return token[1]
        if symbol := _symbol(token + accented):
            return escape(symbol)
        self.entry.flaw(f"{token} has no counterpart; rewrite that piece of the text")
        while stream.peek() == "{":
            accented += f"{{{source_of(stream.argument())}}}"
        return f"<code>{escape(token + accented)}</code>"

    def _verbatim(self, found: re.Match[str], stream: Stream) -> str:
        if found["link"]:
            address = escape(re.sub(r"\\([#%&_])", r"\1", found["address"]))
            text = self.html(stream.argument()) if found["link"] == "href" else address
            return f'<a href="{address}">{text}</a>'
        if found["listing"]:
            return f"<pre>{escape(found['lines'])}</pre>"
        return f"<code>{escape(found['code'])}</code>"

    def _environment(self, name: str, stream: Stream) -> str:
        body = Stream(stream.environment(name))
        if name in _BOXES:
            self._arguments(_BOXES[name], body)
            return f"<div>{self.html(body.rest())}</div>"
        if name in ("quote", "quotation"):
            return self._tagged("blockquote", body.rest())
        if name in ("math", "displaymath"):
            return self._math(source_of(body.rest()), name != "math")
        if name in _LISTS:
            return self._list(_LISTS[name], body)
        if name in ("tabular", "tabularx", "tabular*", "longtable"):
            self._arguments("mo" if name in ("tabularx", "tabular*") else "o", body)
            return self._tabular(source_of(body.argument()), body.rest())
        self.entry.flaw(
            f"the environment {name} has no counterpart; rewrite it, or make it a figure"
        )
        return f"<pre>{escape(source_of(body.rest()))}</pre>"

    def _list(self, tag: str, body: Stream) -> str:
        style = source_of(body.optional() or []).replace("\\alph*", "a").replace("\\Alph*", "A")
        style = style.replace("\\roman*", "i").replace("\\Roman*", "I")
        counter = re.search(r"\b[aAiI]\b", style)
        (_, before), *pieces = split(body.rest(), {"\\item"})
        if "resume" in style:
            self.entry.flaw("a list went on from an earlier one; check its numbers")
        given = re.search(r"start *= *([0-9]{1,5})", style)
        counted = re.search(r"\\setcounter\{enum\w+\}\{([0-9]{1,5})\}", source_of(before))
        start = given[1] if given else int(counted[1]) + 1 if counted else 1
        items: list[str] = [self.html(before)]
        for _, tokens in pieces:
            item = Stream(tokens)
            # An item with its own label takes no number.
            label, name = item.optional(), "li"
            if label is not None and tag == "ol":
                name = "p"
            items.append(
                f"<{name}>{self._tagged('b', label or [])} {self.html(item.rest())}</{name}>"
            )
        kind = counter[0] if counter else 1
        return f'<{tag} type="{kind}" start="{start}">{"".join(items)}</{tag}>'

    def _tabular(self, columns: str, tokens: list[str]) -> str:
        alignments = re.findall("[lcrpX]", re.sub(r"\{[^{}]*\}", "", columns))
        rows = []
        for row_end, row_tokens in split(tokens, {"\\\\", "\\tabularnewline"}):
            row = Stream(row_tokens)
            if row_end:
                row.optional()
            cells = [
                self._cell(cell, "".join(alignments[index : index + 1]))
                for index, (_, cell) in enumerate(split(row.rest(), {"&"}))
            ]
            if len(cells) > 1 or has_content(cells[0]):
                rows.append(f"<tr>{''.join(cells)}</tr>")
        ruled = len(rows) > 1 and re.search(r"\\\\\s*\\(?:hline|midrule)", source_of(tokens))
        head = rows.pop(0) if ruled else ""
        return f"<table><thead>{head}</thead>{''.join(rows)}</table>"

    def _cell(self, tokens: list[str], alignment: str) -> str:
        span = "1"
        if "\\multicolumn" in tokens:
            rest = Stream(tokens[tokens.index("\\multicolumn") + 1 :])
            span, _, tokens = source_of(rest.argument()), rest.argument(), rest.rest()
        align = _ALIGNMENTS.get(alignment, "left")
        return f'<td colspan="{escape(span)}" align="{align}">{self.html(tokens)}</td>'


def _image(options: str, name: str) -> str:
    share = re.search(r"width\s*=\s*([0-9]?\.?[0-9]*)\s*\\(?:text|line|column)width", options)
    width = f' width="{float("0" + share[1] if share[1] else 1):.0%}"' if share else ""
    return f'<img src="{escape(name.strip())}"{width}>'
