"""Commands that define something, and print nothing."""

import re

from qbank.importers.latex import built_in
from qbank.importers.latex.conditions import ANSWER_WORDS
from qbank.importers.latex.definitions import (
    Definition,
    Parameter,
    counted_parameters,
    delimited_parameters,
    specified,
    without_gaps,
)
from qbank.importers.latex.scope import Scope
from qbank.importers.latex.tokens import (
    GAP,
    Stream,
    Verbatim,
    key_values,
    language_in,
    source_of,
    tokenise,
)

_COMMAND = re.compile(r"\\(?:(?:re)?new|provide)(?:command|robustcmd)|\\DeclareRobustCommand")
_DOCUMENT = re.compile(
    r"\\(?:New|Renew|Provide|Declare)(?:Expandable)?Document(Command|Environment)"
)
_LISTING = re.compile(
    r"\\(?:lstnewenvironment|(?:New|Declare)TCBListing|newtcblisting|DefineVerbatimEnvironment)"
)
_ANSWER = re.compile(rf"\\(?:begin\{{)?(?:my)?(?:{ANSWER_WORDS})\}}?", re.IGNORECASE)
_SHOWS_ANSWERS = re.compile(r"\\(?:if|begin\{solution|fillin|answerline|[Cc]orrect[Cc]hoice)")
_AS_LENGTH = re.compile(r"\\(?:[hv]space|rule|makebox|fillwith|makeempty|[hv]skip)[^#]{0,20}#")
_KEPT = re.compile(
    r"\\(?:(?:begin|end)\{(?:questions|(?:sub)*parts|(?:onepar)?(?:choices|checkboxes)|solution\w*"
    r"|document|itemize|enumerate|figure|table)\}|(?:sub)*section|(?:sub)*part|question|choice"
    r"|[cC]orrect[cC]hoice|title|date|maketitle|item|label|caption|normalsize|fillin|left|right|[(\[)\]])"
)
"""A paper may restyle these, but they keep their meaning."""
_EXPL3 = re.compile(r"\\[a-z_]+_[a-z_]+:[nNxVcofeTF]+\b")
_COUNTERS = {"\\setcounter", "\\addtocounter", "\\stepcounter", "\\refstepcounter"}


def declare(token: str, stream: Stream, scope: Scope, verbatim: Verbatim) -> bool:
    """Carry out the declaration, if it is one."""
    if _COMMAND.fullmatch(token):
        stream.take("*")
        name, parameters = stream.word(), counted_parameters(stream)
        body = stream.argument()
        if not ("provide" in token and scope.knows(name)):
            _define(name, parameters, body, scope, verbatim)
    elif token in ("\\def", "\\gdef"):
        name, parameters = stream.word(), delimited_parameters(stream)
        _define(name, parameters, stream.until("}"), scope, verbatim, token == "\\gdef")
    elif token in ("\\newenvironment", "\\renewenvironment"):
        stream.take("*")
        name, parameters = stream.word(), counted_parameters(stream)
        _define_environment(name, parameters, stream.argument(), stream.argument(), scope)
    elif found := _DOCUMENT.fullmatch(token):
        _define_specified(found[1] == "Command", stream, scope, verbatim)
    elif token == "\\let":
        _let(stream, scope, verbatim)
    else:
        return (
            _declare_named(token, stream, scope)
            or _declare_verbatim(token, stream, verbatim)
            or _declare_state(token, stream, scope)
        )
    return True


def _define(
    name: str,
    parameters: tuple[Parameter, ...],
    body: list[str],
    scope: Scope,
    verbatim: Verbatim,
    is_global: bool = False,
) -> None:
    source = source_of(body)
    if _EXPL3.search(source):
        scope.define(name, None)
        return
    if not parameters and re.fullmatch(r"\s*\\(?:verb|lstinline(?:\[.*\])?)\s*", source):
        verbatim.commands.add(name)
    elif len(parameters) == 1 and _holds_answer(name, source):
        body = tokenise(r"\qb@answersonly{#1}")
    # An article may have a \question of its own, which is none of the exam class's.
    if not _KEPT.fullmatch(name) or (name == "\\question" and "exam" not in scope.packages):
        scope.define(name, Definition(body=tuple(body), parameters=parameters), is_global)


def _holds_answer(name: str, body: str) -> bool:
    """Authors switch `\\solution{…}` on and off by redefining it, so its body says little."""
    is_named = _ANSWER.fullmatch(name) and name not in ("\\key", "\\instructor", "\\teacher")
    return bool(is_named) and not (_SHOWS_ANSWERS.search(body) or _AS_LENGTH.search(body))


def _define_environment(
    name: str, parameters: tuple[Parameter, ...], start: list[str], end: list[str], scope: Scope
) -> None:
    opener, closer = f"\\begin{{{name}}}", f"\\end{{{name}}}"
    takes_body = Parameter("until", closer) in parameters
    if _KEPT.fullmatch(opener):
        return
    if _holds_answer(opener, source_of(start)):
        start, end = ["\\begin{solution}", "{", "}"], ["\\end{solution}"]
        parameters, takes_body = tuple(p for p in parameters if p.kind != "until"), False
    elif "\\comment" in start:
        parameters, start, end, takes_body = (Parameter("until", closer),), [], [], True
    start = ["{", *start, *([*end, "}"] if takes_body else [])]
    scope.define(opener, Definition(body=tuple(start), parameters=parameters))
    scope.define(closer, Definition(body=(*end, "}")))


def _define_specified(is_command: bool, stream: Stream, scope: Scope, verbatim: Verbatim) -> None:
    name, specification, body = stream.word(), stream.word(), stream.argument()
    end = [] if is_command else stream.argument()
    parameters = specified(specification, name)
    if is_command and specification.endswith("v") and "fillin" not in source_of(body):
        verbatim.commands.add(name)
    elif parameters is None:
        scope.define(name, None)
    elif is_command:
        _define(name, parameters, body, scope, verbatim)
    else:
        _define_environment(name, parameters, body, end, scope)


def _let(stream: Stream, scope: Scope, verbatim: Verbatim) -> None:
    name, meaning = stream.word(), stream.word()
    if meaning == "=":
        meaning = stream.word()
    if stream.waiting[-1:] == [GAP]:
        stream.next()
    if meaning in verbatim.commands:
        verbatim.commands.add(name)
    elif (start := scope.definitions.get(f"\\begin{{{meaning[1:]}}}")) and start.body == ("{", "}"):
        _define_environment(name[1:], (), ["\\comment"], [], scope)
    elif meaning in ("\\iftrue", "\\iffalse"):
        scope.flags[name[3:]] = meaning == "\\iftrue"
    elif meaning and not _KEPT.fullmatch(name):
        # The new name must not follow a later change of the old one.
        own = Definition(body=(meaning,), is_final=True)
        scope.define(name, scope.definitions.get(meaning) or own)


def _declare_named(token: str, stream: Stream, scope: Scope) -> bool:
    """Declarations that write the body themselves."""
    if token == "\\DeclareMathOperator":
        star = "*" if stream.take("*") else ""
        name = stream.word()
        scope.define(name, built_in.compiled("", f"\\operatorname{star}{{{stream.word()}}}"))
    elif token == "\\DeclarePairedDelimiter":
        name, left, right = stream.word(), stream.word(), stream.word()
        scope.define(name, built_in.compiled("som", f"\\left{left} #3\\right{right} "))
    elif token == "\\DeclareSIUnit":
        stream.optional()
        name = stream.word()
        scope.define(name, built_in.compiled("", stream.word()))
    elif token == "\\newtheorem":
        counter = "" if stream.take("*") else "theorem"
        name, _, title, _ = stream.word(), stream.optional(), stream.word(), stream.optional()
        start = tokenise(f"\\begin{{theorem@}}{{{title}}}{{{counter}}}")
        _define_environment(name, (), start, ["\\end{theorem@}"], scope)
    elif token in ("\\NewEnviron", "\\RenewEnviron"):
        name, parameters = stream.word(), counted_parameters(stream)
        parameters += (Parameter("until", f"\\end{{{name}}}"),)
        body = [
            f"#{len(parameters)}" if piece == "\\BODY" else piece for piece in stream.argument()
        ]
        _define_environment(name, parameters, body, [], scope)
    elif token in ("\\excludecomment", "\\includecomment"):
        _define_environment(stream.word(), (), ["\\comment"] if "ex" in token else [], [], scope)
    elif token == "\\begin{comment}":
        stream.environment("comment")
    elif token == "\\setlist":
        lists, label = stream.option(), key_values(stream.word()).get("label")
        if label and (level := re.fullmatch(r"enumerate(?:, *([1-3]))?", lists)):
            scope.define(f"\\labelenum{'i' * int(level[1] or 1)}", built_in.compiled("", label))
    elif token == "\\newcolumntype":
        stream.argument(), counted_parameters(stream), stream.argument()
    else:
        return False
    return True


def _declare_verbatim(token: str, stream: Stream, verbatim: Verbatim) -> bool:
    if _LISTING.fullmatch(token):
        stream.optional()
        name, _ = stream.word(), counted_parameters(stream)
        settings = [stream.word() for _ in range(1 if token == "\\newtcblisting" else 2)]
        verbatim.environments[name] = language_in(",".join(settings))
    elif token in ("\\newminted", "\\newmintinline"):
        name, language, _ = stream.option(), stream.word(), stream.argument()
        if token == "\\newminted":
            verbatim.environments[name or f"{language}code"] = language
        else:
            verbatim.commands.add(f"\\{name or f'{language}inline'}")
    elif token in ("\\lstMakeShortInline", "\\MakeShortVerb", "\\DefineShortVerb"):
        stream.optional()
        verbatim.fences = "".join({*verbatim.fences, *stream.word()[-1:]} & set('|!"@+§'))
    elif token == "\\lstset":
        environments = verbatim.environments
        environments["lstlisting"] = language_in(f",{stream.word()}") or environments["lstlisting"]
    else:
        return False
    return True


def _declare_state(token: str, stream: Stream, scope: Scope) -> bool:
    """Switches and counters."""
    name = "".join(without_gaps(stream.waiting[-4:])[-2:-1]).strip()
    if token in ("\\newif", "\\newboolean", "\\newtoggle", "\\newbool", "\\provideboolean"):
        scope.flags.setdefault(stream.word().removeprefix("\\if"), False)
    elif token in ("\\setboolean", "\\settoggle", "\\setbool"):
        name = stream.word()
        scope.flags[name] = stream.word() == "true"
    elif token in ("\\toggletrue", "\\togglefalse", "\\booltrue", "\\boolfalse"):
        scope.flags[stream.word()] = token.endswith("true")
    elif token[1:] != (flag := re.sub("(?:true|false)$", "", token[1:])) and flag in scope.flags:
        scope.flags[flag] = token.endswith("true")
    elif token in ("\\newlength", "\\newdimen", "\\newsavebox"):
        stream.argument()
    elif token == "\\newcounter":
        name, _ = stream.word(), stream.optional()
        scope.counters[name] = 0
        scope.define(f"\\the{name}", built_in.compiled("", f"\\arabic{{{name}}}"))
    elif token in _COUNTERS and name in scope.counters:
        stream.argument()
        step = "1" if "step" in token else stream.word()
        if re.fullmatch(r"-?[0-9]{1,9}", step):
            scope.counters[name] = int(step) + (0 if "set" in token else scope.counters[name])
        else:
            del scope.counters[name]
    else:
        return False
    return True
