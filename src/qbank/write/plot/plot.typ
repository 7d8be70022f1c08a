#set page(width: auto, height: auto, margin: 4pt, fill: white)
#set document(date: none)
#set text(
  font: ("New Computer Modern", "Libertinus Serif", "New Computer Modern Math"),
  size: 10pt, ligatures: false, hyphenate: false,
)
#set par(leading: 0.4em)
#set super(typographic: false, size: 0.72em)
#set sub(typographic: false, size: 0.72em)

// Places are in points, from the lower left corner of the axes.
#let at(x, y) = (x * 1pt, (high - y) * 1pt)
#let pen(color, dash) = (paint: color, thickness: 1.2pt, dash: dash, join: "round")
#let lines(stroke, strokes) = place(curve(stroke: stroke, ..strokes.map(points => (
  curve.move(at(..points.at(0))), ..points.slice(1).map(point => curve.line(at(..point))),
)).flatten()))
#let mark(kind, color) = {
  let style = (fill: if kind < 4 { color } else { white }, stroke: 0.7pt + color)
  let shape = calc.rem(kind, 4)
  if shape == 0 { circle(radius: 1.9pt, ..style) }
  else if shape == 1 { square(size: 3.5pt, ..style) }
  else if shape == 2 { polygon.regular(vertices: 3, size: 5.5pt, ..style) }
  else { polygon.regular(vertices: 4, size: 5.2pt, ..style) }
}
#let pinned(x, y, alignment, body) = place(dx: x * 1pt, dy: (high - y) * 1pt, box(
  width: 0pt, height: 0pt,
  place(alignment, box(width: 900pt, height: 900pt, align(alignment, body))),
))
#let marks(body, points) = for (x, y) in points { pinned(x, y, center + horizon, body) }
#let bar(fill, width, height) = rect(
  width: width * 1pt, height: height * 1pt, fill: fill, stroke: 0.5pt,
)
#let bars(fill, all) = for (left, right, bottom, top) in all {
  place(dx: left * 1pt, dy: (high - top) * 1pt, bar(fill, right - left, top - bottom))
}

#let plot(across, up, slot, x-label, y-label, legend, body) = context {
  let small = text.with(size: 9pt)
  let widest(labels) = calc.max(0pt, ..labels.map(label => measure(small(label)).width))
  let labels = across.map(tick => tick.at(1))
  // Names that don't fit under their bars stand on end.
  let is-turned = slot > 0 and widest(labels) > (slot - 2) * 1pt
  let under = labels.map(label => if is-turned {
    let width = calc.min(widest(labels), 90pt)
    rotate(-90deg, reflow: true, box(width: width, align(right, small(label))))
  } else { small(label) })
  let depth = calc.max(0pt, ..under.map(label => measure(label).height))
  let overhang = if slot > 0 { 0pt } else { widest(labels) / 2 }
  let margin = calc.max(overhang, widest(up.map(tick => tick.at(1))) + 5pt)
  let beside(width, label) = if label != none {
    box(width: width * 1pt, inset: (y: 3pt), align(center, label))
  }
  grid(
    columns: (auto, margin, wide * 1pt, calc.max(overhang, 6pt)),
    rows: (6pt, high * 1pt, depth + 8pt, auto),
    grid.cell(x: 0, y: 1, rotate(-90deg, reflow: true, beside(high, y-label))),
    grid.cell(x: 2, y: 1, {
      body
      for ((x, _), label) in across.zip(under) { pinned(x, -5, center + top, label) }
      for (y, label) in up { pinned(-4, y, right + horizon, small(label)) }
    }),
    grid.cell(x: 2, y: 3, beside(wide, x-label)),
    grid.cell(x: 2, y: 4, beside(wide, if legend != () {
      small(legend.map(((key, label)) => box(grid(
        columns: 2, gutter: 4pt, align: horizon + left, key, label,
      ))).join(h(1.2em, weak: true)))
    })),
  )
}
