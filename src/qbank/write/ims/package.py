"""The XML, identifiers and manifest of a content package."""

import re
from collections.abc import Iterable
from fractions import Fraction
from hashlib import sha256

from lxml import etree

from qbank.model.numbers import exact, rounded

Element = etree._Element
_NO_NAME = re.compile("[^A-Za-z0-9]+")
_POINT_DECIMALS = 12


def element(tag: str, /, *children: Element, text: str | None = None, **attributes: str) -> Element:
    made = etree.Element(tag, attributes)
    if text is not None:
        made.text = text
    if children:
        made.extend(children)
    return made


def document(root: Element) -> bytes:
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True)


def identifier(name: str, *keys: str) -> str:
    """The same at every export. Importers rewrite other signs, and warn past 32 characters."""
    digest = sha256(repr((name, *keys)).encode()).hexdigest()[:12]
    return f"q_{_NO_NAME.sub('_', name)[:17]}_{digest}"


def points_text(points: Fraction) -> str:
    return str(points) if points.denominator == 1 else exact(rounded(points, _POINT_DECIMALS))


def resource(name: str, type: str, files: Iterable[str], needs: Iterable[str] = ()) -> Element:
    """The first of the files is its own."""
    listed = [element("file", href=path) for path in files]
    needed = (element("dependency", identifierref=other) for other in needs)
    return element(
        "resource", *listed, *needed, identifier=name, type=type, href=listed[0].get("href", "")
    )


def manifest(name: str, schema: str, version: str, resources: Iterable[Element]) -> bytes:
    about = element("schema", text=schema), element("schemaversion", text=version)
    root = element(
        "manifest",
        element("metadata", *about),
        element("organizations"),
        element("resources", *resources),
        xmlns="http://www.imsglobal.org/xsd/imscp_v1p1",
        identifier=f"manifest_{name}",
    )
    return document(root)
