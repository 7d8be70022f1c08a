"""Filling an engine's templates, or the user's in their place, from a view."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from traceback import extract_tb
from typing import Any, Literal

from qbank.model.bank import Settings
from qbank.model.figures import Figure, ImageFile
from qbank.model.findings import Finding, QbankError, suggest
from qbank.model.source import Source
from qbank.write.paper.renderer import Renderer
from qbank.write.paper.view import PaperView, QuestionView

NAMES = ("preamble", "style", "sheet", "cover", "section", "question")
SUFFIXES = (".tex", ".typ")
_IMAGES: dict[str, Literal["png", "jpeg", "svg", "pdf"]] = {
    ".png": "png",
    ".jpg": "jpeg",
    ".jpeg": "jpeg",
    ".svg": "svg",
    ".pdf": "pdf",
}


def own_files(folder: Path | None) -> dict[str, Path]:
    """The user's templates and images, by name."""
    if folder is None:
        return {}
    if not folder.is_dir():
        raise QbankError(f"--template takes a folder, and {folder} is not one")
    known = [name + suffix for name in NAMES for suffix in SUFFIXES]
    files = {}
    for path in sorted(folder.iterdir()):
        if path.name.lower() in known:
            files[path.name.lower()] = path
        elif path.suffix.lower() in _IMAGES:
            files[path.name] = path
        elif path.is_file() and not path.name.lower().startswith((".", "readme", "thumbs.db")):
            raise QbankError(f"{path} overrides no template; {suggest(path.name, known)}")
    if not files.keys() & known:
        raise QbankError(f"{folder} holds no template; use one of: {', '.join(known)}")
    return files


class Templates:
    def __init__(self, stock: Path, suffix: str, own: dict[str, Path], renderer: Renderer) -> None:
        from jinja2 import Environment, FunctionLoader, StrictUndefined
        from jinja2.sandbox import SandboxedEnvironment

        self._own, self._renderer, self._suffix = own, renderer, suffix
        self._commands = _read(stock / f"commands{suffix}")
        self._paths = {name + suffix: stock / (name + suffix) for name in NAMES}
        self._paths |= {name: path for name, path in own.items() if name in self._paths}
        # The sandbox checks every attribute, which is slow, and qbank's own need none.
        environment = (SandboxedEnvironment if own else Environment)(
            # Jinja's usual braces and #} are everyday syntax in both engines.
            *("<%", "%>", "<<", ">>", "<%#", "#%>"),
            trim_blocks=True,
            lstrip_blocks=True,
            undefined=StrictUndefined,
            loader=FunctionLoader(self._load),
            optimized=False,
        )
        environment.globals = {"range": environment.globals["range"], "image": self._image}
        with self._locating_errors():
            self._templates = {name: environment.get_template(name + suffix) for name in NAMES}

    def preamble(self, settings: Settings, title: str, formulas: str) -> str:
        page = self._renderer.page
        own = self._own.get("preamble" + self._suffix)
        if page.font_size and own and "font_size" not in _read(own):
            fix = "start again from a copy of the built-in one, or move your changes to a style"
            raise QbankError(f"{own} has no font_size, so it can't give large print; {fix}")
        values = {
            "paper": settings.paper,
            "language": settings.words.bare_code,
            "font_size": page.font_size,
            "line": page.line,
        }
        with self._locating_errors():
            # They ride with the style, so that a user's own preamble gets them too.
            style = self._commands + self._fill("style", **values)
            preamble = self._fill(
                "preamble",
                **values,
                title=self._renderer.string(title),
                formulas=formulas,
                style=style,
            )
        return preamble if self._commands in preamble else preamble + self._commands

    def body(self, view: PaperView, marker: str) -> str:
        """`marker` is a comment line to put before each question, with {} for its number."""
        with self._locating_errors():
            sections, number = [], 0
            for section in view.sections:
                questions = "".join(
                    marker.format(at) + self._question(question, view)
                    for at, question in enumerate(section.questions, number + 1)
                )
                number += len(section.questions)
                values = {"sheet": view, "section": section, "questions": questions}
                sections.append(self._fill("section", **values))
            cover = self._fill("cover", sheet=view)
            if view.has_cover_page:
                cover += self._renderer.call("newpage") + "\n"
            return self._fill("sheet", sheet=view, cover=cover, sections="".join(sections))

    def _question(self, question: QuestionView, view: PaperView) -> str:
        parts = "".join([self._question(part, view) for part in question.parts])
        return self._fill("question", sheet=view, question=question, parts=parts)

    def _fill(self, name: str, **values: Any) -> str:
        return self._templates[name].render(values) + "\n"

    def _load(self, name: str) -> tuple[str, str, None] | None:
        path = self._paths.get(name)
        return None if path is None else (_read(path), str(path), None)

    def _image(self, name: str, percent: int | None = None) -> str:
        path = self._own.get(name)
        if path is None or path.suffix.lower() not in _IMAGES:
            raise ValueError(f"there is no image {name} beside the templates")
        span = Source(path).line_span(1)
        figure = Figure(ImageFile(path, _IMAGES[path.suffix.lower()]), "", percent, span)
        return self._renderer.figure(figure, self._renderer.page.line)

    @contextmanager
    def _locating_errors(self) -> Iterator[None]:
        """Whatever a user's template raises is a fault at one of its lines."""
        try:
            yield
        except (QbankError, OSError) as error:
            if not hasattr(error, "templates"):  # Jinja's "not found" is an OSError too.
                raise
            raise self._located(error, f"there is no template {error}") from error
        except Exception as error:
            raise self._located(error, getattr(error, "message", None) or str(error)) from error

    def _located(self, error: Exception, message: str) -> Exception:
        own = {str(path): path for path in self._own.values()}
        frames: Iterable[Any] = reversed(extract_tb(error.__traceback__))
        for frame in frames:
            if path := own.get(frame.filename):
                span = Source(path, _read(path)).line_span(frame.lineno)
                help = "docs/papers.md lists what a template can use"
                return QbankError(findings=[Finding("template", message, span, help)])
        return error


def _read(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig")
    except UnicodeDecodeError as error:
        raise QbankError(f"{path} is not in UTF-8; save it in that encoding") from error
