"""Words printed on the practice page alone: English, German, French, Spanish, Norwegian."""

WORDS: dict[str, tuple[str, str, str, str, str]] = {}
