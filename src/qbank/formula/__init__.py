"""LaTeX math: checked once into a canonical form, then written for each target."""
