"""From a bank to numbered papers: selection, shuffling and the manifest."""
