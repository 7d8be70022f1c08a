"""Warnings about a bank that could be read, and the run that gathers all findings."""
