"""Sheets as Typst."""
