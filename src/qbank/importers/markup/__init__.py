"""Other programs' text, by way of HTML, as qbank's Markdown."""
