"""The review page, and what it asks of the server."""

import json
from dataclasses import asdict
from importlib.resources import files
from threading import Lock
from typing import get_args

from qbank.api.review import Review
from qbank.model.findings import QbankError
from qbank.preview.server import Request
from qbank.scan.decisions import What

_FILES = {
    "": ("text/html", "page.html"),
    "style.css": ("text/css", "style.css"),
    "review.js": ("text/javascript", "review.js"),
    "views.js": ("text/javascript", "views.js"),
}


class Site:
    def __init__(self, review: Review) -> None:
        self._review, self._lock = review, Lock()

    def respond(self, request: Request) -> tuple[str, bytes] | None:
        if request.name in _FILES:
            kind, name = _FILES[request.name]
            return kind, files(__package__).joinpath(name).read_bytes()
        if image := self._review.image(request.name.removesuffix(".jpg")):
            return ("image/jpeg", image.read_bytes()) if image.is_file() else None
        if request.name != "tasks":
            return None
        try:
            with self._lock:
                answer = self._state() if request.posted is None else self._decide(request)
        except (QbankError, OSError) as error:
            answer = {"error": str(error)}
        return "application/json", json.dumps(answer).encode()

    def _decide(self, request: Request) -> dict[str, object]:
        try:
            page, row, what, value = map(str, json.loads(request.posted or ""))
            kind = next(kind for kind in get_args(What) if kind == what)
        except (ValueError, TypeError, RecursionError, StopIteration) as error:
            raise QbankError("that is not a decision") from error
        self._review.decide(page, row, kind, value, write=request.query != "more")
        return {}

    def _state(self) -> dict[str, object]:
        review, words = self._review, self._review.words
        tasks = review.tasks()
        sheets = {task.sheet: review.pile.sheets[task.sheet] for task in tasks}
        layouts = {sheet.layout.name: sheet.layout for sheet in sheets.values()}
        guides = {
            variant: {
                label: vars(guide)
                | {"points": words.number(guide.points), "most": float(guide.points)}
                | {"half": words.number(guide.points / 2)}
                for label, guide in review.guides(variant).items()
            }
            for variant in {sheet.variant for sheet in sheets.values()}
        }
        return {
            "exam": review.pile.folder.resolve().name,
            "tasks": [vars(t) | {"decision": t.decision and asdict(t.decision)} for t in tasks],
            "sheets": {
                code: {"variant": sheet.variant, "layout": sheet.layout.name}
                for code, sheet in sheets.items()
            },
            "layouts": {name: asdict(layout) for name, layout in layouts.items()},
            "guides": guides,
            "roster": list(review.pile.roster.items()),
            "present": [script.student for script in review.pile.scripts().all],
        }
