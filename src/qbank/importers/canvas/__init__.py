"""Canvas's QTI 1.2."""
