"""Finding the other programs that qbank runs."""

import os
from pathlib import Path


def find_program(name: str) -> Path | None:
    """Unlike `shutil.which`, it never looks in the working folder: that may be a stranger's."""
    file_name = f"{name}.exe" if os.name == "nt" else name
    for folder in os.get_exec_path():
        path = Path(folder, file_name)
        if path.is_absolute() and os.access(path, os.X_OK) and path.is_file():
            return path
    return None
