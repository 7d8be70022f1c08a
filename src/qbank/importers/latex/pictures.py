"""TikZ pictures, and what they need from the rest of the document."""

import re
from textwrap import dedent

from qbank.importers.entry import ImportJob
from qbank.importers.latex.definitions import arguments_of, as_source, substituted
from qbank.importers.latex.scope import Scope
from qbank.importers.latex.tokens import COMMAND, GAP, Picture, Stream, source_of

_ENVIRONMENTS = ("tikzpicture", "circuitikz", "tikzcd", "forest", "picture", "tikztimingtable")
_CLOSERS = {f"\\begin{{{name}}}": f"\\end{{{name}}}" for name in _ENVIRONMENTS}
_CLOSERS["\\schemestart"] = "\\schemestop"
_PACKAGE = re.compile(
    r"tikz-(?!external).*|pgf(?:plots|-.*)|tkz-.*|circuitikz|chemfig|forest|x?color|mathtools"
    r"|siunitx|mathrsfs|esvect|venndiagram"
)
_SETTINGS = {
    "\\usetikzlibrary": 1,
    "\\usepgflibrary": 1,
    "\\usepgfplotslibrary": 1,
    "\\tikzset": 1,
    "\\pgfplotsset": 1,
    "\\ctikzset": 1,
    "\\setchemfig": 1,
    "\\tikzstyle": 1,
    "\\colorlet": 2,
    "\\pgfmathsetmacro": 2,
    "\\tdplotsetmaincoords": 2,
    "\\definecolor": 3,
    "\\pgfmathdeclarefunction": 3,
}
"""With the number of their arguments."""
_CANNOT_HAVE = {
    r"\\(?:input|includegraphics|pgfplotstableread)\b|(?:table|file)\s*(?:\[[^]]*\])?\s*"
    r"\{[^{}\s]+\}|gnuplot": "a picture reads a file; put its data into the picture",
    r"\\(?:if(?:print|show)?(?:answer|sol)|fillin|begin\{solution)": (
        "a picture shows answers in the teacher's copy; make one for the text and one for the "
        "solution"
    ),
    r"\\fpeval|\\FP[a-z]+|\brandom\(|\\qb@undecided": "a picture is computed; give it `vars`",
    r"\\(?:eq)?ref\b|overlay": "a picture refers to something outside it; make it whole",
    r"^\\begin\{\w+\}(?:\[[^]]*\])?\s*\\end": "a picture is empty; draw it, or remove it",
}


def fault_of(picture: str) -> str:
    faults = (fault for sign, fault in _CANNOT_HAVE.items() if re.search(sign, picture))
    return next(faults, "")


class Pictures:
    def __init__(self, scope: Scope, job: ImportJob) -> None:
        self.scope = scope
        self.job = job
        self.own_packages: set[str] = set()
        """Files of the author's, which `qbank figures` will not have."""
        self._settings: list[str] = []
        """Those of the preamble."""
        self._later: dict[str, None] = {}
        self._shares_settings: bool | None = None

    def set_up(self, token: str, stream: Stream, in_preamble: bool) -> bool:
        """Keep a setting, if it is one."""
        if token not in _SETTINGS:
            return False
        setting = token + "".join(f"{{{stream.word()}}}" for _ in range(_SETTINGS[token]))
        if token == "\\tikzstyle":
            stream.match(re.compile(r"\s*\+?=\s*"))
            setting += f"=[{stream.option()}]"
        if token == "\\usetikzlibrary" and "external" in setting:
            setting = re.sub(r"\bexternal\b", "calc", setting)
        self._settings.append(setting) if in_preamble else self._later.setdefault(setting)
        return True

    def take(self, token: str, stream: Stream) -> Picture | None:
        """The picture that starts here. Its commands are not expanded: TeX will do that."""
        if token in _CLOSERS:
            tokens = self._until(token, _CLOSERS[token], stream)
        elif token in ("\\chemfig", "\\tikz"):
            options = stream.optional()
            tokens = [token, *(["[", *options, "]"] if options else [])]
            if stream.peek() == "{":
                tokens += ["{", *stream.argument(), "}"]
            else:
                tokens += [GAP, *stream.until(";"), ";"]
        else:
            return None
        head, *lines = source_of(tokens).expandtabs(2).split("\n")
        source = "\n".join(line.rstrip() for line in (head, *dedent("\n".join(lines)).split("\n")))
        settings = [*([] if self._claim_preamble() else self._settings), *self._later]
        used = "\n".join([*self._settings, *self._later, source])
        return Picture("\n".join([*self._definitions(used), *settings, source]).strip())

    def _until(self, opener: str, closer: str, stream: Stream) -> list[str]:
        tokens, depth = [opener], 1
        while depth and (token := stream.next()):
            definition = self.scope.definitions.get(token)
            if definition and closer in definition.body and token != closer:
                stream.push(substituted(definition.body, arguments_of(definition, stream)))
                # What is left of it must not close the picture again.
                tokens += [*stream.until(closer, "", ""), closer]
                depth -= 1
            else:
                depth += (token == opener) - (token == closer)
                tokens.append(token)
        return tokens

    def _definitions(self, source: str) -> list[str]:
        found: dict[str, str] = {}
        waiting = [source]
        while waiting:
            for command in COMMAND.findall(waiting.pop()):
                if command not in found and (definition := self.scope.definitions.get(command)):
                    found[command] = as_source(command, definition) or ""
                    waiting.append(found[command])
        # A \let takes the meaning that its command had at first.
        return sorted(filter(None, found.values()), key=lambda line: line.startswith("\\def"))

    def _claim_preamble(self) -> bool:
        """Whether the bank's `tikz_preamble` has this paper's settings. One paper can fill it."""
        if self._shares_settings is None:
            job = self.job
            packages = [
                f"\\usepackage[{options}]{{{name}}}".replace("[]", "")
                for name, options in self.scope.packages.items()
                if _PACKAGE.fullmatch(name) and name not in self.own_packages
            ]
            lacking = [
                line for line in packages if line[line.rindex("{") :] not in job.tikz_preamble
            ]
            is_free = job.may_add_macros and not job.tikz_preamble
            if job.may_add_macros:
                needed = self._definitions("\n".join(self._settings))
                lines = [*lacking, *needed, *self._settings] if is_free else lacking
                job.tikz_preamble += "".join(f"{line}\n" for line in lines)
            elif lacking:
                job.notes.append(
                    f"the pictures may need this in tikz_preamble: {' '.join(lacking)}"
                )
            self._shares_settings = all(line in job.tikz_preamble for line in self._settings)
        return self._shares_settings
