"""Moodle's formats: XML, GIFT and Aiken."""
