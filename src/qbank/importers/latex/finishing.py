"""What can be done for a question only when the whole paper has been read."""

import re
from html import unescape
from urllib.parse import unquote

from qbank.importers.entry import Entry, Fields, Lines, mapped
from qbank.importers.latex.document import Document
from qbank.importers.latex.references import References, without_idle_labels
from qbank.importers.markup.texts import Html, joined
from qbank.read.limits import FIGURE_BYTES

_PICTURE = re.compile(r'(?<=<img src="#)[\w-]+')


def all_text(fields: Fields, leaving_out: str = "") -> str:
    pieces = []
    for key, value in fields.items():
        if isinstance(value, Html) and key != leaving_out:
            pieces.append(str(value))
        elif isinstance(value, list):
            pieces += (all_text(row, leaving_out) for row in value if isinstance(row, dict))
    return "\n".join(pieces)


def images_of(html: str, document: Document) -> dict[str, bytes]:
    images = {}
    for address in re.findall(r'<img src="([^"]*)"', html):
        if path := document.sources.images.get(name := unquote(unescape(address))):
            with path.open("rb") as file:
                images[name] = file.read(FIGURE_BYTES + 1)
    return images


def finish(entry: Entry, document: Document) -> None:
    """Resolve its references, and give it the figures that it shows."""
    references = References(document, entry)
    fields = mapped(entry.fields, references.resolved)
    if floats := list(references.floats):
        entry.note("a figure or table that it refers to was copied into it")
        fields["text"] = joined(fields.get("text", ""), *map(references.resolved, floats))
    text = all_text(fields)
    if "\\eqref{equation--" not in text:
        fields = mapped(fields, without_idle_labels)
    _drop_idle_ids(fields, set(re.findall(r"\[\[@([\w-]+)\]\]", text)))
    pictures = {
        name: f"picture-{n}" for n, name in enumerate(dict.fromkeys(_PICTURE.findall(text)), 1)
    }
    entry.fields = mapped(fields, lambda html: _PICTURE.sub(lambda old: pictures[old[0]], html))
    if pictures:
        sources = {new: document.pictures[old] for old, new in pictures.items()}
        entry.fields["figures"] = {name: {"tikz": Lines(tikz)} for name, tikz in sources.items()}
    entry.images = images_of(text, document)


def _drop_idle_ids(fields: Fields, used: set[str]) -> None:
    for part in fields.get("parts", []):
        if part.get("id") not in used:
            part.pop("id", None)
        _drop_idle_ids(part, used)
