"""Exams, solutions and catalogues as Word documents."""
