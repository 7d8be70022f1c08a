<% if section.label or section.title %>
#qb-section[<< section.label >>][<< section.title >>][<< section.points >>]
<% endif %>
<% if section.text %>
#block(above: 0.8em, sticky: << 'true' if section.questions else 'false' >>)[<< section.text >>]
<% endif %>
<< questions >>
