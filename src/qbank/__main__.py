"""The program's entry point: all that concerns the process as a whole."""

import gc
import io
import os
import signal
import sys


def main() -> None:
    # Modules and banks are many small objects that stay: collecting them often only costs time.
    gc.set_threshold(1_000_000, 50, 100)
    # So that being terminated cleans up as Ctrl-C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        from qbank.cli.app import run

        code = run(sys.argv[1:])
    except KeyboardInterrupt:
        code = 130
    # Every file is closed by now. Freeing each object in turn would slow a small job down.
    os._exit(code)


if __name__ == "__main__":
    main()
