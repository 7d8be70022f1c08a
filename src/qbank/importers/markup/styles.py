"""The look of an HTML element, in the styles that a bank has."""

import re
from colorsys import rgb_to_hsv

from qbank.formula.vocabulary import COLORS
from qbank.importers.entry import Entry
from qbank.importers.markup.elements import Element

Styles = frozenset[str]
"""As they stand in the braces of `[word]{.underline}`."""
PLAIN: Styles = frozenset()
BOLD, ITALIC = ".bold", ".italic"
SCRIPTS = frozenset({".sup", ".sub"})

_TAGS = {
    tag: style
    for style, tags in {
        ITALIC: "i em cite var dfn",
        BOLD: "b strong h1 h2 h3 h4 h5 h6 dt summary",
        ".underline": "u ins",
        ".strike": "s strike del",
        ".sup": "sup",
        ".sub": "sub",
    }.items()
    for tag in tags.split()
}
_CSS = {
    ITALIC: re.compile("font-style:italic"),
    BOLD: re.compile("font-weight:(?:bold|[6-9]00)"),
    ".underline": re.compile("text-decoration[^;]*underline"),
    ".strike": re.compile("line-through"),
}
_HUES = {18: "red", 45: "orange", 70: "yellow", 165: "green", 195: "teal", 255: "blue"}
_HUES |= {335: "purple", 360: "red"}
"""By the angle at which each ends."""


def colour_name(css: str) -> str:
    """The nearest of a bank's colours; nothing for the dark shades of ordinary text."""
    from PIL.ImageColor import getrgb

    try:
        rgb = getrgb(re.sub(r"^rgba(\(.*),(?:1|0?\.\d+)\)", r"rgb\1)", css))
    except ValueError:
        return ""
    hue, saturation, value = rgb_to_hsv(*(min(channel, 255) / 255 for channel in rgb[:3]))
    if value < 0.35 or rgb[3:] == (0,):
        return ""
    if saturation * value < 0.15:
        return "white" if value > 0.9 else "gray" if value > 0.45 else ""
    exact = (name for name, own in COLORS.items() if own == rgb)
    return next(exact, None) or next(name for end, name in _HUES.items() if hue * 360 <= end)


def styles_of(element: Element, css: str, outer: Styles, entry: Entry) -> Styles:
    """`css` is the element's style, in lower case and without spaces."""
    tag = str(element.tag)
    own = {_TAGS[tag]} if tag in _TAGS else set()
    if not (css or element.get("color") or tag == "mark"):
        return outer | own
    own |= {style for style, pattern in _CSS.items() if pattern.search(css)}
    if tag in ("span", "font") and (shift := re.search("vertical-align:(sup|sub)", css)):
        own.add(f".{shift[1]}")
    if tag == "mark" or _background(css) not in ("", "white", "gray"):
        if tag in ("mark", "span", "font"):
            entry.note("highlighted text became bold")
            own.add(BOLD)
        else:
            entry.note("background colours are left out")
    given = re.search(r"(?:^|;)color:([^;!]+)", f"{css};color:{element.get('color', '').lower()}")
    if not given:
        return outer | own
    colour = colour_name(given[1])
    if colour == "white" and not _on_dark_ground(element):
        entry.flaw("it has white text, which may hide an answer; remove that, or keep it")
    elif colour not in ("", "white"):
        own.add(f"color={colour}")
    return frozenset(style for style in outer if style[0] == ".") | own


def _background(css: str) -> str:
    given = re.search(r"background(?:-color)?:([^;!]+)", css)
    return colour_name(given[1]) if given else ""


def _on_dark_ground(element: Element) -> bool:
    grounds = (e.get("style", "").replace(" ", "") for e in (element, *element.iterancestors()))
    return any("background" in css and _background(css) != "white" for css in grounds)
