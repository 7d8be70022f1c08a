"""Drawing a plot with Typst."""
