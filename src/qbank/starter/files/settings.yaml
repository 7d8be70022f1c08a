# This file marks the root of a bank. Every other YAML file here holds questions,
# except those in exams/, which describe exams.

# Choose the id before your first export: Anki cards are tied to it.
id: my-course
course: My course
language: en  # or de, fr, es, nb, pt, it, nl, sv; any other with your own labels
paper: a4  # or letter

macros:
  R: \mathbb{R}
