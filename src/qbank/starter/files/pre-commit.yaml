# Lints the bank before each commit. Switch it on with `pre-commit install`.
repos:
  - repo: local
    hooks:
      - id: qbank-lint
        name: qbank lint
        # Runs qbank, or where that is not on the PATH, the Python under args, which has it.
        # The alias borrows git's shell, which Windows has too.
        entry: >-
          git -c 'alias.qbank-lint=!run() { python=$1; shift;
          if command -v qbank >/dev/null; then qbank lint --deleted "$@";
          else "$python" -P -m qbank lint --deleted "$@"; fi; }; run' qbank-lint
        args: [PYTHON]
        language: system
        always_run: true
        require_serial: true
        verbose: true
