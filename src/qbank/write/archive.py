"""Zip files whose bytes depend on their content alone."""

from collections.abc import Mapping
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

_UNIX = 3
_PLAIN_FILE = 0o100644 << 16


def zipped(files: Mapping[str, bytes], signature: bytes) -> bytes:
    """The signature is the zip's comment, which stands uncompressed at its end."""
    buffer = BytesIO()
    with ZipFile(buffer, "w") as archive:
        archive.comment = signature
        for name, content in files.items():
            entry = ZipInfo(name)
            entry.create_system, entry.external_attr = _UNIX, _PLAIN_FILE
            archive.writestr(entry, content, ZIP_DEFLATED)
    return buffer.getvalue()
