<%# Set rules, show rules and #let of your own go here. #%>
