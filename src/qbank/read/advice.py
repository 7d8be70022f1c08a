"""The fix for a key or keyword that is not known here."""

from collections.abc import Collection

from qbank.model.findings import suggest
from qbank.read.keys import OWN_KEYS, QUESTION, Keys

# Words from other tools that are too far from ours for a spelling match.
_SYNONYMS = {
    **dict.fromkeys(("question", "prompt", "stem"), "text"),
    **dict.fromkeys(("choices", "answers"), "options"),
    **dict.fromkeys(("marks", "score"), "points"),
    **dict.fromkeys(("feedback", "reason"), "why"),
    **dict.fromkeys(("multiple-choice", "multichoice", "mcq", "single"), "choice"),
    "explanation": "solution",
    "correct": "right",
    "incorrect": "wrong",
    "essay": "open",
}
# Where the answer goes in each type that has no key of that name, known by its own key.
_ANSWERS = {
    "options": "mark each of the options as - right: … or - wrong: …",
    "statements": "list statements, each as - true: … or - false: …",
    "blanks": "give each of the blanks its own answer",
    "pairs": "the pairs are the answer: list each left with its right",
    "items": "the items are the answer: list them in the right order",
    "parts": "give each of the parts its own answer",
}


def for_word(typed: str, known: Collection[str]) -> str:
    synonym = _SYNONYMS.get(typed.lower(), "")
    if synonym in known:
        return f"did you mean {synonym}?"
    return suggest(typed, known, is_keyword=True)


def for_key(typed: str, keys: Keys) -> str:
    if ":" in typed:
        return "put a plain space after the colon"
    if "left" in keys and typed not in _SYNONYMS:
        return "write each pair as {left: …, right: …}"
    if "type" in keys and "shuffle" in keys:
        if typed == "answer" and "options" in keys and "text" not in keys:
            return f"{_ANSWERS['options']}, or give the cloze a list of words"
        if typed == "answer":
            listed = (help for key, help in _ANSWERS.items() if key in keys)
            return next(listed, "did you mean solution?")
        if owners := [type for type, own in OWN_KEYS.items() if typed in own]:
            return f"it belongs to the type {' or '.join(owners)}: change the type, or remove it"
        if typed in QUESTION:
            return "move it to the question that this is in"
        if typed == "why":
            return "did you mean solution? A why belongs to an option, lined up under its text"
    return for_word(typed, keys)


def for_mapping(keys: Keys) -> str:
    """For text that stands where these keys belong."""
    required = [name for name, key in keys.items() if key.required]
    if not required:
        return "give each key a line of its own, with a space after the colon"
    shown = ["type", "answer"] if required == ["type"] and "text" not in keys else required
    return f"write it as {{{', '.join(f'{name}: …' for name in shown)}}}"
