#set page(footer: text(qb-small * 1em)[<< sheet.running_title >>#h(1fr)<< sheet.variant >>#h(2em)<< sheet.page >>])
<< cover >>
<< sections >>
<% if sheet.total %>
#block(width: 100%, above: 1.4em, inset: (top: 0.6em), stroke: (top: 0.4pt), qb-strong[<< sheet.total >>])
<% endif %>
<% if sheet.end %>
#qb-end[<< sheet.end >>]
<% endif %>
