# Lints the bank before each commit. Switch it on with `pre-commit install`.
repos:
  - repo: local
    hooks:
      - id: qbank-lint
        name: qbank lint
        entry: qbank lint --deleted
        language: system
        always_run: true
        require_serial: true
        verbose: true
