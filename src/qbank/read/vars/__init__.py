"""Random numbers: expressions, their printing, and drawing a question with them."""
