"""A compiler for exam questions."""

__version__ = "0.1.0"
