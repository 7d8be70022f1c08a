"""qbank.yaml."""

import re
from pathlib import Path

from qbank.formula.check import prepare
from qbank.formula.errors import FormulaError
from qbank.formula.macros import Macros, check_macro
from qbank.formula.units import Notation
from qbank.model import languages
from qbank.model.bank import Settings
from qbank.model.figures import Figure
from qbank.model.findings import Finding, QbankError, suggest
from qbank.model.source import Source, Span
from qbank.model.words import Words
from qbank.read import keys
from qbank.read.figures import find_figure
from qbank.read.ids import read_id
from qbank.read.layout import SETTINGS_FILE
from qbank.read.nodes.load import load_file
from qbank.read.nodes.tree import Node, Scalar, peek
from qbank.read.text.context import TextError
from qbank.read.values import Values

_PLACEHOLDER = re.compile(r"\{\w+\}")
_RETIRED_LABELS = ("set_mark",)
"""Nothing prints these now, but a bank that names them must still open."""
_LINK = re.compile(r"(?:https?://|mailto:)\S*\{\}\S*", re.I)


def load_settings(root: Path) -> tuple[Settings, Macros]:
    """Without reading the questions. Raises QbankError if the file has a fault."""
    values, path = Values(Macros({})), root / SETTINGS_FILE
    settings = read_settings(values, load_file(path, root, values.findings), Span(Source(path)))
    if values.findings:
        raise QbankError(f"fix {SETTINGS_FILE} first; nothing was written", values.findings)
    return settings, values.macros


def read_settings(reader: Values, document: Node | None, file: Span) -> Settings:
    """Leaves the bank's macros and units in `reader`. Raises QbankError for too new a format."""
    version = peek(document, "format")
    if version and (reader.whole(version, "format", 1, 10**6) or 1) > keys.FORMAT:
        message = f"this bank is in a format newer than {keys.FORMAT}"
        raise QbankError(findings=[Finding("format-newer", message, version, "upgrade qbank")])
    if document is None:
        reader.error("missing-key", "qbank.yaml has no id", file, "add a line such as id: stat301")
    get = (reader.keyed(document, keys.SETTINGS, "qbank.yaml") or {}).get
    id = read_id(reader, get("id")) or "bank"
    words = Words(_language(reader, get("language")), _labels(reader, get("labels")))
    notation = Notation(
        units=_units(reader, get("units")), decimal_mark=words.language.decimal_mark, to=words["to"]
    )
    reader.macros = _macros(reader, get("macros"), notation)
    lint = reader.keyed(get("lint"), keys.LINT, "lint") or {}
    return Settings(
        id=id,
        course=reader.text(get("course"), "course") or id,
        institution=reader.text(get("institution"), "institution") or "",
        words=words,
        paper=reader.word(get("paper"), "paper", keys.SETTINGS["paper"].words) or "a4",
        concepts=tuple(reader.names(get("concepts"), "concepts")),
        links=_links(reader, get("links")),
        ignore=frozenset(map(str.lower, reader.names(lint.get("ignore"), "ignore"))),
        span=document or file,
        tikz_preamble=reader.verbatim(get("tikz_preamble"), "tikz_preamble") or "",
        logo=_logo(reader, get("logo")),
    )


def _language(reader: Values, node: Node | None) -> str:
    typed = reader.scalar(node, "language", is_text=False)
    code = languages.language_code(typed.value) if typed else None
    if typed and not code:
        message = f"language cannot be {typed.value.strip()}"
        reader.error("unknown-value", message, typed, languages.CODE_HELP)
    return code or "en"


def _logo(reader: Values, node: Node | None) -> Figure | None:
    if node and (name := reader.text(node, "logo")):
        try:
            return find_figure(name, "", None, node, root=node.path.parent)
        except TextError as error:
            reader.error(error.rule, error.message, node, error.help)
    return None


def _units(reader: Values, node: Node | None) -> dict[str, str]:
    symbols: dict[str, Scalar] = {}
    for key, value in reader.entries(node, "units") or ():
        name = key.value.removeprefix("\\")
        if not (name.isascii() and name.isalpha()):
            help = "use only the letters a to z and A to Z, as in mile: mi"
            reader.error("math-macro", f"'{name}' can't be the name of a unit", key, help)
        elif symbol := reader.scalar(value, f"the unit {name}"):
            symbols["\\" + name] = symbol
    units = {command: symbol.value for command, symbol in symbols.items()}
    for command, symbol in symbols.items():
        try:
            prepare(rf"\unit{{{command}}}", False, Macros({}, Notation(units=units)))
        except FormulaError as error:
            reader.error(error.rule, error.message, symbol, error.help)
    return units


def _macros(reader: Values, node: Node | None, notation: Notation) -> Macros:
    bodies: dict[str, Scalar] = {}
    for key, value in reader.entries(node, "macros") or ():
        if body := reader.scalar(value, f"the macro {key.value}"):
            bodies[key.value.removeprefix("\\")] = body
    macros = Macros({name: body.value for name, body in bodies.items()}, notation)
    for name, body in bodies.items():
        try:
            check_macro(name, macros)
        except FormulaError as error:
            span = body.within(error.offset, error.length)
            reader.error(error.rule, error.message, span, error.help)
    return macros


def _labels(reader: Values, node: Node | None) -> dict[str, str]:
    labels = {}
    english = languages.language("en").words
    for key, value in reader.entries(node, "labels") or ():
        name, label = key.value.lower(), reader.verbatim(value, key.value)
        if name in _RETIRED_LABELS:
            continue
        if name not in english:
            help = suggest(name, english, is_keyword=True)
            reader.error("unknown-key", f"qbank prints no word called {key.value}", key, help)
        elif label:
            labels[name] = re.sub(r"[^\S\xa0\u202f]+", " ", label)  # No-break spaces stay.
            for placeholder in _PLACEHOLDER.findall(english[name]):
                if placeholder not in label:
                    message = f"this label has no {placeholder}"
                    help = f"the English one is: {english[name]}"
                    reader.error("unknown-value", message, value, help)
    return labels


def _links(reader: Values, node: Node | None) -> dict[str, str]:
    links = {}
    for name, value in (reader.keyed(node, keys.LINKS, "links") or {}).items():
        link = reader.text(value, name)
        if link and _LINK.fullmatch(link):
            links[name] = link
        elif link:
            message = "a link must be a web address with {} where the name goes"
            reader.error("unknown-value", message, value, "write it like https://example.org/{}")
    return links
