"""A finished Moodle quiz, as a backup to restore."""
