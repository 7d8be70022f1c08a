"""An expanded document, and what its questions share while they are read."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from qbank.importers.entry import Entry, ImportJob
from qbank.importers.latex.expander import Expander
from qbank.importers.latex.sources import Sources
from qbank.importers.latex.tokens import Located, Stream

_LANGUAGES = {
    "en": "english|american|british|USenglish|UKenglish",
    "de": "n?german|n?austrian|n?swissgerman|lang=DE",
    "fr": "frenchb?|francais|lang=FR",
    "es": "spanish|lang=ES",
    "nb": "norsk|norwegian|lang=NO",
    "pt": "portuguese?|portuges|brazil(?:ian)?|lang=PT",
    "it": "italian|lang=IT",
    "nl": "dutch|lang=NL",
    "sv": "swedish",
    "ca": "catalan|lang=CA",
    "cs": "czech",
    "da": "danish",
    "pl": "polish",
    "ru": "russian",
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Label:
    """What a `\\label` stands on."""

    entry: Entry
    kind: str
    """A word that `\\autoref` prints, in lower case."""
    shown: str
    """What `\\ref` prints, as HTML."""
    content: str = ""
    """Of a figure or table, which may float away from the question that needs it."""


@dataclass(slots=True, kw_only=True)
class Document:
    path: Path
    expander: Expander
    preamble: list[str]
    body: list[str]
    language: str
    labels: dict[str, Label] = field(default_factory=dict)
    numbers: Counter[str] = field(default_factory=Counter)
    """How many equations, figures and so on have been numbered."""
    equations: dict[str, tuple[Entry, str]] = field(default_factory=dict)
    """By the number that the paper prints: the question and the label."""
    holders: defaultdict[Entry, set[Entry]] = field(default_factory=lambda: defaultdict(set))
    """For each question, those that stand for the texts which it has taken from around it."""
    pictures: dict[str, str] = field(default_factory=dict)
    """The sources, by the names that texts use."""

    @property
    def sources(self) -> Sources:
        return self.expander.sources

    @property
    def packages(self) -> dict[str, str]:
        return self.expander.scope.packages

    def is_within(self, holder: Entry | None, entry: Entry) -> bool:
        return holder is entry or holder in self.holders[entry]

    def next_number(self, kind: str) -> int:
        self.numbers[kind] += 1
        return self.numbers[kind]

    def entry_at(self, token: str) -> Entry:
        """A question of another file is counted with the paper, but found in that file."""
        if not isinstance(token, Located) or token.path is None:
            return Entry(self.path, 1)
        return Entry(
            self.path, token.line, included=None if token.path == self.path else token.path
        )

    def declared(self, command: str) -> list[str]:
        """The argument of a command such as `\\title`."""
        tokens = self.preamble + self.body
        if command not in tokens:
            return []
        stream = Stream(tokens[tokens.index(command) + 1 :])
        stream.optional()
        return stream.argument()


def read_document(path: Path, job: ImportJob, paper: Document | None = None) -> Document:
    """`paper` lends its definitions, and takes the images."""
    sources = Sources(path, job)
    expander = Expander(sources)
    if paper:
        expander.scope.definitions |= paper.expander.scope.definitions
        sources.images = paper.sources.images
    tokens = expander.document()
    start = tokens.index("\\begin{document}") + 1 if "\\begin{document}" in tokens else 0
    # A file that is brought in may be a whole document itself.
    ends = [at for at, token in enumerate(tokens) if token == "\\end{document}"]
    end = ends[min(tokens.count("\\begin{document}"), len(ends)) - 1] if ends else len(tokens)
    if sources.missing:
        job.notes.append(f"{path}: {sources.unread()}")
    return Document(
        path=path,
        expander=expander,
        preamble=tokens[:start],
        body=tokens[start:end],
        language=_language(expander.scope.packages),
    )


def _language(packages: dict[str, str]) -> str:
    """As babel has it: the last that is named, unless one is called the main one."""
    own = ("babel", "automultiplechoice")
    named = sorted(packages.items(), key=lambda package: package[0] in own)
    options = [o.strip() for name, given in named if name != "csquotes" for o in given.split(",")]
    options += [option[5:] for option in options if option.startswith("main=")]
    for option in reversed(options):
        for code, names in _LANGUAGES.items():
            if re.fullmatch(names, option):
                return code
    return ""
