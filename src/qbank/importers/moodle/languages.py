"""Texts in several languages, of which Moodle shows one."""

import re

from qbank.importers.entry import Entry

_BLOCK = re.compile(
    r"\\?\{mlang +(?P<codes>[\w ,-]+)\\?\}(?P<text>(?:(?!\\?\{mlang).)*+)\\?\{mlang *\\?\}"
    r"|<span(?=[^<>]*multilang)[^<>]*\blang\\?=[\"'](?P<code>[\w-]+)[^<>]*>"
    r"(?P<span>(?:(?!</?span).)*+)</span>",
    re.DOTALL | re.IGNORECASE,
)


def in_one_language(source: str, wanted: str, entry: Entry) -> str:
    if "lang" not in source or not (blocks := list(_BLOCK.finditer(source))):
        return source
    offered = list(dict.fromkeys(code for block in blocks for code in _codes(block)))
    kept = next((code for code in (wanted, wanted[:2], "other") if code in offered), offered[0])
    if len(offered) > 1 and not (wanted and kept in (wanted, wanted[:2], "other")):
        entry.flaw(
            f"its text is in several languages ({', '.join(offered)}), and the first was kept; "
            "to choose, import again with --language"
        )
    return _BLOCK.sub(lambda b: (b["text"] or b["span"] or "") if kept in _codes(b) else "", source)


def _codes(block: re.Match[str]) -> list[str]:
    listed = (block["codes"] or block["code"]).lower().replace("_", "-")
    return [code.strip() for code in listed.split(",")]
