"""What a restore takes on trust. A broken quiz would otherwise show when students start it."""

import json
import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from math import isclose
from xml.etree.ElementTree import Element

from qbank.model.findings import QbankError
from qbank.write.moodle.markup import FILE_NAME
from qbank.write.moodle.quiz.elements import NULL

_QUESTION = "question_version/question_versions/questions/question"
_CONTROL = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_PLACE = re.compile(r"\{#(\d+)\}")
_LONGEST = {"idnumber": 100, "name": 255, "rawname": 255, "unit": 50, "displaynumber": 16}
_FILE_AREAS = {
    "question": {"questiontext": "questiontext", "generalfeedback": "generalfeedback"},
    "answer": {"answertext": "answer", "feedback": "answerfeedback"},
    "match": {"questiontext": "subquestion"},
    "essay": {"graderinfo": "graderinfo"},
}


def check(documents: Mapping[str, Element], contents: Collection[str]) -> None:
    """`contents` names the archive's other files."""
    if fault := next(_faults(documents, contents), None):
        raise QbankError(
            f"the quiz would be broken in Moodle, so nothing was written: {fault}. "
            "This is a fault in qbank; please report it"
        )


def _faults(documents: Mapping[str, Element], contents: Collection[str]) -> Iterator[str]:
    for root in documents.values():
        for node in root.iter():
            if node.text and node.tag != "stamp" and _CONTROL.search(node.text):
                yield f"the {node.tag} {node.text[:40]!r} has a control character"
            if node.tag in _LONGEST and len(node.text or "") > _LONGEST[node.tag]:
                yield f"the {node.tag} {node.text} is too long"
    yield from _file_faults(documents["questions.xml"], documents["files.xml"], contents)
    banks: dict[str, list[Element]] = {}
    for category in documents["questions.xml"]:
        banks.setdefault(_text(category, "contextid"), []).append(category)
        yield from _category_faults(category)
    for name, activity in documents.items():
        if name.endswith("/quiz.xml"):
            bank = banks.get(activity.attrib["contextid"], [])
            listed = documents[name.replace("quiz.xml", "inforef.xml")]
            ids = {node.text for node in listed.iterfind("question_categoryref/*/id")}
            if ids != {category.get("id") for category in bank}:
                yield "the quiz does not list its own categories"
            yield from _quiz_faults(activity[0], bank)


def _file_faults(questions: Element, files: Element, contents: Collection[str]) -> Iterator[str]:
    rows = {
        (_text(row, "filearea"), _text(row, "itemid"), _text(row, "filename"))
        for row in files
        if f"files/{(digest := _text(row, 'contenthash'))[:2]}/{digest}" in contents
    }
    for node in questions.iter():
        for field, area in _FILE_AREAS.get(node.tag, {}).items():
            for name in FILE_NAME.findall(_text(node, field)):
                if (area, node.get("id"), name) not in rows:
                    yield f"the figure {name} is missing"


def _category_faults(category: Element) -> Iterator[str]:
    entries = category.findall("question_bank_entries/*")
    for idnumber, times in Counter(_text(entry, "idnumber") for entry in entries).items():
        if times > 1 and idnumber != NULL:
            yield f"two questions have the ID number {idnumber}"
    questions = {one.get("id"): one for entry in entries for one in entry.iterfind(_QUESTION)}
    for id, question in questions.items():
        if _text(question, "qtype") != "multianswer":
            continue
        name = _text(question, "name")
        children = [questions.get(at) for at in _text(question, "*/*/sequence").split(",")]
        own = [one for one in children if one is not None and _text(one, "parent") == id]
        places = sorted(map(int, _PLACE.findall(_text(question, "questiontext"))))
        if len(own) < len(children) or places != list(range(1, len(own) + 1)):
            yield f"the gaps of {name} do not match its text"
        elif _differ(sum(_mark(one) for one in own), _mark(question)):
            yield f"the gaps of {name} do not add up to its mark"


def _quiz_faults(quiz: Element, bank: Collection[Element]) -> Iterator[str]:
    pools = {
        category.attrib["id"]: {
            entry.get("id"): question
            for entry in category.iterfind("question_bank_entries/*")
            for question in entry.iterfind(_QUESTION)
            if _text(question, "parent") == "0"
        }
        for category in bank
    }
    entries = {id: question for pool in pools.values() for id, question in pool.items()}
    slots = quiz.findall("question_instances/*")
    draws: Counter[str] = Counter()
    for number, slot in enumerate(slots, 1):
        if condition := _text(slot, "*/filtercondition"):
            source = str(json.loads(condition)["filter"]["category"]["values"][0])
            offered = list(pools.get(source, {}).values())
        else:
            source = _text(slot, "*/questionbankentryid")
            offered = [entries[source]] if source in entries else []
        draws[source] += 1
        if draws[source] > len(offered):
            yield f"slot {number} has no question of its own"
        if any(_differ(_mark(one), _mark(slot, "maxmark")) for one in offered):
            yield f"slot {number} has another mark than its question"
    if _differ(sum(_mark(slot, "maxmark") for slot in slots), _mark(quiz, "sumgrades")):
        yield "the slots do not add up to the total"
    pages = [0, *(int(_text(slot, "page")) for slot in slots)]
    steps = {at: pages[at] - pages[at - 1] for at in range(1, len(pages))}
    starts = {int(_text(section, "firstslot")) for section in quiz.iterfind("sections/*")}
    if {*steps.values()} - {0, 1} or 1 not in starts or not all(map(steps.get, starts)):
        yield "its pages and sections are out of order"


def _text(node: Element, path: str) -> str:
    return node.findtext(path) or ""


def _mark(node: Element, path: str = "defaultmark") -> float:
    return float(_text(node, path))


def _differ(one: float, other: float) -> bool:
    """By more than Moodle's rounding explains."""
    return not isclose(one, other, rel_tol=1e-6, abs_tol=1e-4)
