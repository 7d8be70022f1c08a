"""The words by which a text names an option or a statement by its letter, number or place.

A bank may be written in a language that qbank does not print, so all languages are tried at once.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import repeat


def _any(words: str) -> str:
    """A pattern for any of these, in which `_` stands for a space."""
    return f"(?i:{'|'.join(words.split()).replace('_', ' ')})"


OPTION = _any(
    r"""options? choices? answers? alternati[vfe]\w* distract[oe]\w+ letters?
    antwort\w* optionen auswahl\w* möglichkeit\w* buchstaben? réponses? choix propositions? lettres?
    opci[oó]n(?:es)? respuestas? letras? incisos? opç(?:ão|ões) respostas? alíneas? opzion[ei]
    rispost[ae] scelt[ae] opties? antwoord\w* keuzes? svar\w* valg\w*"""
)
STATEMENT = _any(
    r"""statements? claims? assertions? sentences? items? propositions? aussagen? behauptung\w*
    affirmations? énoncés? afirmaci[oó]n(?:es)? enunciados? afirmaç(?:ão|ões) afirmativas? frases?
    affermazion[ei] stelling\w* bewering\w* uitspra\w+ påst[aå]\w+ utsagn\w*"""
)
PAIR = _any(
    r"pairs? rows? items? match(?:es)? paare? zeilen? paires? par(?:es|ejas?|et)? coppi[ae]"
)
_AND = _any("and or nor und oder noch als_auch et ou ni y o e nem né en of og och eller &")
_IS = _any(
    r"""is are was were isn't has have does would could can only also alone both ist sind wäre est
    sont es son é são está estão è sono zijn er är"""
)
_VERDICT = _any(
    r"""true false right wrong (?:in)?corr[ei]\w+ wahr richtig falsch vraie?s? faux fausses? justes?
    fals[aoei]s? verdade\w+ ver[aoei] errad\w+ cert[ao]s? sbagliat\w+ giust\w+ (?:on)?waar
    (?:on)?juist fout u?sann\w* sant rikti\w+ feil gal[te]? rätt fel falsk\w*"""
)
_ORDINAL = _any(
    r"""first second third fourth fifth sixth last final penultimate former latter middle top bottom
    previous preceding next [1-6](?:st|nd|rd|th)
    (?:erst|zweit|dritt|viert|fünft|(?:vor)?letzt|vorig|vorherig|nächst|obig)e(?:re)?[nrs]?
    premi[eè]re?s? seconde?s? (?:deux|trois|quatr|cinqu)ièmes? derni[eè]re?s? précédente?s?
    primer[ao]?s? segund[ao]s? tercer[ao]? cuart[ao] quint[ao] (?:pen)?[uú]ltim[aoei]s? anterior
    primeir[ao]s? terceir[ao] quart[ao] prim[aoei] second[ao] terz[ao] precedent[ei]
    eerste tweede derde vierde vijfde laatste første andre tredje fjerde femte siste forrige
    första andra fjärde sista föregående"""
)
_COUNT = _any(
    "two three four beiden zwei drei deux trois dos tres duas dois três due tre twee drie to två"
)
_THE = _any("the die der das le la les el las los a as o os il i de het den det")
_VERB = (
    r"(?:\w+(?:[^\Wsui]s|ed) (?:the|an?|that|it|to|for|with|from|on|in|at|by|because)"
    r"|\w{3,}t (?:der|die|das|den|de|het)|\w{3,}[aed] (?:le|la|les|el|il)|ver\w+t"
    r"|confuses|forgets|ignores|overlooks|assumes|confond|oublie|confunde|olvida|forveksler|glemmer)"
)
_ONLY = _any(
    r"""both neither either only just all except but not sowohl weder nur beide seule?s? seulement
    solo sólo solamente ambas ambos tanto como apenas somente sia entrambe zowel als alleen både
    verken varken bare kun endast bara"""
)
_NAMED_BY_LETTER = _any(
    r"""vitamine?s? vitamina plan type typ tipo group gruppe groupe grupo class klasse hepatitis
    point punkt punto matrix set figure fig\. panel table appendix part teil section model grade
    phase protein company firm country player person patient node vertex curve sample drug"""
)
_LETTERED_THING = _any("cells? major minor language programs? compiler zellen?")

_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x")
_CAPITAL = r"[A-H](?![\w'’+#/=]|[.-]\w)"
BRACKETED = r"\(?(?:[a-h]|[ivx]{1,4})\)"
_LABEL = (
    rf"(?:\(?{_CAPITAL}|{BRACKETED}|(?:[b-dfgh]|i{{2,3}}|I{{1,3}}|IV|iv)(?![\w'’/-]|\.\w)"
    rf"|[aei](?=[,.;:](?!\w)|$| (?:{_IS}|{_AND})\b))"
)
_NUMBER = r"(?:(?:no\.|nr\.|number|#) ?)?\(?(?:[1-9](?![\w/%]|[.,]\d)|(?:one|two|three|four)\b)"
_END = r"(?=\s*(?:$|[.,;:!?)\n]))"
_NOT_PROSE = re.compile(
    r"(?s)```.*?```|`[^`]*`|\$\$.*?\$\$|\$[^\s$][^$]*\$(?<!\s.)(?!\d)|\\\(.{0,500}?\\\)|\\\[.{0,2000}?\\\]"
    r"|!\[[^][]*\]|\]\([^()]*\)|\[\[[^][]*\]\]|\\\$"
)
_BOXED = re.compile(r"\\(?:boxed|text\w*)\{(?:\\\w+\{)?(\(?[A-H]\)?)[ }]")
_LONE_CAPITAL = re.compile(r"[A-H](?<![\w'’°/\\&-].)(?<!\w\..)(?![\w'’+#/&]|[.-]\w| ?=)")


_CUE_WORD = "|".join((OPTION, STATEMENT, PAIR, _ORDINAL, _VERDICT, "above"))
_CUE_MARK = re.compile(
    r"[-*+]$|.*\b[1-9]?[A-H]\b|[TFWRVS]+\W*$|T[/,-]|\W*(?:[b-h1-9]|I{2,3}|IV|i{2,3}|iv)(?:\W|$)|\W*[aiI][).:]"
)


def prose_of(source: str) -> str:
    """Without emphasis, and with ¤ for code, formulas and references."""
    prose = _NOT_PROSE.sub("¤", source)
    if "\\" in source and (boxed := _BOXED.search(source)):
        prose += f"\nanswer {boxed[1]}"
    return re.sub(r"(?<=\S)\*+|\*+(?=\S)", "", prose) if "*" in prose else prose


def has_cue(prose: str) -> bool:
    """Whether any pattern here could match. Most texts need no closer look than this."""
    return any(map(_is_cue, prose.split()))


@lru_cache(maxsize=1 << 16)
def _is_cue(token: str) -> bool:
    return bool(_CUE_MARK.match(token)) or mentions(token, _CUE_WORD)


def _found(pattern: str, prose: str) -> str:
    found = re.search(pattern, prose, re.MULTILINE)
    return found[0].strip() if found else ""


@lru_cache(maxsize=1 << 16)
def _is_among(word: str, pattern: str) -> bool:
    return bool(re.fullmatch(pattern, word))


def mentions(prose: str, pattern: str) -> bool:
    """A cheap test by single words, which spares most texts the long patterns."""
    return any(map(_is_among, re.findall(r"\w+", prose.lower()), repeat(pattern)))


def labelled(prose: str, noun: str) -> str:
    """Such as "option B", "the answer is (c)" and "statements 1 and 2"."""
    if not mentions(prose, noun):
        return ""
    link = rf"(?: (?:{_VERDICT}|{_IS}|{_THE})){{0,3}}:?"
    return _found(rf"\b{noun}(?:{link}\s+(?!I\b){_LABEL}|\s+(?:{_NUMBER}|I\b))", prose)


def counted_off(prose: str, noun: str) -> str:
    """Such as "the last option", "the first two statements" and "the option above"."""
    if not mentions(prose, noun):
        return ""
    phrase = _found(rf"\b{_ORDINAL}(?: {_COUNT}| {_VERDICT})? {noun}\b", prose)
    if phrase.lower() == "final answer":
        return ""
    return phrase or _found(
        rf"\b{noun} (?:above|ci-dessus|précédente|anterior|precedente|ovenfor|ovan)\b", prose
    )


def by_place(prose: str) -> str:
    """Such as "the first two" and "the second is wrong", with no noun."""
    if not mentions(prose, _ORDINAL):
        return ""
    place = rf"(?:{_COUNT} )?{_ORDINAL}(?: {_COUNT}| ones?)?"
    goes_on = rf"(?= (?:{_IS}|{_AND} (?:{_THE} )?{_ORDINAL}|{_VERB})\b)"
    return _found(
        rf"(?:\b{_THE} |\bl['’]){place}(?:{_END}|{goes_on})"
        rf"|^{_ORDINAL} (?:{_COUNT}|ones?)(?:{_END}|{goes_on})",
        prose,
    )


def judged(prose: str) -> str:
    """Such as "B is wrong" and "1 and 3 are true"."""
    if not mentions(prose, _VERDICT):
        return ""
    pattern = rf"(?<![\w'’/.,-])(?:{_LABEL}|\(?[1-9I])\)?(?::| [-–—]| {_IS}(?: \w+)?)? {_VERDICT}\b"
    matches = re.finditer(pattern, prose, re.MULTILINE)
    return next((one[0] for one in matches if not _is_a_name(prose, one.start())), "")


def verdicts_in_turn(prose: str) -> str:
    """Such as "True, false, false", "T F F", and sentences that each begin with a verdict."""
    if run := _found(r"\b[TFWRVS](?:[,;/ -]*[TFWRVS])+\b", prose):
        return run
    if not mentions(prose, _VERDICT):
        return ""
    openings = re.findall(rf"(?:^|[.,;:/-] *|\b{_AND} )({_VERDICT})\b", prose, re.MULTILINE)
    return openings[0] if len(openings) > 1 else ""


def small_labels(prose: str) -> list[str]:
    """Such as "(b)", "c)" and "(ii)"."""
    if ")" not in prose:
        return []
    unbracketed = re.sub(r"\((?!\w{1,4}\))[^()]*\)", "", prose)
    in_brackets = re.findall(r"(?<![\w¤])\((?:[a-h]|[ivx]{1,4})\)", prose)
    return in_brackets + re.findall(r"(?<!\S)[a-h]\)|^[a-h](?=[.:] )", unbracketed, re.MULTILINE)


def _is_a_name(prose: str, at: int) -> bool:
    """Whether the letter there is as in "vitamin B", "B cells" or "5 A", or is the article."""
    before, after = prose[max(0, at - 20) : at], prose[at + 1 : at + 40]
    if re.search(rf"(?:\b{_NAMED_BY_LETTER}|[\d¤]) $", before):
        return True
    if re.match(rf" {_LETTERED_THING}\b", after):
        return True
    if prose[at] not in "AE" or not re.search(r"(?:^|[.:!?\n\"“(>-])\s*$", before):
        return False
    verb = rf"{_IS}|{_AND}|{_VERB}|(?!\w+(?:ics|ies|ens|as)\b)[a-z]+[^\Wsui]s(?! (?:of|is|has)\b)"
    return bool(re.match(r" [\w¤\"“]", after)) and not re.match(rf" (?:{verb})\b", after)


def capitals(prose: str) -> Iterator[str]:
    """Each capital that stands alone and could be a label."""
    return (one[0] for one in _LONE_CAPITAL.finditer(prose) if not _is_a_name(prose, one.start()))


def place_of(label: str) -> int:
    """From 0, for a letter, a number or a Roman numeral without its brackets."""
    label = label.lower()
    if label in _ROMAN:
        return _ROMAN.index(label)
    return int(label) - 1 if label.isdigit() else ord(label[0]) - ord("a")


def pointed_at(prose: str) -> str:
    """Such as "the same as B" and "the above"."""
    if not mentions(prose, "as|unlike|wie|comme|que|above"):
        return ""
    like = _any("same_as as_in as_for unlike wie wie_in comme comme_en igual_que")
    return _found(rf"\b{like} (?:{_CAPITAL}|{BRACKETED})|\b(?i:the|as) above{_END}", prose)


def excepted(prose: str) -> str:
    """The B in "All of these except B"."""
    return next(capitals(prose), "") or "".join(small_labels(prose)[:1])


def numbers_in_turn(prose: str) -> str:
    """The start of a list, such as "1. … 2. …", "(1) … (2) …" or "1-B, 2-A"."""
    marks = re.findall(r"(?<![^\s|])\(?[1-9](?:[.):](?!\d)| ?[-–→|] ?(?=[^\d\s]))", prose)
    is_opening = re.search(r"(?m)^\(?[1-9][.)] ", prose)
    return marks[0] if len(marks) > 1 or (marks and is_opening) else ""


def keyed(prose: str, count: int, is_ordering: bool) -> Iterator[str]:
    """A matching's or an ordering's answer in labels: "1-B", "goes with C", "B, A, C"."""
    if not (_LONE_CAPITAL.search(prose) or re.search(r"\d\W{0,3}[\dA-H]|ption", prose)):
        return
    between = rf"(?: ?[,;→>–-]+ ?| |,? (?:then|{_AND}) )"
    patterns = [
        rf"\b(?:{OPTION}|(?i:items?|steps?|with|matches))\s\(?{_CAPITAL}(?! {_LETTERED_THING})",
        rf"\b{_ORDINAL} options?\b",
        rf"\b[A-H](?:{between}[A-H]){{{count - 1}}}\b",
    ]
    if is_ordering:
        patterns.append(rf"(?<![\d.,])[1-{min(count, 9)}](?:{between}[1-9]){{{count - 1}}}\b")
    else:
        patterns.append(
            rf"(?<![\w.])(?:[1-9]|[a-h]|i+)(?:\)? ?(?:[-–—→:=]|->) ?|[.)] ?){_CAPITAL}{_END}"
        )
        patterns.append(r"\b[1-9][A-H],? [1-9][A-H]\b")
    yield from (_found(pattern, prose) for pattern in patterns)


def combined(prose: str) -> list[str]:
    """The labels in an option that holds nothing else, such as "Both A and B" or "1 and 3"."""
    label = r"[A-Ha-h1-9]|I{1,3}|IV|i{1,3}|iv"
    if len(prose) > 60 or not re.search(r"\b(?:[B-Hb-h2-9]|II+|ii+)\b|\bA\W*$", prose):
        return []
    labels, has_filler = [], False
    for word in re.findall(r"[^\s(),.;&+/]+", prose):
        if _is_among(word, _FILLER) and not re.fullmatch("[A-Hai]|I", word):
            has_filler = True
        elif re.fullmatch(label, word):
            labels.append(word)
        else:
            return []
    is_number = re.fullmatch(r"[\d.,/+()]+", prose)
    return labels if (has_filler or len(labels) > 1) and not is_number else []


_FILLER = "|".join((_ONLY, _AND, _IS, _VERDICT, _THE, OPTION, "same|as|like|than|auch|wie"))
_ALL = _any(
    r"""one two more all none neither both any either nothing alle[sn]? kein\w* nichts beide[sn]? tou(?:te)?s
    aucune? tod[ao]s ningun[ao] amb[ao]s nenhuma? tutt[ei] nessun[ao]? entramb[ei] geen allemaal
    ingen ingenting begge alla allt inget inga båda"""
)
ABOVE = _any(
    r"""above\w* previous preceding foregoing aforementioned obige\w* oben\w* vorherige\w*
    vorstehende\w* dessus précédente?s? anteriore?s? acima precedenti sopra\w* bovenstaande?
    hierboven voorgaande ovenfor ovennevnte ovenstående over ovan\w*"""
)
_THESE = _any(
    r"""these them those others? listed given mentioned choices diese\w* davon genannte\w* anderen
    ces celles ceux autres proposée?s ell[ao]s est[ao]s otr[ao]s demás del[ae]s dest[ae]s outr[ao]s
    quest[ei] altr[ei] deze andere disse dem andre dessa andra"""
)
_GLUE = _any(
    "of the der von den des de las los das dos as delle dei di le les van av ci one two more than"
)


def sums_up(source: str) -> bool:
    """Whether an option is about all the others, as "All of the above" and "None of these" are."""
    if len(source) > 100 or not _is_among(source.partition(" ")[0].lstrip('*("'), _ALL):
        return False
    prose = prose_of(source)
    words = re.findall(r"\w+", prose.lower())
    pointing = f"{ABOVE}|{_THESE}|{OPTION}|{STATEMENT}|{_VERDICT}"
    # "None of the above laws holds" sums up as well, but "All over Europe" does not.
    known = [_is_among(word, f"{pointing}|{_GLUE}|{_IS}") for word in words[1:]]
    is_pointing = any(_is_among(word, pointing) for word in words[1:])
    is_opening = re.match(
        rf"\w+ {_GLUE}(?: {_GLUE})? (?:{ABOVE}|{_THESE})\b|.* (?:{ABOVE}|listed here)\W*$", prose
    )
    return (is_pointing and all(known)) or bool(is_opening)


def means_all(prose: str) -> bool:
    return bool(re.match(r"(?i)\W*(?:all|tou|tod|tutt|both|beide|amb|entramb|begge|båda)", prose))
