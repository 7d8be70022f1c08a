// Functions that follow any preamble, a user's own included.
// Hebrew or Arabic would mirror the page, and put options by the wrong letters.
#set text(dir: ltr)
#let qb-small = if qb-em > 11pt { 1 } else { 0.822 }
// The variant's name stays out of the page's style, so that Typst can reuse the others' layout.
#let qb-variant = state("qb-variant")
#let qb-footer(title, number, body) = {
  set page(footer: text(qb-small * 1em)[#title#h(1fr)#context qb-variant.final()#h(2em)#number])
  body
}
#let qb-newpage() = pagebreak(weak: true)
// It takes no room, so that it never gets a page of its own, and the last page is not filled out.
#let qb-end(body) = place(center, dy: 1em, qb-strong(body)) + v(100000fr)

// A question is a row of pieces, with no block around them, so that its answer space can grow.
// A sticky block that would be split moves to the next page; this ends a run of them.
#let qb-release = block(spacing: 0pt, rect(width: 0pt, height: 0pt, stroke: 0pt + white))
#let qb-piece(left, right, above, sticky, body, block: block) = block(
  width: 100%, above: qb-space(above), below: 0pt, sticky: sticky,
  inset: (left: left * qb-em, right: right * qb-em), body,
)
#let qb-margin(width, body) = box(
  width: 0pt, box(width: width * qb-em, align(right, text(0.822em, body))),
)

// Blanks in the text.
#let qb-under = box.with(outset: (bottom: 0.05em), stroke: (bottom: 0.037em))
#let qb-tag(label) = text(font: "New Computer Modern", qb-small * qb-em, label)
// The cells of a row are aligned at the top, so in a table the room to write goes below.
#let qb-writein(width, in-table, label) = qb-under(
  width: width * qb-em, inset: if in-table == 1 { (bottom: 0.7em) } else { (top: 0.8em) },
  qb-tag(label),
)
#let qb-filled(label, body) = qb-under(inset: (right: 0.2em), qb-tag(label) + h(0.4em) + body)

// Answer space.
#let qb-pitch = 2.229 * qb-em
#let qb-drawn(kind, width, height) = {
  let stroke = 0.028 * qb-em + luma(70%)
  let across(y, length) = place(dy: y, line(length: length, stroke: stroke))
  if kind == "lines" {
    for at in range(int(height / qb-pitch + 0.01)) { across((at + 1) * qb-pitch, width) }
  } else if kind == "box" {
    place(dy: 0.6em, rect(width: width, height: height - 0.6 * qb-em, stroke: 0.037em))
  } else {
    let side = 1.299 * qb-em // 5 mm
    let (rows, columns) = (int((height - 0.6 * qb-em) / side), int(width / side))
    for at in range(rows + 1) { across(0.6em + at * side, columns * side) }
    for at in range(columns + 1) {
      place(dx: at * side, dy: 0.6em, line(angle: 90deg, length: rows * side, stroke: stroke))
    }
  }
}
#let qb-room(kind, count) = count * qb-pitch + if kind == "lines" { 0pt } else { 0.6 * qb-em }
#let qb-frame(kind, count) = block(
  width: 100%, height: qb-room(kind, count), above: 0pt, breakable: false,
  layout(area => qb-drawn(kind, area.width, area.height)),
)
// The first block reserves the least room, and the second draws over it and its own share.
#let qb-grow(kind, count, left, right) = {
  let least = qb-room(kind, count)
  block(width: 100%, height: least, spacing: 0pt, breakable: false, sticky: true)
  block(
    width: 100%, height: count * 1fr, spacing: 0pt, inset: (left: left * qb-em, right: right * qb-em),
    layout(area => place(dy: -least, qb-drawn(kind, area.width, least + area.height))),
  )
}
