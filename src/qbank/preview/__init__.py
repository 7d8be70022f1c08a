"""`qbank preview`: the practice page, served to its author and kept up to date."""
