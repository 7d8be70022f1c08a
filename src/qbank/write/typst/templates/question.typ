<% set whole = question.height <= question.keep and not question.parts %>
<% set piece = '#qb-piece(' ~ question.offset ~ ', ' ~ (sheet.margin or 0) ~ ', ' %>
<% set key = '#qb-key[' ~ question.notes | join('#qb-par()\n') ~ ']' if question.notes else '' %>
<% set key_apart = question.parts or question.holds_next and not whole %>
<% set in_margin = question.points and sheet.margin and not question.parts %>
<% set points = '#qb-points[' ~ question.points ~ '] ' if question.points and not in_margin else '' %>
<% set label = '#qb-label(' ~ question.indent ~ ', qb-strong[' ~ question.label ~ '])' %>
<% if in_margin %>
<% set label = label ~ '#qb-margin(' ~ sheet.line ~ ' - ' ~ question.offset ~ ', [' ~ question.points ~ '])' %>
<% endif %>
<< piece >><< 0.8 if question.is_part else 1.2 >>, << 'true' if whole or question.parts and question.lead != 'loose' else 'false' >>)[
<% if question.references %>
#qb-stem[<< question.references >>]
<% endif %>
<% if question.title %>
#qb-stem[<< label >>#qb-strong[<< question.title >>] << points >>]
<% endif %>
<% if question.text or question.hint or question.label and not question.title %>
<< '#' if whole or question.parts else '#qb-lead("' ~ question.lead ~ '")' >>[<< '' if question.title else label ~ points >><< question.text >>
<% if question.hint %>#qb-hint[<< question.hint >>]<% endif %>]
<% endif %>
<< question.choices if question.grows else question.fields >>
<< '' if key_apart else key >>
]
<% if question.grows %>
<< question.space >>
<% if question.answer_line %>
<< piece >>0.5, true)[<< question.answer_line >>]
<% endif %>
<% endif %>
<% if question.parts %>
<< '#qb-release' if question.lead == 'whole' else '' >>
<< parts >>
<% elif whole and not question.holds_next %>
#qb-release
<% endif %>
<% if key and key_apart %>
<< piece >>0.45, << 'true' if question.holds_next else 'false' >>)[<< key >>]
<% endif %>
