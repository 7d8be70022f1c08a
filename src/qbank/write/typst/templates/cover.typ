<% set air = '#v(2.5em)' if sheet.has_cover_page and sheet.margin else '' %>
<% if sheet.logo %>
#block(below: 0.8em)[<< sheet.logo >>]
<< air >>
<% endif %>
#grid(columns: (1fr, 7em), align: (left, right),
  [<< sheet.institution >><% if sheet.institution %>#linebreak()<% endif %><< sheet.course >>], [<< sheet.variant >>])
<< air >>
#block(above: 0.9em, text(1.578em)[#qb-strong[<< sheet.title >>]<% if sheet.subtitle %>#h(qb-em)<< sheet.subtitle >><% endif %>])
#block(width: 100%, above: 0.45em, below: 0.8em, inset: (bottom: 0.55em), stroke: (bottom: 0.8pt))[
  << [sheet.date, sheet.duration, sheet.points] | select | join('#"\xa0 ·  "') >>]
<< air >>
<% if sheet.blanks %>
#let qb-fill(share) = box(width: share, stroke: (bottom: 0.4pt))
#block(above: 1.7em, below: 0.9em)[
  << sheet.blanks[0] >> #qb-fill(2fr)<< '#h(2em)' if sheet.margin else '#qb-par()#v(0.6em)' >><< sheet.blanks[1] >> #qb-fill(1fr)]
<< air >>
<% endif %>
<% if sheet.instructions %>
#block(below: 0.8em)[<< sheet.instructions >>]
<< air >>
<% endif %>
<< sheet.score_table >>
<% if sheet.grades %>
#<< 'qb-center' if sheet.score_table else 'block' >>(text(calc.max(0.913, qb-small) * 1em)[<< sheet.grades >>])
<% endif %>
