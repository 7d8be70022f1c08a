"""An SVG figure with nothing in it but the picture."""

import re
from base64 import b64decode, b64encode
from collections.abc import Callable
from contextlib import suppress
from urllib.parse import unquote

from lxml import etree

_SVG = "http://www.w3.org/2000/svg"
_KEPT_NAMESPACES = (
    None,
    _SVG,
    "http://www.w3.org/1999/xlink",
    "http://www.w3.org/XML/1998/namespace",
    "http://www.w3.org/1999/xhtml",
)
_UNSEEN = ("metadata", "title", "desc", "script")
_UNSEEN_ATTRIBUTES = ("on", "data-", "aria-", "content")
_OUTSIDE_STYLE = re.compile(r"""@import[^;]*|url\(\s*+["']?+\s*+(?!#|data:)[^)]*""", re.IGNORECASE)
_MAY_SHOW = "@class | .//@id | .//@attributeName | .//*[local-name()='style']"
"""Whatever lets a style sheet, another shape or an animation use a hidden element."""
_PHOTO = re.compile(r"\s*data:image/(png|jpe?g);base64,")
_NAME = re.compile(r"[\w-]+")
_HIDDEN = re.compile(r"(?:^|;)\s*display\s*:\s*none")


def cleaned_svg(content: bytes, cleaned_photo: Callable[[bytes, str], bytes]) -> tuple[bytes, str]:
    """The picture and the words in it. Raises ValueError if it is broken or needs other files."""
    parser = etree.XMLParser(
        resolve_entities="internal", no_network=True, remove_comments=True, remove_pis=True
    )
    try:
        root = etree.fromstring(content, parser)
    except etree.XMLSyntaxError as error:
        raise ValueError(error.msg) from error
    if root.tag != f"{{{_SVG}}}svg":
        raise ValueError(f'it does not begin with <svg xmlns="{_SVG}">')
    unseen = {str(element.tag) for element in root.iter("*") if _is_unseen(etree.QName(element))}
    etree.strip_elements(root, *unseen, with_tail=False)
    for element in root.iter("*"):
        _clean_attributes(element)
        _clean_photo(element, cleaned_photo)
    for style in root.iter(f"{{{_SVG}}}style"):
        _refuse_outside_style(style.text or "")
    _drop_unused_names(root)
    _drop_hidden_layers(root)
    etree.cleanup_namespaces(root)
    words = "".join("".join(text.itertext()) for text in root.iter(f"{{{_SVG}}}text"))
    return etree.tostring(root, encoding="utf-8"), " ".join(words.split())


def _is_unseen(name: etree.QName) -> bool:
    return name.namespace not in _KEPT_NAMESPACES or name.localname in _UNSEEN


def _clean_attributes(element: etree._Element) -> None:
    for key, value in element.items():
        name = etree.QName(key)
        is_link = name.localname == "href" and etree.QName(element).localname == "a"
        if is_link or _is_unseen(name) or name.localname.startswith(_UNSEEN_ATTRIBUTES):
            del element.attrib[key]
        elif name.localname in ("href", "src") and not value.strip().startswith(("#", "data:")):
            raise ValueError(f"it refers to another file ({value[:60]}), which must be embedded")
        else:
            _refuse_outside_style(value)


def _clean_photo(element: etree._Element, cleaned: Callable[[bytes, str], bytes]) -> None:
    for key, value in element.items():
        if photo := _PHOTO.match(value):
            kind = "png" if photo[1] == "png" else "jpeg"
            with suppress(ValueError):  # One that can't be read is left to the viewer.
                content = cleaned(b64decode(value[photo.end() :]), kind)
                element.set(key, f"data:image/{kind};base64,{b64encode(content).decode()}")


def _drop_unused_names(root: etree._Element) -> None:
    """Editors name shapes after the file or the layer, and so may name the answer."""
    sheets = " ".join("".join(style.itertext()) for style in root.iter("{*}style"))
    links = (
        value
        for element in root.iter("*")
        for key, value in element.items()
        if "#" in value or key in ("begin", "end")
    )
    classes = set(_NAME.findall(sheets))
    ids = classes.union(_NAME.findall(unquote(" ".join(links))))
    for element in root.iter("*"):
        for key, used in (("id", ids), ("class", classes)):
            names = element.attrib.pop(key, "").split()
            if kept := [name for name in names if used.issuperset(_NAME.findall(name))]:
                element.set(key, " ".join(kept))


def _drop_hidden_layers(root: etree._Element) -> None:
    """Such as the labels of a diagram that the student is to label."""
    for element in list(root.iter("{*}g", "{*}text")):
        is_hidden = element.get("display") == "none" or _HIDDEN.search(element.get("style", ""))
        if is_hidden and not element.xpath(_MAY_SHOW):
            element.clear(keep_tail=True)


def _refuse_outside_style(style: str) -> None:
    if outside := _OUTSIDE_STYLE.search(style):
        raise ValueError(f"it refers to another file ({outside[0][:60]}), which must be embedded")
