"""Items and a test in QTI 2.1."""
