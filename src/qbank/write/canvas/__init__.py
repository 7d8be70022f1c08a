"""Quizzes for Canvas, in its dialect of QTI 1.2."""
