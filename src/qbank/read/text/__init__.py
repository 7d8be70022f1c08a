"""qbank's Markdown: math comes first, and nothing that an author typed may vanish."""
