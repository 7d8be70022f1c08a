#show: qb-footer.with[<< sheet.running_title >>][<< sheet.page >>]
#qb-variant.update[<< sheet.variant >>]
<< cover >>
<< sections >>
<% if sheet.total %>
#block(width: 100%, above: 1.4em, inset: (top: 0.6em), stroke: (top: 0.4pt), qb-strong[<< sheet.total >>])
<% endif %>
<% if sheet.end %>
#qb-end[<< sheet.end >>]
<% endif %>
