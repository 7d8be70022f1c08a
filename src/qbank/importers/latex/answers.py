"""From an item of the `exam` class to a question of the bank, with the same key and points."""

import re
from fractions import Fraction

from qbank.importers import bodies, gaps
from qbank.importers.bodies import Answer
from qbank.importers.entry import Entry, Fields
from qbank.importers.latex.item import Item
from qbank.importers.latex.references import with_part_marks
from qbank.importers.markup.elements import numeral
from qbank.importers.markup.texts import Html, has_content, joined, words_of
from qbank.importers.typed import short
from qbank.model.numbers import exact
from qbank.read.limits import ANSWER_LINES

_NUMBER = re.compile(r"(?:\\\(\s*)?(-?[0-9]*\.?[0-9]+)(?:\s*\\\))?")
_ASKS_VERDICT = re.compile(r"\btrue\W+(?:or\W+)?false\b|\bT ?/ ?F\b", re.IGNORECASE)
_VERDICTS = {"t": True, "true": True, "f": False, "false": False}
_POINT_WORD = r"(?:points?|pts?|marks?|punkte?|puntos?|poeng|p)\.?"
_TYPED_POINTS = re.compile(
    rf"[(\[]\s*([0-9]{{1,3}}(?:[.,][0-9]+)?)\s*{_POINT_WORD}\s*[)\]]", re.IGNORECASE
)
_LETTERS = re.compile(
    r"(?:(?i:(?:the )?(?:correct )?(?:answers?|solution|key))(?: is| are)?:? ?)?"
    r"(?P<letters>(?:\(?[A-Ha-h]\)?(?:,? and |, ?))*\(?[A-Ha-h]\)?)"
    r"(?:\.?$|(?<=\)) |(?<=[A-H])[.:] )"
)
_HOLDS_ANSWER = re.compile(
    r"(?:<(?:b|i|u|div|br)>|</div>)\s*(?:solution|answer|lösung|solución|réponse)\s*"
    r"(?:[:.]\s*(?:</[biu]>)?|</[biu]>\s*[:.]?)(?P<rest>.{0,400})",
    re.IGNORECASE | re.DOTALL,
)
_SEVERAL = re.compile(r"\b(?:all|each|any|those) (?:\w+ ){0,3}(?:that|which) appl", re.IGNORECASE)


def question_fields(item: Item) -> Fields:
    fields = _fields(item)
    _share_points(fields, item.entry)
    return fields


def _fields(item: Item) -> Fields:
    points = _points_given(item)
    if item.is_bonus and item.above:
        item.entry.flaw("a part gave bonus points; make it a question of a `bonus` section")
    shown = _HOLDS_ANSWER.search(item.text)
    if shown and re.search(r"[^\W_]{3}|\\[(\[]", words_of(gaps.MARK.sub("", shown["rest"]))):
        item.entry.flaw("its text may hold its answer; if so, move that to `solution`")
    body = _body(item)
    text = with_part_marks(body.get("text", ""), item.find, is_summary=False)
    solution = with_part_marks(joined(*item.solutions), item.find, is_summary=bool(item.parts))
    named = {"id": item.id} if item.above else {}
    texts = {"title": item.title, "text": Html(text), "solution": Html(solution)}
    return {**named, **body, **points, **texts}


def _points_given(item: Item) -> Fields:
    """In brackets after the command, or typed at either end of the text."""
    typed = list(_TYPED_POINTS.finditer(item.text))
    if not item.points and len(typed) == 1:
        before, after = item.text[: typed[0].start()], item.text[typed[0].end() :]
        if not (words_of(before) and words_of(after)):
            item.points, item.text = typed[0][1], Html(before + after)
    points = re.sub(rf"\s|{_POINT_WORD}$", "", item.points)
    whole = points.removesuffix("\\half")
    return bodies.points(points if whole == points else f"{whole or 0}.5") if points else {}


def _body(item: Item) -> Fields:
    text = item.text
    answers = [*item.fillins, *filter(has_content, item.answer_lines)]
    if not (item.parts or item.options) and answers and all(map(_can_be_typed, answers)):
        return _typed(item, [words_of(answer) for answer in answers])
    # An answer that can't be typed on a line, such as a formula, is marked by hand.
    if given := "; ".join(filter(has_content, answers)):
        item.solutions.insert(0, Html(given))
    text = _with_lines(text)
    if item.parts:
        if any(right for _, right in item.options):
            item.entry.flaw("it has both choices and parts; make the choices a part")
        # Without a key, they are a list for the parts to choose from.
        listed = (f"{numeral(n, 'A')}. {option}" for n, (option, _) in enumerate(item.options, 1))
        return {
            "type": "parts",
            "text": joined(text, *listed),
            "parts": [*map(_fields, item.parts)],
        }
    if item.options:
        options = [(_with_lines(option), right) for option, right in _keyed(item)]
        body = bodies.ticked(options, item.entry, several=bool(_SEVERAL.search(text)))
        return {**body, "text": text, **({} if item.is_shuffled else {"shuffle": False})}
    space = {"space": item.space} if item.space != "lines" else {}
    lines = {"lines": str(min(item.lines, ANSWER_LINES))} if item.lines else {}
    return {"type": "open", "text": text, **space, **lines}


def _keyed(item: Item) -> list[tuple[Html, bool]]:
    """A solution that opens with an option's letter, or is an option's text, gives the key."""
    words = words_of(item.solutions[0]) if item.solutions else ""
    named = {n for n, (option, _) in enumerate(item.options) if words and words_of(option) == words}
    if found := _LETTERS.match(words):
        letters = {ord(letter) - 65 for letter in re.findall(r"\b\w\b", found["letters"].upper())}
        named = letters if not named or named == letters else set()
    if not named or max(named) >= len(item.options):
        return item.options
    marked = {n for n, (_, right) in enumerate(item.options) if right}
    if marked and marked != named:
        item.entry.flaw("its solution names another option than the marked one; check the key")
        return item.options
    if found and found.end() == len(words):
        del item.solutions[0]
    return [(option, n in named) for n, (option, _) in enumerate(item.options)]


def _typed(item: Item, answers: list[str]) -> Fields:
    text = item.text
    offers_letters = bool(item.above and item.above.options)
    is_verdict = len(answers) == 1 and answers[0].lower() in _VERDICTS and not offers_letters
    if is_verdict and _is_statement(text):
        statement = with_part_marks(_with_lines(text, ""), item.find, is_summary=False)
        return bodies.true_false(Html(statement), _VERDICTS[answers[0].lower()])
    blanks = {f"gap{n}": _blank(answer, item.entry) for n, answer in enumerate(answers, 1)}
    if not item.fillins and len(answers) == 1:
        return {**blanks["gap1"], "text": text}
    text = joined(text, *map(gaps.mark, list(blanks)[len(item.fillins) :]))
    return {"type": "cloze", "text": text, "blanks": blanks}


def _blank(answer: str, entry: Entry) -> Fields:
    if number := _NUMBER.fullmatch(answer):
        return bodies.numeric([Answer(text=number[1], credit=Fraction(1))], entry)
    return short([answer], entry)


def _with_lines(text: str, line: str = "_____") -> Html:
    return Html(gaps.MARK.sub(line, text))


def _is_statement(text: Html) -> bool:
    """F may also answer a question, or complete a sentence, about fluorine or force."""
    before, _, after = words_of(text).partition(gaps.mark("gap1"))
    is_whole = not before or (not after.strip(" .") and before.rstrip().endswith((".", "。")))
    return is_whole or bool(_ASKS_VERDICT.search(before + after))


def _can_be_typed(answer: Html) -> bool:
    words = words_of(answer)
    is_plain = "\\" not in words and not re.search("<(?:su|img|ref)", answer)
    return (is_plain and 0 < len(words.split()) <= 4) or bool(_NUMBER.fullmatch(words))


def _share_points(fields: Fields, entry: Entry) -> None:
    """Parts without points share what is left of their question's."""
    parts = fields.get("parts", [])
    bare = [part for part in parts if _points(part) is None]
    left = (_points(fields) or 0) - sum(_points(part) or 0 for part in parts)
    if bare and left > 0:
        entry.note("parts without points share their question's equally")
        for part in bare:
            part["points"] = exact(Fraction(left) / len(bare))
    elif 0 < len(bare) < len(parts):
        entry.flaw("a part has no points while others have; give it some, or make it text")
    for part in parts:
        _share_points(part, entry)


def _points(fields: Fields) -> Fraction | None:
    if "points" in fields:
        over, _, under = fields["points"].partition("/")
        return (bodies.number(over) or Fraction(0)) / (bodies.number(under) or 1)
    given = [p for part in fields.get("parts", []) if (p := _points(part)) is not None]
    return sum(given, Fraction(0)) if given else None
