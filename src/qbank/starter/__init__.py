"""What a new author needs: a first bank, and a schema for the editor."""
