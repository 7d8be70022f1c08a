- id: qbank-lint
  name: qbank lint
  description: Check each question bank in which a file changes or is deleted.
  entry: qbank lint --deleted
  language: python
  # pre-commit passes no deleted file, so the hook has to run and look for itself.
  always_run: true
  # One process, so that each bank is read once.
  require_serial: true
  # Without this, warnings are shown only when the hook fails.
  verbose: true
