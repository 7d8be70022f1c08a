"""The program's entry point: all that concerns the process as a whole."""

import gc
import io
import os
import signal
import sys
from pathlib import Path
from typing import NoReturn

_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


def _stop(*_: object) -> NoReturn:
    """Cleans up as Ctrl-C does. A closing terminal signals twice, which must not cut that short."""
    for number in _SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    raise KeyboardInterrupt


def main() -> None:
    # Modules and banks are many small objects that stay: collecting them often only costs time.
    gc.set_threshold(1_000_000, 50, 100)
    for number in _SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:  # As it is under nohup.
            signal.signal(number, _stop)
    # Else Windows seeks programs in the working folder, also for our libraries and for pdflatex.
    os.environ["NODEFAULTCURRENTDIRECTORYINEXEPATH"] = "1"
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # The caller has closed it.
            setattr(sys, name, Path(os.devnull).open("w"))  # noqa: SIM115
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        from qbank.cli.app import run

        code = run(sys.argv[1:])
    except KeyboardInterrupt:
        code = 130
    try:
        sys.stdout.flush()
    except OSError:  # Python would try again as it exits, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    gc.freeze()  # Spares one last collection.
    sys.exit(code)


if __name__ == "__main__":
    main()
