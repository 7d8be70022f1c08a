"""Zip files, read in memory and within limits, and the XML in them."""

import io
import posixpath
import zlib
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from lxml import etree

from qbank.importers.files import (
    MAX_FILE_BYTES,
    MAX_TAGS,
    check_count,
    check_size,
    read_bytes,
    wrong_encoding,
)
from qbank.importers.markup.elements import Element
from qbank.model.findings import QbankError

MAX_MEMBERS = 50_000
_DAMAGE = (BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError)


class Archive:
    """Nothing is unpacked to disk, so no name in it can lead outside."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self._zip = ZipFile(io.BytesIO(read_bytes(path)))
        except _DAMAGE as error:
            raise self._damaged(error) from error
        members = self._zip.infolist()
        check_count(path, len(members), MAX_MEMBERS, "files")
        self.members = {member.filename.replace("\\", "/"): member for member in members}
        self._read: dict[str, bytes] = {}
        self._size = self._tags = 0

    def _damaged(self, cause: object) -> QbankError:
        return QbankError(f"{self.path} can't be unpacked ({cause}); save or export it again")

    def read(self, name: str) -> bytes | None:
        name = posixpath.normpath(name).lstrip("/")
        if name not in self._read and (member := self.members.get(name)):
            self._size += member.file_size
            check_size(self.path, self._size, MAX_FILE_BYTES)
            # Only these methods stop at the size that the member declares.
            if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise self._damaged("an unusual compression")
            try:
                with self._zip.open(member) as file:
                    self._read[name] = file.read(member.file_size)
            except _DAMAGE as error:
                raise self._damaged(error) from error
        return self._read.get(name)

    def xml(self, name: str) -> Element | None:
        content = self.read(name)
        if content is None:
            return None
        self._tags += content.count(b"<")
        check_count(self.path, self._tags, MAX_TAGS, "XML tags")
        return parse_xml(self.path / name, content)


def parse_xml(path: Path, content: bytes) -> Element:
    content = content.lstrip()
    check_count(path, content.count(b"<"), MAX_TAGS, "XML tags")
    # Embedded images need `huge_tree`; libxml2 still limits depth and entity growth.
    parser = etree.XMLParser(
        resolve_entities=False,
        no_network=True,
        huge_tree=True,
        remove_comments=True,
        remove_pis=True,
    )
    try:
        root = etree.fromstring(content, parser)
    except etree.XMLSyntaxError as error:
        # Before libxml2 2.12, only the message tells.
        if error.code == etree.ErrorTypes.ERR_INVALID_ENCODING or "proper UTF-8" in str(error):
            raise wrong_encoding(path, error.lineno or 1, "utf-8") from error
        raise QbankError(
            f"{path}:{error.lineno}: this is not well-formed XML: {error.msg}; "
            "fix it there, or export it again"
        ) from error
    if (entity := next(root.iter(etree.Entity), None)) is not None:
        raise QbankError(
            f"{path}:{entity.sourceline}: XML entities such as {entity.text} are not expanded; "
            "write out their text"
        )
    return root


def without_namespaces(root: Element) -> Element:
    """Programs differ in the namespaces that they give to the same format."""
    for element in root.iter():
        element.tag = str(element.tag).rpartition("}")[2]
        for name in element.keys():  # noqa: SIM118
            if name[0] == "{":
                element.set(name.rpartition("}")[2], element.attrib.pop(name))
    return root
