"""Running an engine to make PDFs."""
