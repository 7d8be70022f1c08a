"""Reading many files at once. Threads suffice, since the libraries do the work without the GIL."""

import os
from collections.abc import Callable, Collection, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from threading import Lock

from qbank.scan.locate import Blank
from qbank.scan.pages import Refused, Source, quiet_decoders, sources
from qbank.scan.pile import save_page
from qbank.scan.reading import read_page
from qbank.scan.sheets import Sheet

_MOST_THREADS = 8
"""Each may hold a whole page at 600 dpi."""


@dataclass(kw_only=True)
class Batch:
    read: int = 0
    repeated: int = 0
    """Pages that had been read before."""
    blank: list[str] = field(default_factory=list)
    refused: list[str] = field(default_factory=list)
    """Each names a file or page, and gives the reason."""


def read_files(
    files: Sequence[Path],
    sheets: Mapping[str, Sheet],
    folder: Path,
    known: Collection[str],
    progress: Callable[[int, int], object] | None,
) -> Batch:
    """Saves each new page in `folder` as soon as it is read. `known` holds the ids of old ones."""
    batch, seen, lock = Batch(), set(known), Lock()

    def read(source: Source) -> bool | Refused:
        try:
            picture = source.load()
            id = picture.id
            if id in seen:
                return False
            page, jpeg = read_page(picture, id, source.name, sheets)
        except Refused as refusal:
            return type(refusal)(str(refusal))  # Its traceback would keep the pixels in memory.
        with lock:
            is_new = id not in seen
            seen.add(id)
        if is_new:
            save_page(folder, page, jpeg)
        return is_new

    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS))
    with quiet_decoders():
        pages: list[Source] = []
        for path in files:
            try:
                pages += sources(path, str(path))
            except Refused as refusal:
                batch.refused.append(f"{path}: {refusal}")
        try:
            results = zip(pages, pool.map(read, pages), strict=True)
            for done, (source, result) in enumerate(results, 1):
                if isinstance(result, Blank):
                    batch.blank.append(source.name)
                elif isinstance(result, Refused):
                    batch.refused.append(f"{source.name}: {result}")
                else:
                    batch.read += result
                    batch.repeated += not result
                if progress:
                    progress(done, len(pages))
        finally:
            pool.shutdown(cancel_futures=True)
    return batch
