"""Papers written in LaTeX."""
