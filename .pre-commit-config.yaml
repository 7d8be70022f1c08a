repos:
  - repo: local
    hooks:
      - id: qbank-lint
        name: qbank lint
        entry: qbank lint --strict --bank bank
        language: system
        # The test fixtures are banks too, some of them faulty on purpose.
        pass_filenames: false
        always_run: true
