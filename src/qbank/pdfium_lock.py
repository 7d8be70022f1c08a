"""PDFium must not be called by two threads at once, even for different documents."""

from threading import RLock

PDFIUM = RLock()
