"""An Anki deck as CSV."""
