"""`qbank review`: a local page for what the scanner could not settle."""
