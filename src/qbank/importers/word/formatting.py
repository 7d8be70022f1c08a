"""Word's styles and automatic numbers."""

import re
from collections.abc import Iterator

from qbank.importers.markup.elements import Element, numeral, whole_number
from qbank.importers.markup.styles import colour_name
from qbank.importers.numbered.lines import BOLD, HIGHLIGHT

Settings = dict[str, Element]
"""The properties of a run or paragraph, by their tags."""
_SERIES = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
_TAGS = {"b": BOLD, "i": "i", "u": "u", "strike": "s", "dstrike": "s", "highlight": HIGHLIGHT}
_MONOSPACE = re.compile(r"courier|consolas|menlo|monaco|\bmono\b|lucida console", re.IGNORECASE)
_MOST_STYLES = 20


def value(element: Element | None, path: str = ".") -> str:
    found = None if element is None else element.find(path)
    return "" if found is None else found.get("val", "on")


def is_on(settings: Settings, name: str) -> bool:
    return value(settings.get(name)) not in ("", "0", "false", "off", "none")


def font(settings: Settings) -> str:
    return settings["rFonts"].get("ascii", "") if "rFonts" in settings else ""


def tags(settings: Settings) -> tuple[str, ...]:
    """HTML's, for the look of a run."""
    found = [tag for name, tag in _TAGS.items() if is_on(settings, name)]
    if (shift := value(settings.get("vertAlign"))) in ("superscript", "subscript"):
        found.insert(0, shift[:3])
    elif re.fullmatch("-?(?:[2-9]|[1-9][0-9]+)", half_points := value(settings.get("position"))):
        found.insert(0, "sub" if half_points[0] == "-" else "sup")
    if _MONOSPACE.search(font(settings)):
        found.insert(0, "code")
    fill = colour_name(f"#{settings['shd'].get('fill')}") if "shd" in settings else ""
    if fill not in ("", "white", "gray"):
        found.append(HIGHLIGHT)
    colour = colour_name(f"#{value(settings.get('color'))}")
    if colour and not (colour == "white" and fill):
        found.append(f'font color="{colour}"')
    return tuple(dict.fromkeys(found))


class Formatting:
    def __init__(self, styles: Element | None, numbering: Element | None) -> None:
        self.styles = _by(styles, "style", "styleId")
        self.lists = _by(numbering, "num", "numId")
        self.kinds = _by(numbering, "abstractNum", "abstractNumId")
        self._counts: dict[str, dict[int, int]] = {}
        self._begun: set[tuple[str, int]] = set()

    def _chain(self, name: str) -> Iterator[Element]:
        for _ in range(_MOST_STYLES):
            if name not in self.styles:
                return
            yield self.styles[name]
            name = value(self.styles[name], "basedOn")

    def is_heading(self, paragraph: Element) -> bool:
        names = (value(style, "name") for style in self._chain(value(paragraph, "pPr/pStyle")))
        return any(re.fullmatch("(?i)heading [0-9]|title", name) for name in names)

    def of_run(self, own: Element | None, paragraph: Element) -> Settings:
        """`own` is its `rPr`. The look of a heading or a link is no part of the text."""
        names = [] if self.is_heading(paragraph) else [value(paragraph, "pPr/pStyle")]
        names += [name for name in [value(own, "rStyle")] if "link" not in name.lower()]
        layers = [s.find("rPr") for name in names for s in reversed(list(self._chain(name)))]
        return {str(e.tag): e for layer in (*layers, own) if layer is not None for e in layer}

    def label(self, paragraph: Element) -> str:
        """Counts the paragraph, so each is asked about once, in their order."""
        holders = [paragraph, *self._chain(value(paragraph, "pPr/pStyle"))]
        name = next(filter(None, (value(e, "pPr/numPr/numId") for e in holders)), "")
        given = next(filter(None, (value(e, "pPr/numPr/ilvl") for e in holders)), "0")
        depth = min(whole_number(given, 0), 8)
        if name not in self.lists or (level := self._level(name, depth)) is None:
            return ""
        # Lists of one kind share their counters, unless one is told to start again.
        counts = self._counts.setdefault(value(self.lists[name], "abstractNumId"), {})
        restart = value(self.lists[name], f"lvlOverride[@ilvl='{depth}']/startOverride")
        if restart and (name, depth) not in self._begun:
            counts[depth] = whole_number(restart, 1)
        else:
            counts[depth] = counts.get(depth, whole_number(value(level, "start"), 1) - 1) + 1
        self._begun.add((name, depth))
        for deeper in [own for own in counts if own > depth]:
            del counts[deeper]
        if value(level, "numFmt") == "bullet":
            return "•"

        def counter(found: re.Match[str]) -> str:
            own = int(found[1]) - 1
            series = _SERIES.get(value(self._level(name, own), "numFmt"), "1")
            return numeral(counts.get(own, 1), series)

        label = re.sub("%([1-9])", counter, value(level, "lvlText")[:100]).strip()
        return f"{label}." if label[-1:].isalnum() else label

    def _level(self, name: str, depth: int) -> Element | None:
        own = self.lists[name].find(f"lvlOverride[@ilvl='{depth}']/lvl")
        kind = self.kinds.get(value(self.lists[name], "abstractNumId"))
        style = self.styles.get(value(kind, "numStyleLink"))
        if (linked := self.lists.get(value(style, "pPr/numPr/numId"))) is not None:
            kind = self.kinds.get(value(linked, "abstractNumId"))
        return own if own is not None or kind is None else kind.find(f"lvl[@ilvl='{depth}']")


def _by(root: Element | None, tag: str, key: str) -> dict[str, Element]:
    return {} if root is None else {e.get(key, ""): e for e in root.iterchildren(tag)}
