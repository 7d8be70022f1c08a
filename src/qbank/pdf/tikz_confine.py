"""Keeping a bank's TeX away from the user's files, as far as the system allows.

No setting of TeX does that: `openin_any` has gaps, and TeX Live ignores it from 2026 on.
"""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from qbank.programs import find_program

_SYSTEM = ("/usr", "/bin", "/lib", "/lib64", "/nix/store", "/etc/ld.so.cache", "/dev/null")
_MEMORY, _FILE_BYTES = 2**30, 64 * 2**20


class Confinement:
    def __init__(self, pdflatex: Path, work: Path, seconds: int) -> None:
        """`seconds` of processor time end a run that has outlived qbank."""
        self.work, self.seconds = work.resolve(), seconds
        self.installed = _installed(pdflatex)

    def apply(self) -> None:
        """In the new process."""
        if sys.platform == "win32":
            return
        import resource

        for kind, most in (
            (resource.RLIMIT_CPU, self.seconds),
            (resource.RLIMIT_FSIZE, _FILE_BYTES),
            (resource.RLIMIT_AS, _MEMORY),
            (resource.RLIMIT_CORE, 0),
        ):
            with suppress(ValueError, OSError):  # It is lower already, or macOS has no such limit.
                resource.setrlimit(kind, (most, most))
        if sys.platform == "linux" and self.installed:
            import ctypes

            from landlock import FSAccess, Ruleset  # type: ignore[import-untyped]

            ctypes.set_errno(0)  # The library takes an earlier error for its own.
            try:
                rules = Ruleset()
            except (OSError, ValueError):  # This kernel has no Landlock.
                return
            reading = FSAccess.READ_FILE | FSAccess.EXECUTE
            for path in filter(Path.exists, (*map(Path, _SYSTEM), *self.installed)):
                rules.allow(path, rules=reading | FSAccess.READ_DIR if path.is_dir() else reading)
            rules.allow("/", rules=FSAccess.READ_DIR)  # Newer TeX lists folders as it starts.
            rules.allow(self.work)
            rules.apply()

    def stray_read(self, record: Path) -> str | None:
        """A file outside TeX's own that the run has read, by the record that `-recorder` keeps."""
        for line in os.fsdecode(record.read_bytes()).splitlines() if self.installed else ():
            name = line.removeprefix("INPUT ")
            path = Path(os.path.normpath(record.parent.resolve() / name))
            allowed = (self.work, *self.installed)
            if name != line and not any(map(path.is_relative_to, allowed)):
                return name
        return None


def _installed(pdflatex: Path) -> list[Path]:
    """The folders and settings of TeX Live. None are known for MiKTeX."""
    kpsewhich = find_program("kpsewhich")
    if kpsewhich is None or "miktex" in str(pdflatex.resolve()).lower():
        return []
    asked = subprocess.run(
        [kpsewhich, "-expand-path=$TEXMF", "-all", "texmf.cnf"], capture_output=True, check=False
    )
    found = os.fsdecode(asked.stdout).replace(os.pathsep, "\n").splitlines()
    if not found:
        return []
    found += os.environ.get("TEXINPUTS", "").split(os.pathsep)
    paths = [path for path in map(Path, found) if path.is_absolute()]
    return [*paths, pdflatex.resolve(), pdflatex.resolve().parent.parent / "lib"]
