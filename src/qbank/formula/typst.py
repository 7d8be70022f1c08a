"""Canonical TeX as Typst math, by way of math-core's MathML. Anything unknown is an error."""

from dataclasses import replace
from xml.etree.ElementTree import Element, fromstring

from qbank.formula.errors import FormulaError
from qbank.formula.mathml import to_mathml
from qbank.formula.mathml_nodes import NO_FENCE, css, is_fenced, stretches
from qbank.formula.typst_atoms import (
    THICK,
    Atom,
    ems,
    glyph,
    identifier,
    join,
    operator,
    space,
    words,
)

PREAMBLE = """\
#let qbtext(words, ..style) = text(font: "New Computer Modern", ..style, words)
#let qbcolor(color, body) = text(fill: rgb(color), body)
#let qbaccent(body, mark) = math.accent(body, mark, size: 0pt, dotless: false)
#let qbwide(body, mark) = math.accent(body, mark, dotless: false)
#let qbtight(body) = text(top-edge: "bounds", bottom-edge: "bounds", math.equation(body))
#let qbboxed(body) = box(stroke: 0.4pt, inset: 3pt, qbtight(math.display(body)))
#let qbhide(body) = hide(body)
#let qbhigh(body) = box(width: 0pt, box(width: 1000em, hide(qbtight(body))))
#let qbflat(body) = box(height: 0pt, hide(qbtight(body)))
#let qbruled(aligns: (), across: (), down: (), ..rows) = box(baseline: 50% - 0.25em, grid(
  columns: aligns.len(), align: aligns, inset: (x: 0.5em, y: 0.15em),
  ..across.map(y => grid.hline(y: y, stroke: 0.4pt)),
  ..down.map(x => grid.vline(x: x, stroke: 0.4pt)),
  // Each cell is as high as its row, which lines up the baselines.
  ..rows.pos().map(row => row.map(cell => box(qbtight(cell + qbhigh(row.join() + $|$))))).flatten(),
))
"""

# By MathML's character, and whether it stands over its base.
_ACCENTS = {
    **{
        (spacing, True): f"qbaccent(%s,\\u{{{ord(combining):x}}})"
        for spacing, combining in zip(
            "ˆ˜¯\u20d7˙¨\u20dbˇ˘´`˚",
            "\u0302\u0303\u0304\u20d7\u0307\u0308\u20db\u030c\u0306\u0301\u0300\u030a",
            strict=True,
        )
    },
    ("\u0302", True): r"qbwide(%s,\u{302})",
    ("→", True): r"qbwide(%s,\u{20d7})",
    ("←", True): r"qbwide(%s,\u{20d6})",
    ("↔", True): r"qbwide(%s,\u{20e1})",
    ("→", False): r"qbwide(%s,\u{20ef})",
    ("←", False): r"qbwide(%s,\u{20ee})",
    ("↔", False): r"qbwide(%s,\u{34d})",
    ("\u0332", True): "overline(%s)",
    ("\u0332", False): "underline(%s)",
    ("⏞", True): "overbrace(%s)",
    ("⏟", False): "underbrace(%s)",
}
_ENCLOSURES = {
    "box": "qbboxed(%s)",
    "updiagonalstrike": "cancel(%s)",
    "downdiagonalstrike": "cancel(%s,inverted:#true)",
    "updiagonalstrike downdiagonalstrike": "cancel(%s,cross:#true)",
}
_SCRIPTS = {
    "msub": "b",
    "msup": "t",
    "msubsup": "bt",
    "munder": "b",
    "mover": "t",
    "munderover": "bt",
}


def to_typst(tex: str, display: bool) -> str:
    """The source to put between dollar signs, in a document that has PREAMBLE."""
    return join(_atoms(fromstring(to_mathml(tex, display))), outermost=True)


def _unknown(what: str) -> FormulaError:
    message = f"this formula can't be set with Typst ({what})"
    return FormulaError("math-syntax", message, "write it more simply, or use --engine pdflatex")


def _atoms(children: Element | list[Element]) -> list[Atom]:
    return [atom for child in children for atom in _convert(child)]


def _source(*nodes: Element) -> str:
    return join(_atoms(list(nodes)))


def _convert(node: Element) -> list[Atom]:
    match node.tag:
        case "mi" | "mn":
            return [identifier(node)]
        case "mo":
            return operator(node)
        case "mrow":
            return _row(node)
        case "mspace":
            margin = css(node).get("margin-left", "0")
            return [space(ems(node.get("width", "0")) + ems(margin))]
        case "mtext":
            return [words(node)]
        case "mpadded":
            return _padded(node)
        case tag if tag in _SCRIPTS:
            return [_scripted(node)]
    return [Atom(_construct(node))]


def _construct(node: Element) -> str:
    match node.tag:
        case "mfrac" if "linethickness" not in node.attrib:
            return _sized(node, f"frac({_source(node[0])},{_source(node[1])})")
        case "msqrt":
            return f"sqrt({_source(*node)})"
        case "mroot":
            return f"root({_source(node[1])},{_source(node[0])})"
        case "mphantom":
            return f"qbhide({_source(*node)})"
        case "menclose" if node.get("notation") in _ENCLOSURES:
            return _ENCLOSURES[node.attrib["notation"]] % _source(*node)
        case "mtable":
            return _table(node)
    raise _unknown(node.tag)


def _sized(node: Element, source: str) -> str:
    if "displaystyle" not in node.attrib:
        return source
    if node.get("displaystyle") == "true":
        return f"display({source})"
    size = {"1": "script", "2": "sscript"}.get(node.get("scriptlevel", ""), "inline")
    return f"{size}({source})"


def _row(node: Element) -> list[Atom]:
    atoms = [_fenced(node)] if is_fenced(node) else _atoms(node)
    if color := css(node).get("color"):
        atoms = [Atom(f'qbcolor(#"{color}",{join(atoms)})')]
    return [Atom(_sized(node, join(atoms)))] if "displaystyle" in node.attrib else atoms


def _fenced(node: Element) -> Atom:
    first, *inside, last = node
    left, right = ems(first.get("lspace", "0")), ems(last.get("rspace", "0"))
    if len(inside) == 1 and inside[0].get("linethickness") == "0" and first.text == "(":
        above, below = inside[0]
        return Atom(_sized(inside[0], f"binom({_source(above)},{_source(below)})"), left, right)
    atoms = [_fence(first, "opening")]
    for child in inside:
        if stretches(child):
            atoms.append(Atom(f"mid({glyph(child.text or '')})", automatic=(THICK, THICK)))
        else:
            atoms += _convert(child)
    return Atom(f"lr({join([*atoms, _fence(last, 'closing')])})", left, right)


def _fence(node: Element, side: str) -> Atom:
    if node.text == NO_FENCE:
        return Atom("#h(0.12em)")
    return Atom(f'class("{side}",{glyph(node.text or "")})')


def _padded(node: Element) -> list[Atom]:
    if len(node) == 1 and node[0].tag == "mphantom" and {"width", "height"} & {*node.attrib}:
        return [Atom(f"{'qbhigh' if 'width' in node.attrib else 'qbflat'}({_source(*node[0])})")]
    style = css(node)
    left, right = (ems(style.get(f"padding-{side}", "0")) for side in ("left", "right"))
    return [Atom(_source(*node), left, right)]


def _scripted(node: Element) -> Atom:
    base, *scripts = node
    if "accent" in node.attrib or "accentunder" in node.attrib:
        template = _ACCENTS.get((scripts[0].text or "", node.tag == "mover"))
        if template is None or len(scripts) > 1:
            raise _unknown("an accent")
        if scripts[0].get("stretchy") == "true":
            template = template.replace("qbaccent", "qbwide")
        return Atom(template % _source(base))
    atoms = [atom for atom in _convert(base) if atom.source or atom.left]
    atom = atoms[0] if len(atoms) == 1 and atoms[0].source else Atom(join(atoms))
    source = atom.source
    if node.tag.startswith("msu"):
        source = source if base.tag in ("mi", "mn") else f"scripts({source})"
    elif base.tag == "mo" and all(map(_is_arrow_label, scripts)):
        source = f"limits(stretch({glyph(base.text or '')}))"
        scripts = [script[0] for script in scripts]
        atom = replace(atom, left=0, right=0)
    elif not (atom.moves_limits and base.tag == "mo"):
        source = f"limits({source})"
    places = zip(_SCRIPTS[node.tag], scripts, strict=True)
    attached = ",".join(f"{place}:{_source(script)}" for place, script in places)
    return replace(atom, source=f"attach({source},{attached})")


def _is_arrow_label(node: Element) -> bool:
    """math-core stacks the label of \\xrightarrow on a space that sets the arrow's least width."""
    return node.tag in ("mover", "munder") and node[1].get("width") == "3.5em"


def _table(node: Element) -> str:
    cells = [cell for row in node for cell in row]
    if any("border" in part.get("style", "") for part in (node, *cells)):
        return _ruled_table(node)
    if node.get("scriptlevel") == "1":
        gaps = "column-gap:#0.3em,row-gap:#0.1em"
    else:
        gaps = f"column-gap:#1em,row-gap:#{0.5 if node.get('displaystyle') == 'true' else 0.2}em"
    paired = node.get("displaystyle") == "true" and "right" in map(_alignment, cells)
    body = ";".join(
        ",".join(_sized(node, cell) for cell in (_pairs(row) if paired else map(_cell, row)))
        for row in node
    )
    return f"mat(delim:#none,{gaps},{body or _source()})"


def _alignment(cell: Element) -> str:
    return css(cell).get("text-align", "center")


def _pairs(row: Element) -> list[str]:
    """The cells of `aligned`, two to a column, meeting at the alignment point."""
    sources = [_source(*cell) for cell in row] + [_source()]
    return [f"{sources[index]}&{sources[index + 1]}" for index in range(0, len(row), 2)]


def _cell(cell: Element) -> str:
    template = {"left": "&%s", "right": "%s&"}.get(_alignment(cell), "%s")
    return template % _source(*cell)


def _ruled_table(node: Element) -> str:
    rows = list(node)
    widest = max(rows, key=len)
    down = [0] if "border-left" in css(node) else []
    down += [before + 1 for before, cell in enumerate(widest) if "border-right" in css(cell)]
    across = [0] if "border-top" in css(node) else []
    across += [above for above, row in enumerate(rows) if "border-top" in css(row[0])]
    # A line below the table comes as the top line of one more, empty, row.
    if len(rows) > 1 and len(rows[-1]) == 1 and not len(rows[-1][0]):
        rows.pop()
    lists: dict[str, list[str] | list[int]] = {
        "aligns": [_alignment(cell) for cell in widest],
        "across": across,
        "down": down,
    }
    options = "".join(
        f"{name}:#({''.join(f'{x},' for x in items)})," for name, items in lists.items()
    )
    # Without the blank, Typst would take the semicolon as the end of a cell's closing #h(…).
    body = "".join(
        ",".join([_source(*cell) for cell in row] + [_source()] * (len(widest) - len(row))) + " ;"
        for row in rows
    )
    return f"qbruled({options}{body})"
