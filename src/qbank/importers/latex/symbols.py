"""Commands that print a character or a few."""

import re
import unicodedata
from functools import cache

ACCENTS = {f"\\{accent}" for accent in "'`^\"~=.cvuHrkdb"}
_NAMED = (
    "LaTeX=LaTeX TeX=TeX hrulefill=_____ dotfill=_____ textless=< textgreater=> textbar=| S=§ "
    'textunderscore=_ textasciitilde=~ textasciicircum=^ P=¶ pounds=£ euro=€ textquotedbl=" '
    "textquotesingle=' slash=/ glqq=„ grqq=“ glq=‚ grq=‘ flqq=« frqq=» lq=‘ rq=’ checkmark=✓ "
    "Checkmark=✓ Square=□ Box=□ square=□ textbackslash=\\ textdegree=° dots=… ldots=… %=% &=& "
    "#=# _=_ {={ }=} $=$ og=«\xa0 fg=\xa0» ,=\xa0 textmu=µ ier=er ieme=e no=n° textbullet=•"
)
_WORDS = {
    f"\\{pair[0]}{pair[1:].partition('=')[0]}": pair[1:].partition("=")[2]
    for pair in _NAMED.split(" ")
}
_WORDS |= dict.fromkeys(("\\ ", "\\\n", "\\\t", "\\;", "\\:"), " ") | {"\\!": ""}
DINGBATS = {"51": "✓", "52": "✔", "53": "✕", "55": "✗", "56": "✘", "72": "★", "108": "●"}
DINGBATS |= {str(172 + at): digit for at, digit in enumerate("①②③④⑤⑥⑦⑧⑨⑩")}
_LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”", "`": "‘", "?`": "¿", "!`": "¡"}
_GERMAN = dict(zip("aouAOUs`'<>=", "äöüÄÖÜß„“«»-", strict=True)) | {"-": "", "|": ""}
_LIGATURE = re.compile("---?|``?|''|[?!]`")


def with_ligatures(text: str, language: str) -> str:
    if language == "de":
        text = re.sub('"(.)', lambda found: _GERMAN.get(found[1], found[0]), text)
    return _LIGATURE.sub(lambda found: _LIGATURES[found[0]], text)


@cache
def symbol(source: str) -> str | None:
    """What an accent or a symbol prints; None if it is neither."""
    if source in _WORDS or source in ("\\~{}", "\\^{}"):
        return _WORDS.get(source, source[1])
    from pylatexenc.latex2text import LatexNodes2Text, get_default_latex_context_db

    spec = get_default_latex_context_db().get_macro_spec(source[1:].partition("{")[0])
    replacement = getattr(spec, "simplify_repl", None)
    if "{" in source[2:] and replacement:
        return unicodedata.normalize("NFC", LatexNodes2Text().latex_to_text(source))
    return replacement if isinstance(replacement, str) and len(replacement) == 1 else None
