"""Sheets as LaTeX."""
