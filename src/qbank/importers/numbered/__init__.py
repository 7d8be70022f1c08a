"""Numbered questions in plain text, Markdown and Word."""
