"""What a spreadsheet's headers mean."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from qbank.importers.spreadsheet.cells import keyword

_NAMES = {
    "question": "question questions questiontext text prompt stem frage fragetext aufgabe "
    "pregunta pergunta enunciado enonce spørsmal oppgave",
    "answer": "answer answers correct correctanswer correctanswers correctoption correctchoice "
    "right rightanswer key answerkey antwort richtig richtigeantwort respuesta correcta "
    "respuestacorrecta reponse bonnereponse svar riktig riktigsvar fasit",
    "points": "points point marks mark score defaultmark defaultgrade pts punkte puntos poeng",
    "solution": "solution explanation feedback generalfeedback rationale losung erklarung "
    "explicacion solucion explication forklaring løsning",
    "topic": "topic category chapter section subject thema kategorie kapitel tema categoria "
    "bloque categorie chapitre kategori kapittel",
    "id": "id idnumber questionid",
    "name": "name title questionname titel titulo titre navn",
    "type": "type questiontype typ tipo",
    "tags": "tags tag keywords schlagworte etiquetas motscles stikkord",
    "concepts": "concepts concept begriffe conceptos notions begreper",
    "lecture": "lecture vorlesung forelesning",
    "source": "source quelle fuente kilde",
    "difficulty": "difficulty schwierigkeit dificultad difficulte vanskelighetsgrad",
    "tolerance": "tolerance toleranz tolerancia toleranse",
    "unit": "unit einheit unidad unite enhet",
    "image": "image figure picture bild imagen bilde",
    "alt": "imagealt alt alttext",
}
ROLES = (*_NAMES, "option", "wrong", "ignore")
_ROLES = {name: role for role, names in _NAMES.items() for name in names.split()}
_OPTION = re.compile(
    r"(?:(?:choice|option|answer|answeroption|alternative|alternativa|alternativ|antwort|opcion"
    r"|respuesta|reponse|choix|svar|response|opt)(?P<place>[a-z]|[0-9]{1,2})|(?P<letter>[a-j])"
    r"|a?(?P<number>[0-9]{1,2}))"
)
_DISTRACTOR = re.compile(
    r"(?:(?:wrong|incorrect)(?:answer|option|choice)?|distractor|falsch|falscheantwort|incorrecta)"
    r"(?:[a-z]|[0-9]*)"
)
_MOODEF = ["question", "image", "image_alt", "answer", "a_1"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Columns:
    roles: dict[str, int]
    options: list[int]
    """In the order of their letters or numbers."""
    distractors: list[int]
    unused: dict[int, str]
    width: int
    rivals: list[int]
    """Further columns that could hold the question or the answer."""
    is_moodef: bool
    """For the R package moodef, whose `a_1`… are what stands beside the right answer."""

    @property
    def known(self) -> int:
        """How much this looks like a header: 0 for not at all."""
        found = len(self.roles) + len(self.options) + len(self.distractors)
        return found if "question" in self.roles else 0


def named_places(header: Sequence[str], named: Mapping[str, list[str]]) -> dict[str, list[int]]:
    """The columns of each header that the user named. `@3` is the third."""
    titles = [" ".join(title.casefold().split()) for title in header] if named else []
    places = {
        name: [
            at
            for at, title in enumerate(titles)
            if " ".join(name.casefold().split()) in (title, f"@{at + 1}")
        ]
        for names in named.values()
        for name in names
    }
    return {name: found for name, found in places.items() if found}


def columns(header: Sequence[str], named: Mapping[str, list[str]]) -> Columns:
    places = named_places(header, named)
    given = {at: role for role in named for name in named[role] for at in places.get(name, ())}
    roles: dict[str, int] = {}
    options: dict[int, int] = {}
    distractors, unused, rivals = [], {}, []
    is_moodef = list(header[1:6]) == _MOODEF
    for index, title in enumerate(header):
        name = keyword(re.sub(r"(?<=\w)\s*\([^()]{2,}\)", "", title[:100]))
        option = _OPTION.fullmatch(name)
        if role := given.get(index):
            if role == "option":
                options[index] = len(options) + 1
            elif role == "wrong":
                distractors.append(index)
            elif role != "ignore" and roles.setdefault(role, index) != index:
                rivals.append(index)
        elif _ROLES.get(name) in named:
            unused[index] = title
        elif name in _ROLES and not title.endswith("#"):
            if roles.setdefault(_ROLES[name], index) != index:
                unused[index] = title
                rivals += [index] if _ROLES[name] in ("question", "answer") else []
        elif _DISTRACTOR.fullmatch(name) or (is_moodef and title.startswith("a_")):
            distractors.append(index)
        elif option:
            place = option["place"] or option["letter"] or option["number"]
            options[index] = int(place) if place.isdigit() else ord(place) - ord("a") + 1
        else:
            unused[index] = title
    return Columns(
        roles=roles,
        options=sorted(options, key=options.__getitem__),
        distractors=distractors,
        unused=unused,
        width=len(header),
        rivals=rivals,
        is_moodef=is_moodef,
    )
