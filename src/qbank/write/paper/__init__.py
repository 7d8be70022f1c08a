"""A paper as it is to look, whichever engine prints it."""
