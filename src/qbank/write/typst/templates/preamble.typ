#set document(title: << title >>, date: none)
// Lengths are given to these functions in qb-em, the size of body text.
#let qb-em = << font_size or 10.909 >>pt
#let qb-pt = qb-em / 10.909
// The size of small type, of which large print has none.
#let qb-small = << 1 if font_size else 0.822 >>
#let qb-foot = 13mm + 11mm * (qb-pt / 1pt)
#let qb-paper = << '(215.9mm, 279.4mm)' if paper == 'letter' else '(210mm, 297mm)' >>
#let qb-height = qb-paper.at(1) - 20mm - qb-foot
#set page(
  width: qb-paper.at(0),
  height: qb-paper.at(1),
  margin: (x: (qb-paper.at(0) - << line >> * qb-em) / 2, top: 20mm, bottom: qb-foot),
  footer-descent: 8.5mm * (qb-pt / 1pt),
)
#set text(
  font: (
    (name: "New Computer Modern", covers: regex("[^←-⋿]")), // Most text needs no second try.
    (name: "New Computer Modern Math", covers: regex("[←-⋿]")),
    "New Computer Modern", "Libertinus Serif", "New Computer Modern Math",
  ),
  size: qb-em, lang: "<< language >>", hyphenate: false,
  ligatures: false, // They would turn -- into a dash.
  top-edge: 0.75em, bottom-edge: -0.25em,
)
#set par(leading: 0.242em, spacing: 0.69em)
#set block(spacing: 0.242em)
<< formulas >>
#let qb-space(ems) = (0.242 + ems) * qb-em

#let qb-page() = context counter(page).display()
#let qb-pages() = context counter(page).final().first()

// Keeping things together.
// A sticky block that would be split moves to the next page, and unlike an unbreakable one it
// still breaks if it is longer than that. Measuring it instead would take three times as long.
#let qb-keep(whole, above, body) = {
  block(width: 100%, above: qb-space(above), sticky: whole, body)
  if whole { block(above: 0pt, rect(width: 0pt, height: 0pt, stroke: 0pt + white)) }
}
// With a parbreak() it is a paragraph, whose lines Typst remembers wherever it falls on a page.
#let qb-stem(body) = block(sticky: true, body + parbreak())
#let qb-lead(kind, body) = if kind == "holds" { qb-stem(body) } else {
  qb-keep(kind == "whole", 0, body)
}

// Text.
#let qb-par() = parbreak() + v(qb-space(0.45), weak: true)
#let qb-gap() = h(1em, weak: true)
#let qb-seam() = box()
#let qb-strong(body) = text(weight: "bold", body)
#let qb-emphasis = emph
#let qb-mono(size, body) = text(
  font: "DejaVu Sans Mono", size: size * 0.796em,
  top-edge: 0.94em, bottom-edge: -0.31em, body,
)
#let qb-code(body) = qb-mono(1, body)
#let qb-points(body) = box[(#body)]
#let qb-hint = emph
#let qb-faint(body) = block(above: qb-space(0.45), text(qb-small * 1em, fill: luma(35%), body))
#let qb-link = link
#let qb-blank(width, label) = box(
  width: width * qb-em, outset: (bottom: 0.5pt), stroke: (bottom: 0.4pt),
  align(center, text(font: "New Computer Modern", qb-small * qb-em, label)),
)

// Blocks.
#let qb-label(indent, label) = h(-indent * qb-em) + box(width: indent * qb-em, label)
#let qb-indented(indent, body) = block(
  width: 100%, above: qb-space(0.25), inset: (left: indent * qb-em), body,
)
#let qb-hang(indent, label, body) = qb-indented(
  indent, qb-label(indent, label) + body + parbreak(),
)
#let qb-beside(indent, label, body) = block(above: qb-space(0.25), grid(
  columns: (indent * qb-em, 1fr), label, body,
))
#let qb-list(body) = block(spacing: qb-space(0.3), body)
#let qb-quote(body) = block(spacing: qb-space(0.45), inset: (left: 1.5 * qb-em), body)
#let qb-center(body) = block(width: 100%, spacing: qb-space(0.6), align(center, body))
#let qb-shrunk(width, body) = {
  let size = measure(body)
  let factor = calc.min(width / (size.width + 0.01pt), 0.85 * qb-height / (size.height + 0.01pt))
  if factor >= 1 { body } else {
    scale(factor * 100%, reflow: true, box(width: size.width + 0.01pt, body))
  }
}
#let qb-display(body) = block(width: 100%, spacing: qb-space(0.65), breakable: false,
  layout(area => align(center, qb-shrunk(area.width, body))))
#let qb-fit(width, body) = context box(qb-shrunk(width * qb-em, body))
#let qb-figure(name, width) = box(baseline: 100% - 0.75em, image(name, width: width * qb-em))
#let qb-listing(whole, size, lines) = block(spacing: qb-space(0.45), inset: (left: 1.5 * qb-em),
  qb-keep(whole == 1, 0, qb-mono(size, lines)))
#let qb-line(body) = block(spacing: 0.17em, box(width: 200%, height: 1.25em, body))
#let qb-hook() = text(fill: luma(50%), "↪ ")
#let qb-table(style, alignments, ..cells) = {
  let count = alignments.len()
  if style == "ruled" {
    grid(columns: count, align: alignments.map(side => side + horizon),
      inset: (x: 0.6em, y: 0.25em), stroke: 0.4pt, ..cells)
  } else {
    block(stroke: (y: 0.8pt), inset: (y: 2pt), grid(
      columns: count, align: alignments, inset: (x: 0.6em, top: 0.32em, bottom: 0.2em),
      ..if style == "headed" { (grid.hline(y: 1, stroke: 0.4pt),) }, ..cells,
    ))
  }
}
#let qb-row(cells) = block(above: qb-space(0.3), breakable: false, box(width: 101%, cells))
#let qb-cell(width, side, body) = box(
  width: width * qb-em, align((left: left, center: center, right: right).at(side), body),
)

// Where the student answers.
#let qb-choices(whole, body) = qb-keep(whole == 1, 0.5, body)
#let qb-letter(body) = qb-strong(text(<< '1em' if font_size else '0.913em, top-edge: 0.82em' >>, body))
#let qb-mark(shape, ticked, width) = box(width: width * qb-em, height: 7.5 * qb-pt, {
  let side = 9.2 * qb-pt
  place(top + left, dy: -0.7 * qb-pt, shape(width: side, height: side, stroke: 0.55 * qb-pt))
  if ticked == 1 {
    set line(stroke: (thickness: 1.3 * qb-pt, cap: "round"))
    for (from, to) in ((1.5, 6.3), (6.3, 1.5)) {
      place(top + left, line(start: (2.2 * qb-pt, from * qb-pt), end: (7 * qb-pt, to * qb-pt)))
    }
  }
})
#let qb-circle = qb-mark.with(ellipse)
#let qb-square = qb-mark.with(rect)
#let qb-slot(body) = box(width: 1.9 * qb-em, stroke: 0.5 * qb-pt, inset: (y: 0.28em),
  align(center, qb-strong(if body == [] { hide[A] } else { body })))
#let qb-rule(width) = box(
  width: width * qb-em, height: 1.5em, outset: (bottom: 0.2em), stroke: (bottom: 0.037em),
)
#let qb-write(body) = block(above: qb-space(0.5), body)
#let qb-lines(count) = for index in range(count) {
  block(width: 100%, height: 2 * qb-em, above: 2.5 * qb-pt, breakable: false,
    sticky: index < count - 1 and (index < 4 or index >= count - 3),
    stroke: (bottom: 0.3 * qb-pt + luma(70%)))
}
#let qb-score() = box(width: 1.8 * qb-em, height: 1.6 * qb-em)

// Headings, questions and their keys.
#let qb-section(label, title, points) = block(
  width: 100%, above: qb-space(1.9), sticky: true, breakable: false,
  inset: (bottom: 3 * qb-pt), stroke: (bottom: 0.5pt),
  qb-cell(<< line - 6 >>, "left", text(1.096em, qb-strong(label + h(0.8em, weak: true) + title)))
    + h(1fr) + points,
)
#let qb-question(whole, indent, above, body) = qb-keep(
  whole, above, block(width: 100%, inset: (left: indent * qb-em), body),
)
#let qb-key(body) = block(
  width: 100%, above: qb-space(0.45), outset: (left: -0.75pt), inset: (left: qb-em),
  stroke: (left: 1.5pt + luma(70%)), body,
)
<< style >>
