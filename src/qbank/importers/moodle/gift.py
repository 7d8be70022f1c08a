"""GIFT, read the way Moodle reads it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import filterfalse, groupby, takewhile
from pathlib import Path

from qbank.importers import bodies, categories
from qbank.importers.bodies import Answer
from qbank.importers.entry import Entry, Fields, ImportJob
from qbank.importers.files import check_markup, read_text
from qbank.importers.markup.texts import MATH, Html, from_moodle, from_plain
from qbank.importers.moodle.languages import in_one_language
from qbank.model.numbers import decimal

# Escaped characters are set aside as noncharacters until the question has been taken apart.
_STAND_INS = {char: chr(0xFDE0 + index) for index, char in enumerate("\\:#={}~n")}
_RESTORED = {ord(v): "\n" if k == "n" else k for k, v in _STAND_INS.items()}
_ESCAPE = re.compile(r"\\([\\:#={}~n])")
_N_COMMAND = re.compile(r"(?<!\\)\\(?=n(?:u|e|eq|eg|i|ot|otin|abla|mid|leq|geq|exists)\b)")
_FORMAT = re.compile(r"\s*\[(moodle|html|plain|markdown)\]")
_WEIGHT = re.compile(r"\s*%(-?[0-9]+(?:[.,][0-9]*)?)%")
_LABEL = re.compile(r"\[(id|tag):((?:\\\]|[^\]\[])+)\]")
_CATEGORY = re.compile(r"\s*\$CATEGORY:", re.IGNORECASE)
_NUMBERED_ENTITY = re.compile(r"(?<=&)#(?=(?:[0-9]+|x[0-9A-Fa-f]+);)")
_IS_GIFT = re.compile(r"^\s*(?:::|\$CATEGORY)|(?<![\w}\]\\])\{|\{\s*(?:[=~#]|[TF]\})")
_SHARP = re.compile(r"(?<![\w%])[A-G]#\s*(?:[~=]|$)")


def read(path: Path, job: ImportJob) -> Iterator[Entry]:
    topic: tuple[str, ...] = ()
    paragraphs = list(_paragraphs(read_text(path, job.encoding)))
    texts = ["\n".join(filterfalse(_is_comment, lines)) for _, lines in paragraphs]
    # A file in another format would become a heap of descriptions.
    if 4 * sum(bool(_IS_GIFT.search(text)) for text in texts) < sum(map(bool, texts)):
        return
    for start, lines in paragraphs:
        comments = " ".join(filter(_is_comment, lines))
        content = [line for line in lines if not _is_comment(line)]
        for line in list(takewhile(lambda line: _CATEGORY.match(line), content)):
            topic = categories.topic(line.partition(":")[2])
            del content[0]
        if not content:
            continue
        entry = Entry(path=path, line=start + lines.index(content[0]), topic=topic)
        inner = lines[lines.index(content[0]) :]
        if any(map(_is_comment, takewhile(lambda line: "{" not in line, inner))):
            entry.note("a line of its text starts with //, and is left out as a comment")
        check_markup(path, entry.line, "\n".join(content))
        source = _escapes_set_aside(
            in_one_language(_unindented(content), job.source_language, entry)
        )
        labels = [(key, value.replace("\\]", "]")) for key, value in _LABEL.findall(comments)]
        entry.code = next((value.strip() for key, value in labels if key == "id"), "")
        entry.fields = _question(source, entry)
        entry.fields |= categories.labels(value for key, value in labels if key == "tag")
        yield entry


def _is_comment(line: str) -> bool:
    return line.lstrip().startswith("//")


def _unindented(lines: list[str]) -> str:
    """Moodle strips every line, which would change the meaning of code."""
    kept, in_code = [], False
    for line in lines:
        kept.append(line if in_code else line.lstrip())
        opened, closed = line.rfind("<pre"), line.rfind("</pre")
        in_code = in_code if opened == closed else opened > closed
    return "\n".join(kept)


def _paragraphs(text: str) -> Iterator[tuple[int, list[str]]]:
    numbered = enumerate(map(str.rstrip, text.split("\n")), 1)
    for filled, group in groupby(numbered, lambda line: bool(line[1])):
        if filled:
            lines = list(group)
            yield lines[0][0], [line for _, line in lines]


def _escapes_set_aside(source: str) -> str:
    if _N_COMMAND.search(source):
        # Moodle would turn the \nu of a formula into a line end and a u.
        source = MATH.sub(lambda math: _N_COMMAND.sub(r"\\\\", math[0]), source)
    source = _NUMBERED_ENTITY.sub(_STAND_INS["#"], source)
    return _ESCAPE.sub(lambda escape: _STAND_INS[escape[1]], source)


def _restored(source: str) -> str:
    return (source if source.isascii() else source.translate(_RESTORED)).strip()


def _format_of(source: str, default: str) -> tuple[str, str]:
    named = _FORMAT.match(source)
    return (source[named.end() :], named[1]) if named else (source, default)


def _text(source: str, default_format: str) -> Html:
    source, text_format = _format_of(source, default_format)
    return from_moodle(_restored(source), text_format)


def _question(source: str, entry: Entry) -> Fields:
    if source.startswith("::") and "::" in source[2:]:
        name, source = source[2:].split("::", 1)
        entry.name = _restored(name)
    source, text_format = _format_of(source.strip(), "moodle")
    if "{" not in source and "}" not in source:
        return bodies.question(_text(source, text_format), bodies.description(entry))
    before, opened, rest = source.partition("{")
    inside, closed, after = rest.partition("}")
    if not (opened and closed) or "}" in before or "{" in inside or "{" in after:
        entry.flaw(
            "a GIFT question has one { } around its answers and no empty line; write any other "
            "brace as \\{ or \\}, part questions by an empty line, and import again"
        )
        return {"type": "open", "text": from_plain(_restored(source))}
    text = _text(f"{before}_____{after}" if after.strip() else before, text_format)
    inside, general = inside.rsplit("####", 1) if "####" in inside else (inside, "")
    inside, solution = inside.strip(), _text(general, text_format)
    verdict, *feedback = (piece.strip() for piece in inside.split("#", 2))
    if verdict in ("T", "TRUE", "F", "FALSE"):
        if_wrong, if_right = (_text(piece, text_format) for piece in [*feedback, "", ""][:2])
        why = bodies.verdict_reasons(if_right, if_wrong)
        return {**bodies.true_false(text, verdict[0] == "T", why), "solution": solution}
    if verdict.upper() in ("T", "TRUE", "F", "FALSE"):
        entry.flaw(f"Moodle takes '{verdict}' as a word to type; for true or false, use capitals")
    return bodies.question(text, _body(inside, text_format, entry), solution)


def _body(inside: str, text_format: str, entry: Entry) -> Fields:
    if not inside:
        return {"type": "open"}
    if inside[0] == "#":
        return _numeric(inside[1:], text_format, entry)
    if sign := _stray_sign(inside):
        starts = {"=": "a right answer", "~": "an option", "#": "feedback"}[sign]
        entry.flaw(
            f"each {sign} starts {starts}, also inside a text or formula (\\{sign} does not); "
            "check the answers"
        )
    if "~" in inside:
        return _options(inside, text_format, entry)
    if "=" in inside and "->" in inside:
        pairs = [piece.partition("->") for piece in _pieces(inside, "=")]
        if not all(arrow for _, arrow, _ in pairs):
            entry.flaw("a pair has no ->; give it a right side")
        # Moodle prints a right side in a drop-down, as it stands.
        return bodies.matching(
            [(_text(left, text_format), from_plain(_restored(right))) for left, _, right in pairs]
        )
    answers = [_typed(piece, text_format, entry) for piece in _pieces(inside, "=")]
    return bodies.short(answers, False, entry)


def _stray_sign(inside: str) -> str:
    """A sign that parts the answers for Moodle, where the author seems to mean the sign itself."""
    for math in MATH.finditer(inside):
        if sign := re.search("[=~#]", math[0]):
            return sign[0]
    if _SHARP.search(inside):
        return "#"
    return "=" if _has_stray_equals(inside) else ""


def _has_stray_equals(inside: str) -> bool:
    if not re.search(r"\S[^\S\n]*+=", inside):
        return False
    if _is_packed(inside):
        return False
    if "~" in inside and (inside.count("=") > 1 or inside.count("\n~") > 1):
        return True
    # An = that starts an answer is spaced like the other signs: `~a =b`, `~a=b` or `~ a = b`.
    if re.search(r"\S=", inside) and not re.search(r"\S~", inside):
        return True
    return not inside[1:2].isspace() and bool(re.search(r"\S[^\S\n]++=\s++(?!->)", inside))


def _is_packed(inside: str) -> bool:
    """Answers with no spaces around their signs, as in `=few=not many`, `~is=are` or `~=It ~A`."""
    if inside.count("=") == 1 and "~=" in inside:
        return True
    has_one_right = "~" not in inside or inside.count("=") == 1
    # Next to `x=2` or `F=ma`, the sign more likely belongs to an equation.
    is_equation = re.search(r"(?<![^\s=~])[^\W\daI]=|[-+*/^()<>!=]=|\s=|=\s|#[^~]*=", inside)
    return has_one_right and not is_equation


def _pieces(source: str, separator: str) -> list[str]:
    return [piece.strip() for piece in source.split(separator) if piece.strip()]


def _answer(source: str, credit: int, text_format: str, entry: Entry) -> Answer:
    weight = _WEIGHT.match(source)
    text, _, why = source[weight.end() if weight else 0 :].partition("#")
    share = bodies.share(weight[1], entry) if weight else Fraction(credit)
    return Answer(text=text, credit=share, why=_text(why, text_format))


def _typed(source: str, text_format: str, entry: Entry) -> Answer:
    answer = _answer(source, 1, text_format, entry)
    return replace(answer, text=_restored(_format_of(answer.text, text_format)[0]))


def _options(inside: str, text_format: str, entry: Entry) -> Fields:
    answers = [
        _answer(piece.removeprefix("="), piece[0] == "=", text_format, entry)
        for piece in _pieces(inside.replace("=", "~="), "~")
    ]
    options = [replace(answer, text=_text(answer.text, text_format)) for answer in answers]
    if "=" not in inside:
        return bodies.multi(options, entry)
    return bodies.choice(options, entry)


def _numeric(inside: str, text_format: str, entry: Entry) -> Fields:
    inside, otherwise, feedback = inside.partition("~")
    answers = [_ranged(_typed(piece, text_format, entry)) for piece in _pieces(inside, "=")]
    if otherwise:
        ignored, _, why = feedback.partition("#")
        if ignored.strip():
            entry.note(f"Moodle ignores '{_restored(ignored)}' after ~, and so does this question")
        answers.append(Answer(text="*", credit=Fraction(0), why=_text(why, text_format)))
    return bodies.numeric(answers, entry)


def _ranged(answer: Answer) -> Answer:
    low, _, high = map(bodies.number, answer.text.partition(".."))
    if low is not None and high is not None:
        return replace(answer, text=decimal((low + high) / 2), tolerance=decimal((high - low) / 2))
    value, _, tolerance = answer.text.partition(":")
    return replace(answer, text=value.strip(), tolerance=tolerance.strip())
