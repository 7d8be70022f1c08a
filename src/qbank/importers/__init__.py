"""Other programs' question files, turned into a bank's YAML."""
