"""Finding the phrases that name an option or a statement, in the prose of a text."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import repeat

from qbank.model.numbers import roman
from qbank.read.order_words import (
    ABOVE,
    ALL,
    AND,
    COUNT,
    GLUE,
    IS,
    LETTERED_THING,
    NAMED_BY_LETTER,
    ONLY,
    OPTION,
    ORDINAL,
    PAIR,
    STATEMENT,
    THE,
    THESE,
    VERB,
    VERDICT,
)

_ROMAN = [roman(number) for number in range(1, 11)]
_CAPITAL = r"[A-H](?![\w'’+#/=]|[.-]\w)"
_BRACKETED = r"\(?(?:[a-h]|[ivx]{1,4})\)"
_LABEL = (
    rf"(?:\(?{_CAPITAL}|{_BRACKETED}|(?:[b-dfgh]|i{{2,3}}|I{{1,3}}|IV|iv)(?![\w'’/-]|\.\w)"
    rf"|[aei](?=[,.;:](?!\w)|$| (?:{IS}|{AND})\b))"
)
_NUMBER = r"(?:(?:no\.|nr\.|number|#) ?)?\(?(?:[1-9](?![\w/%]|[.,]\d)|(?:one|two|three|four)\b)"
_BARE_LABELS = (
    r"(?m:^)(?:[a-h]|i+)(?=[.:] )|(?<!\S)[a-d] (?:and|or|und) [b-e]\b(?!['’])|\bS[1-9]\b"
    r"|(?:\b(?:No\.|Nr\.|Number|Only) |#)[1-9](?= (?:is|ist|are|and|holds?)\b)"
)
_END = r"(?=\s*(?:$|[.,;:!?)\n]))"
_NOT_PROSE = re.compile(
    r"(?s)```.*?```|`[^`]*`|\$\$.*?\$\$|\$[^\s$][^$]*\$(?<!\s.)(?!\d)|\\\(.{0,500}?\\\)|\\\[.{0,2000}?\\\]"
    r"|!\[[^][]*\]|\]\([^()]*\)|\[\[[^][]*\]\]|\\\$"
)
_BOXED = re.compile(r"\\(?:boxed|text\w*)\{(?:\\\w+\{)?(\(?[A-H]\)?)[ }]")
_BESIDE_CJK = r"(?<=[\u3000-\ud7ff])(?=[A-H])|(?<=[A-H])(?=[\u3000-\ud7ff])"
_CYRILLIC_LABEL = re.compile(r"(?<!\w)(?<!\d )[АБВГ](?=[),]|\.?$|\.\n| и [БВГ]\b)")
_LONE_CAPITAL = re.compile(
    r"[A-H](?<![\w'’°/\\&-].)(?<!\w\..)(?<!\bz\. .)"
    r"(?![\w+#&]|/(?![B-H]\b)|-(?![B-H]\b)\w|\.\w|\. [A-Z]\.| ?=)"
)


_CUE_WORD = "|".join((OPTION, STATEMENT, PAIR, ORDINAL, VERDICT, ABOVE))
_CUE_MARK = re.compile(
    r"[-*+]$|S\d|First:|.*\b[1-9]?[A-H]\b|[TFWRVS]+\W*$|T[/,-]"
    r"|\W*(?:[b-h1-9]|I{2,3}|IV|i{2,3}|iv)(?:\W|$)|\W*[aiI][).:]"
)


@lru_cache(maxsize=256)  # The copies of a question with `vars` share most of their texts.
def prose_of(source: str) -> str:
    """Without emphasis, and with ¤ for code, formulas and references."""
    prose = _NOT_PROSE.sub("¤", source)
    if "\\" in source and (boxed := _BOXED.search(source)):
        prose += f"\nanswer {boxed[1]}"
    if not source.isascii():
        prose = re.sub(_BESIDE_CJK, " ", prose)
        prose = _CYRILLIC_LABEL.sub(lambda found: "ABCD"["АБВГ".index(found[0])], prose)
    return re.sub(r"(?<=\S)\*+|\*+(?=\S)", "", prose) if "*" in prose else prose


@lru_cache(maxsize=256)
def has_cue(prose: str) -> bool:
    """Whether any pattern here could match. Most texts need no closer look than this."""
    return any(map(_is_cue, prose.split()))


@lru_cache(maxsize=1 << 16)
def _is_cue(token: str) -> bool:
    return bool(_CUE_MARK.match(token)) or bool(_cue_words(token))


def _found(pattern: str, prose: str) -> str:
    found = re.search(pattern, prose, re.MULTILINE)
    return found[0].strip() if found else ""


@lru_cache(maxsize=1 << 16)
def _is_among(word: str, pattern: str) -> bool:
    return bool(re.fullmatch(pattern, word))


def mentions(prose: str, pattern: str) -> bool:
    """A cheap test by single words, which spares most texts the long patterns."""
    return any(map(_is_among, _cue_words(prose), repeat(pattern)))


@lru_cache(maxsize=256)
def _cue_words(prose: str) -> list[str]:
    return [word for word in re.findall(r"\w+", prose.lower()) if _is_among(word, _CUE_WORD)]


def labelled(prose: str, noun: str) -> str:
    """Such as "option B", "the answer is (c)" and "statements 1 and 2"."""
    if not mentions(prose, noun):
        return ""
    link = rf"(?: (?:{VERDICT}|{IS}|{THE})){{0,3}}:?"
    return _found(
        rf"\b{noun}(?:{link}\s+(?!I\b){_LABEL}|(?<!he answer)\s+(?:{_NUMBER}|I\b))", prose
    )


def counted_off(prose: str, noun: str) -> str:
    """Such as "the last option", "the first two statements" and "the option above"."""
    if not mentions(prose, noun):
        return ""
    phrase = _found(rf"\b{ORDINAL}(?: {COUNT}| {VERDICT})? {noun}\b", prose)
    if re.search(r"(?i)final answer|letters?$", phrase):
        return ""
    return phrase or _found(
        rf"\b{noun} (?:above|ci-dessus|précédente|anterior|precedente|ovenfor|ovan)\b", prose
    )


def by_place(prose: str) -> str:
    """Such as "the first two" and "the second is wrong", with no noun."""
    if not mentions(prose, ORDINAL):
        return ""
    place = rf"(?:{COUNT} )?{ORDINAL}(?: {COUNT}| ones?)?"
    goes_on = rf"(?= (?:{IS}|{AND} (?:{THE} )?{ORDINAL}|{VERB})\b)"
    return _found(
        rf"(?:\b(?!(?i:the (?:prime|(?:top|bottom|middle)(?! one)))){THE} |\bl['’]"
        r"|\b(?i:[ao]s?|i) (?=prim[eio][i ]|segund|[uú]ltim|duas|dois))"
        rf"(?:{ORDINAL} one\b(?!-)|{place}(?:{_END}|{goes_on}))"
        rf"|^{ORDINAL} (?:{COUNT}|ones?|{AND} {ORDINAL})(?:{_END}|{goes_on})|^(?i:first):",
        prose,
    )


def judged(prose: str) -> str:
    """Such as "B is wrong" and "1 and 3 are true"."""
    if not mentions(prose, VERDICT):
        return ""
    pattern = rf"(?<![\w'’/.,-])(?:{_LABEL}|\(?[1-9I])\)?(?::| [-–—]| {IS}(?: \w+)?)? {VERDICT}\b"
    pattern += rf"|\b{VERDICT}(?::| {IS}) [a-h]{_END}"
    matches = re.finditer(pattern, prose, re.MULTILINE)
    return next((one[0] for one in matches if not _is_a_name(prose, one.start())), "")


def verdicts_in_turn(prose: str) -> str:
    """Such as "True, false, false", "T F F", and sentences that each begin with a verdict."""
    if run := _found(r"\b(?:[TF](?:[,;/ -]*[TF])+|[WRVSF](?:[,;/ -]+[WRVSF])+)\b", prose):
        return run
    if not mentions(prose, VERDICT):
        return ""
    openings = re.findall(rf"(?:^|[.,;:/-] *|\b{AND} )({VERDICT})\b", prose, re.MULTILINE)
    return openings[0] if len(openings) > 1 else ""


def small_labels(prose: str) -> list[str]:
    """Such as "(b)", "c)" and "(ii)"."""
    if ")" not in prose:
        return re.findall(_BARE_LABELS, prose)
    unbracketed = re.sub(r"\((?!\w{1,4}\))[^()]*\)", "", prose)
    in_brackets = re.findall(r"(?<![\w¤])\((?:[a-h]|[ivx]{1,4})\)", prose)
    return in_brackets + re.findall(rf"(?<!\S)(?:[a-h]|i+)\)|{_BARE_LABELS}", unbracketed)


def _is_a_name(prose: str, at: int) -> bool:
    """Whether the letter there is as in "vitamin B", "B cells" or "5 A", or is the article."""
    before, after = prose[max(0, at - 30) : at], prose[at + 1 : at + 40]
    if re.search(rf"(?:\b{NAMED_BY_LETTER}s?(?: [A-H],?)*(?: [A-H] \w+)?|\d) $", before):
        return True
    if prose[at] in "ACF" and before.endswith("¤ ") and not re.match(rf" {IS}\b", after):
        return True
    if re.match(rf" {LETTERED_THING}\b", after):
        return True
    if prose[at] not in "AE" or not re.search(r"(?:^|[.:!?\n\"“(>-])\s*$", before):
        return False
    verb = rf"{IS}|{AND}|{VERB}|(?!\w+(?:ics|ies|ens|as)\b)[a-z]+[^\Wsui]s(?! (?:of|is|has)\b)"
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
    if mentions(prose, ABOVE) and (above := _found(rf"\b(?i:the|as) above{_END}", prose)):
        return above
    like = "(?:[Ss]ame as|[Aa]s in|[Aa]s for|[Uu]nlike|[Ww]ie|[Cc]omme|[Ii]gual que)"
    return _found(rf"\b{like} (?:{_CAPITAL}|{_BRACKETED})", prose)


def joined_capitals(prose: str) -> list[str]:
    """The letters in "A and B are both gases"."""
    found = re.search(rf"\b([A-H])(?:,| {AND}) ([B-H])\b", prose)
    return list(found.groups()) if found and not _is_a_name(prose, found.start()) else []


def means_two(prose: str) -> bool:
    return bool(re.match(r"(?i)\W*(?:both|n?either|two|beide|amb|entramb|begge|båda)", prose))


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
    between = rf"(?: ?[,;→>–-]+ ?| |,? (?:then|{AND}) )"
    patterns = [
        rf"\b(?:{OPTION}|(?i:items?|steps?|with|matches))\s\(?{_CAPITAL}(?! {LETTERED_THING})",
        rf"\b{ORDINAL} options?\b",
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


_FILLER = "|".join((ONLY, ALL, AND, IS, VERDICT, THE, OPTION, "same|as|like|than|auch|wie"))


def sums_up(source: str) -> bool:
    """Whether an option is about all the others, as "All of the above" and "None of these" are."""
    if len(source) > 100 or not _is_among(source.partition(" ")[0].lstrip('*("'), ALL):
        return False
    prose = prose_of(source)
    words = re.findall(r"\w+", prose.lower())
    pointing = f"{ABOVE}|{THESE}|{OPTION}|{STATEMENT}|{VERDICT}"
    # "None of the above laws holds" sums up as well, but "All over Europe" does not.
    known = [_is_among(word, f"{pointing}|{GLUE}|{IS}") for word in words[1:]]
    is_pointing = any(_is_among(word, pointing) for word in words[1:])
    is_opening = re.match(
        rf"\w+ {GLUE}(?: {GLUE})? (?:{ABOVE}|{THESE})\b|.* (?:{ABOVE}|listed here)\W*$", prose
    )
    return (is_pointing and all(known)) or bool(is_opening)


def means_all(prose: str) -> bool:
    return bool(re.match(r"(?i)\W*(?:all|tou|tod|tutt|both|beide|amb|entramb|begge|båda)", prose))
