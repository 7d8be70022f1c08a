"""The signs and words that give a line its role."""

import re
from dataclasses import dataclass

from qbank.importers.numbered.lines import Line

_QUESTION = (
    "question|ques|qn|q|exercise|exercice|problem|task|item|frage|aufgabe|pregunta|ejercicio"
    "|questão|pergunta|domanda|vraag|oppgave|spørsmål|fråga|pytanie|câu|soal"
)
NUMBER = re.compile(
    rf"\s*(?:_{{2,}}\s*)?(?:(?P<word>{_QUESTION})\.?\s?(?:no\.?\s?|#)?)?(?P<open>\()?"
    r"(?P<number>[0-9]{1,5}) ?(?P<close>\.[)-]|[.)](?![0-9])|[、．）]|[:–-](?=\s)"
    r"|(?(word)(?:(?=\s*$|\s*[(\[]|\t)|:)|(?!)))\s*",
    re.IGNORECASE,
)
_LETTER = (
    r"(?P<star>[*✓✔✅] ?)?(?P<open>[(\[（])?(?P<letter>[A-Za-z])"
    r"(?P<close>\.\)|[.)\]、．）]|:(?=\s))"
)
OPTION = re.compile(
    rf"\s*(?:[-+•◦○]\s+|\*\s+(?=[*\[]))?(?:\[(?P<box>[ xX*]?)\]\s*)?{_LETTER}(?![a-z]\.)\s*"
)
BOX = re.compile(r"\s*(?:[-+*]\s+)?(?:\[(?P<box>[ xX*]?)\]|(?P<sign>[☐☑☒]))\s+")
_NEXT_OPTION = re.compile(rf"(?<=\S)(?P<gap>\s++)(?={_LETTER}\s*\S)")
TICK = re.compile(
    r"(?<!\s)\s*+(?:[✓✔✅]\ufe0f?"
    r"|[(\[](?:correct(?: answer)?|right answer|richtig|correcta)[)\]])\s*$"
    r"|^[✓✔✅]\ufe0f?\s*",
    re.IGNORECASE,
)
STAR = re.compile(r"^\*\s*(?=[^*]+$)|(?<![\s*])\s*+\*$")

_ANSWER = (
    r"(?:the )?(?:correct|right) (?:answers?|options?|choices?)|answers?(?: key)?|answer\(s\)|ans"
    r"|key|correct|(?:richtige )?antwort(?:en)?|(?:bonne )?réponses?(?: correcte)?"
    r"|respuestas?(?: correcta)?|resposta(?: correta)?|gabarito|risposta(?: corretta| esatta)?"
    r"|(?:riktig |rätt )?svar|fasit|antwoord|odpowiedź|đáp án|jawaban|答案"
)
_EXPLANATION = (
    "explanations?|rationales?|(?:general )?feedback|reason(?:ing)?|(?:worked )?solution"
    "|(?:model|sample|suggested) answer|mark scheme|erklärung|begründung|(?:muster)?lösung"
    "|explication|corrigé|explicación|solución|explicação|justificativa|spiegazione|forklaring"
    "|løsning|uitleg|解析"
)
FIELD = re.compile(
    rf"\s*(?:[->•]\s+|[✓✔✅]\ufe0f?\s*)?(?:(?P<answer>{_ANSWER})|(?P<explanation>{_EXPLANATION})"
    r"|(?P<points>points?|marks?|pts|punkte|puntos|poeng)|(?P<title>title))"
    r"(?:\s*[:：=]|\s+[–—-](?=\s)|(?(answer)(?:\.|\s+is:?)(?=\s+\(?[A-H]\b)|(?!))"
    r"|(?(explanation)$|(?!)))\s*",
    re.IGNORECASE,
)
KEY_HEADING = re.compile(
    r"\s*(?:(?:\w+ ){0,3}answer keys?\b[^:]{0,40}"
    r"|(?:correct )?answers(?: (?:and|&|to|with) [^:]{1,40})?"
    r"|key|solutions|mark scheme|lösungen|lösungsschlüssel|antworten|réponses|corrigé|respuestas"
    r"|soluciones|gabarito|respostas|risposte|soluzioni|fasit|facit|antwoorden|đáp án)"
    r"\s*(?::\s*|$)",
    re.IGNORECASE,
)
SECTION = re.compile(
    r"(?:section|part|chapter|unit|teil|kapitel|partie|chapitre|parte|del) "
    r"(?:[0-9]+|[IVX]+|[A-H])\b"
    r"(?!.*\?)|(?:multiple[ -]choice|true ?(?:/|or) ?false|short answer|essay)(?: questions?)?:?$",
    re.IGNORECASE,
)
RANGE = re.compile(
    rf"\b(?:{_QUESTION}|frag)(?:s|en|n)?\s*#?(?P<first>[0-9]{{1,4}})(?:, [0-9]+){{0,9}},?"
    r"\s*(?:[-–—&]|to|through|and|bis|und|à|et|a|y)\s*#?(?P<last>[0-9]{1,4})\b",
    re.IGNORECASE,
)
TASK = re.compile(
    r"\W*(?:(?:directions?|instructions?)\b|(?:please |briefly )?(?:choose|select|circle|mark|tick"
    r"|pick|identify|complete|fill|match|find|read|indicate|decide|state|give|name|list|write"
    r"|explain|describe|discuss|define|compare|calculate|compute|solve|show|prove|derive|draw"
    r"|sketch|evaluate|determine|translate|rewrite|convert|simplify|outline|analy[sz]e"
    r"|\w+en sie|\w+ez|explique|calcule|elige|elija|forklar)\b)",
    re.IGNORECASE,
)
REFERS_BACK = re.compile(
    r"\b(?:passage|paragraph|the (?:text|author|story|poem|article|table|graph|figure|diagram|chart"
    r"|picture|data|case|scenario|extract)|(?<!of the )above)\b",
    re.IGNORECASE,
)
_WORTH = (
    r"[(\[]\s*(?P<points{0}>[0-9]+(?:[.,][0-9]+)?)\s*"
    r"(?:points?|pts?\.?|marks?|punkte?|puntos?|pontos?|poeng)\s*[)\]]"
)
POINTS = re.compile(rf"^\s*{_WORTH.format(1)}[.:]?\s*|{_WORTH.format(2)}\.?\s*$", re.IGNORECASE)


@dataclass(frozen=True, slots=True, kw_only=True)
class Label:
    place: int
    """1 for `1.` and for `A.`; 0 for a box without a letter."""
    style: str
    end: int
    mark: str = ""
    """A star or tick before it, or the sign in its box."""


def number_of(line: Line) -> Label | None:
    found = None if line.is_code else NUMBER.match(line.text)
    if not found:
        return None
    style = "word" if found["word"] else f"{found['open'] or ''}{found['close']}"
    return Label(place=int(found["number"]), style=style, end=found.end())


def letter_of(line: Line) -> Label | None:
    if line.is_code:
        return None
    found = OPTION.match(line.text)
    if found and not found[0].rstrip().lower().endswith("[x]"):
        letter = found["letter"]
        mark = f"[{found['box']}]" if (found["box"] or "").strip() else found["star"] or ""
        return Label(
            place=ord(letter.lower()) - ord("a") + 1,
            style=f"{found['open'] or ''}{'A' if letter.isupper() else 'a'}{found['close']}",
            end=found.end(),
            mark=mark,
        )
    if found := BOX.match(line.text):
        sign = (found["box"] or found["sign"] or "").strip(" ☐")
        return Label(place=0, style="box", end=found.end(), mark=sign and f"[{sign}]")
    return None


def split_options(line: Line) -> list[Line]:
    """Options side by side. With single spaces between them, it takes three in their order."""
    first = letter_of(line)
    if not (first or number_of(line)):
        return [line]
    place, cuts, is_wide = first.place if first else 0, [0], True
    style = first.style if first else None
    for gap in _NEXT_OPTION.finditer(line.text):
        label = letter_of(line.cut(gap.end(), gap.end() + 8))
        wide = gap["gap"] != " "
        fits = label and (label.place == place + 1 or (wide and first and label.place > place))
        if label and fits and style in (None, label.style):
            place, style, is_wide = label.place, label.style, is_wide and wide
            cuts.append(gap.end())
    if len(cuts) - (not first) < (2 if is_wide else 3):
        return [line]
    return [line.cut(start, end) for start, end in zip(cuts, [*cuts[1:], None], strict=True)]
