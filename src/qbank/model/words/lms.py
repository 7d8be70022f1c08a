"""Words printed in Moodle and Anki alone: English, German, French, Spanish, Norwegian."""

WORDS: dict[str, tuple[str, str, str, str, str]] = {}
