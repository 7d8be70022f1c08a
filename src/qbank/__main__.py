"""The program's entry point: all that concerns the process as a whole."""

import gc
import io
import signal
import sys


def main() -> None:
    # Modules and banks are many small objects that stay: collecting them often only costs time.
    gc.set_threshold(1_000_000, 50, 100)
    # So that being terminated cleans up as Ctrl-C does.
    for name in ("SIGTERM", "SIGHUP"):
        # nohup has set SIGHUP to be ignored, and Windows has no such signal.
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
            signal.signal(getattr(signal, name), signal.default_int_handler)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        from qbank.cli.app import run

        code = run(sys.argv[1:])
    except KeyboardInterrupt:
        code = 130
    gc.freeze()  # Spares one last collection.
    sys.exit(code)


if __name__ == "__main__":
    main()
