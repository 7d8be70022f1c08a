"""The practice page: one HTML file that marks answers offline."""
