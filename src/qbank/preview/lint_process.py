"""Lint in a process of its own: it can then be called off, and never holds up a reload."""

import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from qbank.model.findings import Finding

_POLL_SECONDS = 0.02


def lint_while(wanted: Callable[[], bool], root: Path) -> list[Finding] | None:
    """None if lint failed, or if it stopped being `wanted`."""
    # -P keeps the working folder, which may be the bank, off Python's path.
    command = [sys.executable, "-P", "-m", __name__, str(root)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, start_new_session=True) as process:
        while wanted():
            with suppress(subprocess.TimeoutExpired):
                output, _ = process.communicate(timeout=_POLL_SECONDS)
                return pickle.loads(output) if output and not process.returncode else None
        process.kill()
    return None


if __name__ == "__main__":
    from qbank.linter.cached import lint_changes

    # If a folder vanishes meanwhile, the preview notices and starts again.
    with suppress(OSError):
        sys.stdout.buffer.write(pickle.dumps(lint_changes(Path(sys.argv[1])).findings))
