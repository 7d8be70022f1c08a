from qbank.pdf.printable import unprintable as limits

__all__ = ["limits"]
