"""The page as one file: its frame, styles, font, script and data."""

import re
from base64 import b64encode
from hashlib import sha256
from html import escape
from pathlib import Path

from qbank.formula import mathml
from qbank.model.responses import LOOK_ALIKES
from qbank.write.html.content import Content, script_json

_HERE = Path(__file__).parent
_SCRIPTS = (
    "exact",
    "responses",
    "marks",
    "shelf",
    "attempt",
    "progress",
    "fields",
    "names",
    "prose",
    "card",
    "overview",
    "list",
    "place",
    "study",
    "transfer",
    "exam",
    "main",
)
_STYLES = ("base", "frame", "card", "fields")
_POLICY = (
    "default-src 'none'; script-src 'sha256-{script}'; style-src 'unsafe-inline'; img-src data:; "
    "font-src data:; connect-src {connect}; base-uri 'none'; form-action 'none'"
)


def document(content: Content, live_script: str = "", live_style: str = "") -> bytes:
    """Only with a `live_script`, which is the preview's, may the page talk to its server."""
    words = content.settings.words
    sources = [_read(f"script/{name}.js") for name in _SCRIPTS]
    script = "\n".join(['"use strict";', *sources, live_script, "start();"])
    data = _data(content)
    style = [_read(f"style/{name}.css") for name in _STYLES]
    if any(b"<math" in piece for piece in data):
        style += [_font(), mathml.CSS]
    policy = _POLICY.format(
        script=b64encode(sha256(script.encode()).digest()).decode(),
        connect="'self'" if live_script else "'none'",
    )
    slots = {
        "language": words.code,
        "policy": policy,
        "title": escape(content.title),
        "style": "\n".join([*style, live_style]),
        "script": script,
    }

    def fill(slot: re.Match[str]) -> str:
        return slots[slot[1]] if slot[1] in slots else escape(words[slot[1]])

    before, after = (
        re.sub(r"\{\{(\w+)\}\}", fill, half).encode()
        for half in _read("page.html").split("{{data}}")
    )
    return b"".join([before, *data, after])


def _read(name: str) -> str:
    return (_HERE / name).read_text(encoding="utf-8")


def _font() -> str:
    encoded = b64encode((_HERE / "font" / "qbank-math.woff2").read_bytes()).decode()
    return _read("font/font.css").replace("{{font}}", encoded)


def _data(content: Content) -> list[bytes]:
    """One JSON object, in pieces so that the cards are copied only once."""
    words = content.settings.words
    data = {
        "bank": content.settings.id,
        "scope": content.scope,
        "words": {
            key.removeprefix("page_"): words[key] for key in words if key.startswith("page_")
        },
        "decimalMark": words.digits("."),
        "lookAlikes": {other: plain for plain, others in LOOK_ALIKES.items() for other in others},
        "intro": content.intro,
        "exam": content.exam,
        "groups": content.groups,
        "figures": content.figures,
    }
    cards = [piece for card in content.cards for piece in (b",", *card)][1:]
    return [script_json(data).removesuffix(b"}"), b',"cards":[', *cards, b"]}"]
