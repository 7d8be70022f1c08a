#qb-question(<< 'true' if question.height <= question.keep else 'false' >>, << question.indent >>, << 0.8 if question.is_part else 1.2 >>)[
<% set label = '#qb-label(' ~ question.indent ~ ', qb-strong[' ~ question.label ~ '])' %>
<% set points = question.points and '#qb-points[' ~ question.points ~ '] ' %>
<% if question.title %>
#qb-stem[<< label >>#qb-strong[<< question.title >>] << points >>]
<% endif %>
<% if question.text or question.hint or points and not question.title %>
#qb-lead("<< question.lead >>")[<< '' if question.title else label ~ points >><< question.text >>
<% if question.hint %>#qb-hint[<< question.hint >>]<% endif %>]
<% endif %>
<< parts >><< question.fields >>
<% if question.key %>
#qb-key[
<% for note in question.key %>
<< note.text >>#qb-par()
<% endfor %>
]
<% endif %>
]
