"""From a formula's opening sign to its end, as a bank can read it."""

import re
from typing import TYPE_CHECKING

from qbank.formula.errors import FormulaError
from qbank.formula.macros import Macros, check_macro
from qbank.formula.parser import known_commands
from qbank.importers.entry import ImportJob
from qbank.importers.latex.scope import Scope
from qbank.importers.latex.tokens import (
    COMMAND,
    STARTS_QUESTION,
    Code,
    Formula,
    Stream,
    nesting,
    source_of,
    tokenise,
)
from qbank.importers.markup.tex import in_text_mode

if TYPE_CHECKING:
    from qbank.importers.latex.expander import Expander

DISPLAYS = ("equation", "align", "alignat", "flalign", "gather", "multline", "eqnarray")
OPENERS = {"$": "$", "\\(": "\\)", "\\[": "\\]", "\\ensuremath": ""} | {
    f"\\begin{{{name}{star}}}": f"\\end{{{name}{star}}}" for name in DISPLAYS for star in ("", "*")
}
"""With what closes each."""
_TEXTS = {f"\\{name}" for name in ("mbox", "hbox", "fbox", "emph", "text")}
_TEXTS |= {f"\\text{style}" for style in ("rm", "bf", "it", "sf", "tt", "normal", "up", "sl")}
_ONLY_CENTRED = {"\\begin{tabular}", "\\begin{tikzpicture}", "\\begin{tikzcd}", "\\includegraphics"}
_NEVER_INSIDE = {*STARTS_QUESTION, "\\part", "\\item", "\\end{document}", "\\end{question}"}
_SIMPLER = {
    r"\\tag\*": r"\\tag",
    r"\\qb@answerspace\{lines\}\{(?:[^{}]|\{[^{}]*\})*\}|\\par\b|\\newpage\b": " ",
    r"\\hspace\*": r"\\hspace",
    r"\\newline\b": r"\\\\",
    r"\\\\\s*(?=\\end\{(?:align|gather|eqnarray)\w*\*?\})": "",
}
_COLUMNS = re.compile(r"(\\begin\{array\}(?:\[\w\])?\s*\{)((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)")
_REPEATED = re.compile(r"\*\s*\{?([0-9]{1,2})\}?\s*(?:\{((?:[^{}]|\{[^{}]*\})*)\}|(\w))")


def read(opener: str, stream: Stream, expander: "Expander") -> list[str]:
    """The formula, and after it what it shows only in the teacher's copy."""
    closer = OPENERS[opener]
    if not closer:
        stream.push([*stream.argument(), "\\)"])
        opener, closer = "\\(", "\\)"
    if is_doubled := opener == "$" and stream.waiting[-1:] == ["$"]:
        stream.next()
    is_display = is_doubled or opener not in ("$", "\\(")
    if is_display and stream.peek() in _ONLY_CENTRED:
        inside = stream.until(closer)
        stream.take("$") if is_doubled else None
        stream.push(["\\par", *inside, "\\par"])
        return []
    done: list[str] = []
    answers: list[str] = []
    depth = 0
    while (token := expander.next(stream, in_math=True)) != closer or depth > 0:
        if not token or token in _NEVER_INSIDE or (token.isspace() and token.count("\n") > 1):
            stream.push([token] if token else [])
            return ["\\qb@unclosed", *done]
        if token == "\\intertext":
            stream.push([*stream.argument(), opener])
            break
        if token == "\\tag" and stream.peek().lstrip()[:1] == "(":
            stream.push(["{", *stream.match(re.compile(r"\s*\([^()]*\)")).strip(" ()"), "}"])
        depth += (token == "{") - (token == "}")
        done += _piece(token, stream, expander, answers)
    if is_doubled:
        stream.take("$")
    tex = source_of([opener, *done, closer] if nesting(opener) else done)
    if not source_of(done).strip():
        return answers
    return [Formula(("\\[{}\\]" if is_display else "\\({}\\)").format(_simplified(tex))), *answers]


def _piece(token: str, stream: Stream, expander: "Expander", answers: list[str]) -> list[str]:
    if isinstance(token, Code):
        if token[0] == "\\":
            words = (in_text_mode(word)[5:] for word in token.text.split(" "))
            return ["\\ ".join(f"\\texttt{word}" for word in words).replace("\\texttt{}", "{}")]
        stream.push(tokenise(token))
    elif token in _TEXTS:
        inside = expander.text(stream.argument())
        pieces = [f"${t[2:-2]}$" if isinstance(t, Formula) else t for t in inside]
        return [token, "{", *pieces, "}"]
    elif token == "\\qb@answersonly":
        answers += expander.text([token, "{", "\\(", *stream.argument(), "\\)", "}"])
    elif token == "\\fillin":
        answer, _ = stream.optional(), stream.optional()
        answers += expander.text(["\\qb@answersonly", "{", *(answer or []), "}"])
        return ["\\underline{\\hspace{2cm}}"]
    elif token != "\\ensuremath":
        return [token]
    return []


def columns_of(specification: str) -> str:
    """One letter for each column of a table, and its rules."""
    repeated = _REPEATED.sub(lambda m: int(m[1]) * (m[2] or m[3] or ""), specification[:1000])
    bare = re.sub(r"\{(?:[^{}]|\{[^{}]*\})*\}|\[[^]]*\]", "", repeated)
    return "".join(re.findall("[A-Za-z|]", bare))


def _simplified(tex: str) -> str:
    for pattern, simpler in _SIMPLER.items():
        tex = re.sub(pattern, simpler, tex)
    return _COLUMNS.sub(_plain_columns, tex)


def _plain_columns(found: re.Match[str]) -> str:
    """Unless something more than space stands between them."""
    prints = re.search(r"[@!<>]\{(?!\s*(?:\\(?:[,;:! ]|q?quad|hspace\{[^{}]*\}))*\s*\})", found[2])
    return found[0] if prints else found[1] + columns_of(found[2])


def stays_a_macro(command: str, scope: Scope, job: ImportJob) -> bool:
    """Whether the bank has the command as one of its `macros`, or can be given it."""
    definition, name = scope.definitions[command], command[1:]
    body = re.sub(r"^\\ensuremath(?=\{)", "", source_of(definition.body).strip())
    if not definition.is_plain or not scope.definitions.keys().isdisjoint(COMMAND.findall(body)):
        return False
    if name in job.macros or not job.may_add_macros:
        return job.macros.get(name) == body
    # Another paper, or a formula of this one, may mean a built-in command by that name.
    if command in known_commands() or not body or re.search(r"\\(?:begin|end|ensure)|\$", body):
        return False
    candidate = Macros({name: body})
    try:
        check_macro(name, candidate)
    except FormulaError:
        return False
    if fits := candidate.by_command[command].arity == len(definition.parameters):
        job.macros[name] = body
    return fits
