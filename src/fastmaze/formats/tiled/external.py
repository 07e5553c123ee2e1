"""Opens the files that a map refers to. A map is untrusted, so it may name any path on the machine."""

import stat
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from typing import TypeVar

from fastmaze.formats.tiled.document import MALFORMED, Document, TiledError, parse_document

T = TypeVar("T")

MAX_BYTES = 1 << 24
XML_SUFFIXES, JSON_SUFFIXES = (".tsx", ".tx", ".xml"), (".tsj", ".tj", ".json")


def _content(folder: Path, source: str) -> bytes:
    """Return the bytes of a file, or raise TiledError with the reason why it is not read."""
    if PureWindowsPath(source).drive.startswith("\\\\"):  # Windows would send the user's credentials to that host.
        raise TiledError("is a network path")
    path = folder / source.replace("\\", "/")
    if path.suffix.lower() not in XML_SUFFIXES + JSON_SUFFIXES:
        raise TiledError("does not have one of Tiled's extensions")
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise TiledError("is not a regular file")
        if status.st_size > MAX_BYTES:
            raise TiledError(f"is larger than {MAX_BYTES >> 20} MiB")
        with path.open("rb") as file:
            return file.read(status.st_size)
    except OSError as error:
        raise TiledError(f"cannot be opened ({error.strerror})") from None


def read_external(folder: Path, source: str, kind: str, convert: Callable[[Document], T]) -> T:
    """Return `convert` of the tileset or template (`kind`) at `source`, which is relative to `folder`.

    Any failure is a TiledError that quotes nothing from the file, so `convert` must check all that will be used.
    """
    try:
        content, problem = _content(folder, source), f"is not a valid Tiled {kind}"
    except TiledError as error:
        problem = str(error)
    else:
        with suppress(*MALFORMED):
            document = parse_document(content, source.lower().endswith(XML_SUFFIXES))
            if document.get("type", kind) == kind:
                return convert(document)
    advice = "embed the tileset in the map" if kind == "tileset" else "detach the object from it"
    raise TiledError(f"its {kind} {source[:200]!r} {problem}; put the {kind} where the map says, or {advice}")
