"""The blueprint that gives an imported paper back."""

import re
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction

from qbank.importers import yaml_writer
from qbank.importers.checking import Written
from qbank.importers.entry import Entry, Fields, Paper, Section
from qbank.importers.markup.texts import Html, has_content
from qbank.importers.stated_choice import stated_choice
from qbank.model.numbers import exact


def texts_of(paper: Paper) -> Iterator[tuple[Html, Entry]]:
    """Each as the text of a question, so that it can be converted and checked like one."""
    around = [text for section in paper.sections for text in (section.title, section.text)]
    for text in filter(has_content, (paper.title, paper.instructions, paper.appendix, *around)):
        fields = {"type": "open", "text": text}
        yield text, Entry(paper.path, 1, fields=fields, images=dict(paper.images))


def blueprint(paper: Paper, texts: Mapping[Html, Written], figures: str, notes: list[str]) -> str:
    """Empty if no question is ready. `figures` leads from the blueprint to the images."""

    def worded(**given: Html) -> Fields:
        fields = {}
        for key, text in given.items():
            if (found := texts.get(text)) and found.entry.flaws:
                notes.append(f"{paper.path}: the blueprint lacks its {key}: {found.entry.flaws[0]}")
            elif found:
                fields[key] = found.fields["text"].replace("](figures/", f"]({figures}/")
        return fields

    sections = [
        _section(section, worded, stated_choice(paper, section, notes))
        for section in paper.sections
        if _ready(section)
    ]
    if not sections:
        return ""
    if all(section.get("bonus") for section in sections):
        sections = [{**section, "bonus": False} for section in sections]
    is_plain = len(sections) == 1 and sections[0].keys().isdisjoint(
        {"title", "text", "bonus", "choose"}
    )
    fields = {
        **worded(title=paper.title),
        **({"date": paper.date} if paper.date else {}),
        **worded(instructions=paper.instructions),
        **(sections[0] if is_plain else {"numbering": "continuous", "sections": sections}),
        **worded(appendix=paper.appendix),
    }
    gaps = "".join(_gaps(paper))
    head = f"# Add these drafts once they are ready:\n{gaps}" if gaps else ""
    return head + yaml_writer.document(fields)


def _ready(section: Section) -> list[Entry]:
    return [entry for entry in section.entries if not (entry.flaws or entry.left_out)]


def _section(section: Section, worded: Callable[..., Fields], choose: int | None) -> Fields:
    ready = _ready(section)
    ids = [entry.id for entry in ready]
    fields = worded(title=section.title, text=section.text)
    if "title" in fields:
        fields["title"] = re.sub(r"\\?\s*\n\s*", " ", fields["title"])
    if section.bonus:
        fields["bonus"] = True
    if choose:
        fields["choose"] = str(choose)
    if section.drawn is None:
        return {**fields, "include": ids}
    count = min(section.drawn, len(ids))
    points = exact(sum((entry.points for entry in ready[:count]), Fraction(0)))
    return {**fields, "points": points, "count": str(count), "from": {"id": ids}}


def _gaps(paper: Paper) -> Iterator[str]:
    before = "at the start"
    for entry in (entry for section in paper.sections for entry in section.entries):
        if entry.flaws and not entry.left_out:
            yield f"#   {entry.id}, {before}\n"
        before = f"after {entry.id}"
