"""Papers as Typst."""
