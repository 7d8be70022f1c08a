"""Quizzes as the files of a Moodle backup."""

import json
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from fractions import Fraction
from hashlib import sha256
from itertools import count
from math import ceil, floor
from xml.etree.ElementTree import Element, tostring

from qbank.model.numbers import decimal_places, exact, rounded
from qbank.write.archive import zipped
from qbank.write.moodle.markup import stored
from qbank.write.moodle.numbers import mark
from qbank.write.moodle.quiz.consistency import check
from qbank.write.moodle.quiz.elements import CONTENT_HASH, HTML, Value, element, inert, name_within
from qbank.write.moodle.quiz.model import Quiz, Slot
from qbank.write.moodle.quiz.questions import Questions
from qbank.write.targets import TARGETS

_VERSION, _RELEASE = 2024042200, "4.4"
"""Neither 4.5 nor 5.x warns of this one."""
_DATE = 1767225600
"""Any fixed day, so that the same input gives the same bytes."""
_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
_GRADE_DECIMALS = 5
_LONGEST_NUMBER = 16
_DURING, _AFTER_CLOSE, _ALWAYS = 0x10000, 0x10, 0x11110
_REVEALING = ("correctness", "marks", "specificfeedback", "generalfeedback", "rightanswer")


def backup(quizzes: Sequence[Quiz]) -> bytes:
    """Raises QbankError if the files contradict each other, which Moodle would not notice."""
    documents, contents = _documents(quizzes)
    check(documents, contents)
    texts = {name: _DECLARATION + tostring(root, "unicode") for name, root in documents.items()}
    digest = sha256("".join(texts.values()).encode()).hexdigest()[:16]
    files = {name: text.replace(CONTENT_HASH, digest).encode() for name, text in texts.items()}
    return zipped(files | contents, TARGETS["moodle-quiz"].signature)


def _documents(quizzes: Sequence[Quiz]) -> tuple[dict[str, Element], dict[str, bytes]]:
    # The site and the course have the contexts 1 and 2.
    ids = count(3)
    documents = {
        "moodle_backup.xml": _information(quizzes),
        "questions.xml": Element("question_categories"),
        "files.xml": Element("files"),
        "groups.xml": Element("groups"),
        **{
            f"{name}.xml": Element(f"{name}_definition") for name in ("roles", "scales", "outcomes")
        },
    }
    contents: dict[str, bytes] = {}
    for number, quiz in enumerate(quizzes, 1):
        context = next(ids)
        questions = Questions(quiz.bank, context, ids)
        documents["questions.xml"].extend(questions.categories)
        documents["files.xml"].extend(questions.files)
        contents |= questions.contents
        if quiz.group:
            name = name_within(quiz.group, 254)
            group = element("group", number, name=name, description="", descriptionformat=HTML)
            documents["groups.xml"].append(group)
        activity = element("activity", number, _quiz(quiz, number, context, questions, ids))
        activity.attrib |= {
            "moduleid": str(number),
            "modulename": "quiz",
            "contextid": str(context),
        }
        own = {
            "quiz": activity,
            "module": _module(quiz, number),
            "grades": _grades(quiz, number),
            "inforef": element(
                "inforef",
                question_categoryref=[
                    element("question_category", id=id) for id in questions.category_ids.values()
                ],
                groupref=[element("group", id=number)] if quiz.group else [],
            ),
            "roles": Element("roles"),
        }
        documents |= {f"activities/quiz_{number}/{name}.xml": root for name, root in own.items()}
    if len(quizzes) > 1:
        documents["sections/section_1/section.xml"] = element(
            "section", 1, number=0, name=None, summary="", summaryformat=HTML, visible=1
        )
    return documents, contents


def _information(quizzes: Sequence[Quiz]) -> Element:
    """Of several quizzes, a backup of type `activity` would restore only the first."""
    is_section = len(quizzes) > 1
    settings = [
        element("setting", level="root", name="activities", value=1),
        element("setting", level="root", name="groups", value=int(is_section)),
    ]
    included = [("section", "section_1")] if is_section else []
    activities = []
    for number, quiz in enumerate(quizzes, 1):
        included.append(("activity", f"quiz_{number}"))
        activity = element(
            "activity",
            moduleid=number,
            sectionid=1,
            modulename="quiz",
            title=name_within(quiz.name),
            directory=f"activities/quiz_{number}",
        )
        activities.append(activity)
    settings += (
        element("setting", level=level, **{level: name}, name=f"{name}_{suffix}", value=value)
        for level, name in included
        for suffix, value in (("included", 1), ("userinfo", 0))
    )
    contents = [element("activities", None, *activities)]
    if is_section:
        section = element("section", sectionid=1, title="0", directory="sections/section_1")
        contents.append(element("sections", None, section))
    kind = "section" if is_section else "activity"
    detail = element("detail", type=kind, format="moodle2", mode=10)
    detail.set("backup_id", "qbank")
    information = element(
        "information",
        moodle_version=_VERSION,
        moodle_release=_RELEASE,
        backup_version=_VERSION,
        backup_release=_RELEASE,
        backup_date=_DATE,
        mnet_remoteusers=0,
        original_wwwroot="https://qbank.invalid",
        original_site_identifier_hash="qbank",
        original_course_id=0,
        original_course_fullname="qbank",
        original_course_shortname="qbank",
        original_course_startdate=0,
        original_course_contextid=2,
        original_system_contextid=1,
        details=[detail],
        contents=contents,
        settings=settings,
    )
    return element("moodle_backup", None, information)


def _module(quiz: Quiz, number: int) -> Element:
    only_group = {"op": "&", "c": [{"type": "group", "id": number}], "showc": [False]}
    module = element(
        "module",
        number,
        modulename="quiz",
        sectionid=1,
        sectionnumber=0,
        idnumber="",
        visible=0,
        visibleold=0,
        groupingid=0,
        completionexpected=0,
        availability=_json(only_group) if quiz.group else None,
    )
    module.set("version", str(_VERSION))
    return module


def _grades(quiz: Quiz, number: int) -> Element:
    item = element(
        "grade_item",
        number,
        categoryid=None,
        itemname=name_within(quiz.name),
        itemtype="mod",
        itemmodule="quiz",
        itemnumber=0,
        grademax=_total(quiz),
        scaleid=None,
        outcomeid=None,
        gradepass=_boundary(quiz, quiz.settings.pass_mark or Fraction(0)),
        sortorder=number,
    )
    return element("activity_gradebook", grade_items=[item])


def _quiz(quiz: Quiz, id: int, context: int, questions: Questions, ids: Iterator[int]) -> Element:
    settings = quiz.settings
    # Full marks must lie below the end of the top band.
    edges = [mark(floor(quiz.points) + Fraction(1))]
    edges += (_boundary(quiz, lowest) for _, lowest in quiz.bands)
    places = (decimal_places(slot.mark) or 0 for slot in quiz.slots)
    return element(
        "quiz",
        id,
        name=name_within(quiz.name),
        intro=inert(stored(quiz.intro)),
        introformat=HTML,
        timeopen=_time(settings.opens),
        timeclose=_time(settings.closes),
        timelimit=ceil(60 * (settings.minutes or 0)),
        overduehandling="autosubmit",
        attempts_number=settings.attempts,
        decimalpoints=min(_GRADE_DECIMALS, max(2, *places)),
        **_feedback_settings(quiz),
        shuffleanswers=1,
        sumgrades=_total(quiz),
        grade=_total(quiz),
        question_instances=[
            _slot(slot, at, next(ids), context, questions) for at, slot in enumerate(quiz.slots, 1)
        ],
        sections=[
            element(
                "section", next(ids), firstslot=at, heading=name_within(text), shufflequestions=0
            )
            for at, text in quiz.headings.items()
        ],
        feedbacks=[
            element(
                "feedback",
                next(ids),
                feedbacktext=inert(stored(text)),
                feedbacktextformat=HTML,
                mingrade=low,
                maxgrade=high,
            )
            for (text, _), high, low in zip(quiz.bands, edges, edges[1:], strict=False)
            if low != high
        ],
    )


def _feedback_settings(quiz: Quiz) -> Mapping[str, Value]:
    when = _ALWAYS if quiz.is_practice else _AFTER_CLOSE
    return {
        "preferredbehaviour": "immediatefeedback" if quiz.is_practice else "deferredfeedback",
        "canredoquestions": int(quiz.is_practice),
        "reviewattempt": when | _DURING,
        "reviewmaxmarks": _ALWAYS,
        "reviewoverallfeedback": when & ~_DURING,
        **{f"review{what}": when for what in _REVEALING},
    }


def _slot(slot: Slot, position: int, id: int, context: int, questions: Questions) -> Element:
    fields: dict[str, Value]
    if slot.idnumber is None:
        category = {
            "jointype": 1,
            "values": [questions.category_ids[slot.category]],
            "filteroptions": {"includesubcategories": False},
        }
        kind, condition = "question_set_reference", _json({"filter": {"category": category}})
        fields = {"questionscontextid": context, "filtercondition": condition}
    else:
        kind = "question_reference"
        fields = {"questionbankentryid": questions.entry_ids[slot.category, slot.idnumber]}
    return element(
        "question_instance",
        id,
        element(
            kind, id, usingcontextid=context, component="mod_quiz", questionarea="slot", **fields
        ),
        slot=position,
        page=slot.page,
        displaynumber=name_within(slot.number, _LONGEST_NUMBER) or None,
        maxmark=mark(slot.mark),
    )


def _total(quiz: Quiz) -> str:
    return exact(rounded(quiz.points, _GRADE_DECIMALS))


def _boundary(quiz: Quiz, percentage: Fraction) -> str:
    """Rounded down, so that whoever is exactly on it has reached it."""
    steps = 10**_GRADE_DECIMALS
    return exact(Fraction(floor(quiz.points * percentage / 100 * steps), steps))


def _time(moment: datetime | None) -> int:
    return int(moment.timestamp()) if moment else 0


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
