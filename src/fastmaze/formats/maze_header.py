"""The 512-byte header of a .maze file. docs/formats.md is the specification."""

import json
import struct
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, BinaryIO, NamedTuple

from fastmaze._core.recipes import Recipe, recipe_fields

MAGIC = b"\x89MAZE\r\n\x1a"
PLAIN, MASKED, ON_LATTICE = 1, 2, 3  # The versions. A maze gets the lowest that can hold it.
HEADER_BYTES, JSON_BYTES = 512, 476
PREFIX = struct.Struct("<8sII")  # Magic, version, checksum of the body.
BODY = struct.Struct(f"<QQI{JSON_BYTES}s")  # Two sizes, checksum of the rest of the file, JSON.


class Header(NamedTuple):
    version: int
    sizes: tuple[int, int]  # The rows and the columns or, for a lattice, the cells and the pairs.
    checksum: int
    facts: Any  # The JSON, not yet checked.


def packed_header(
    version: int,
    sizes: tuple[int, int],
    checksum: int,
    recipe: Recipe | None,
    start: Sequence[int] | None,
    goal: Sequence[int] | None,
) -> bytes:
    facts = json.dumps({**recipe_fields(recipe), "start": start, "goal": goal}).encode()
    if len(facts) > JSON_BYTES:
        raise ValueError("the recipe is too long for a .maze file; Maze(maze.walls, cols) is the maze without it")
    body = BODY.pack(*sizes, checksum, facts.ljust(JSON_BYTES))
    return PREFIX.pack(MAGIC, version, zlib.crc32(body)) + body


@contextmanager
def checking(part: str = "header") -> Iterator[None]:
    """Turn an error from checking this part of a file into a ValueError that blames it."""
    try:
        yield
    except KeyError as error:
        raise ValueError(f"its {part} is invalid: it lacks {error}") from None
    except (TypeError, ValueError, RecursionError) as error:
        raise ValueError(f"its {part} is invalid: {error}") from None


def read_header(file: BinaryIO) -> Header:
    header = file.read(HEADER_BYTES)
    if not header or not MAGIC.startswith(header[: len(MAGIC)]):
        raise ValueError("it is not a .maze file" if header else "it is empty")
    if len(header) >= PREFIX.size and (version := PREFIX.unpack_from(header)[1]) > ON_LATTICE:
        raise ValueError(f"its format version is {version}, newer than {ON_LATTICE}; upgrade fastmaze to read it")
    if len(header) < HEADER_BYTES:
        raise ValueError("it is truncated inside its header")
    if header[: PREFIX.size] != PREFIX.pack(MAGIC, max(version, PLAIN), zlib.crc32(header[PREFIX.size :])):
        raise ValueError("its header is damaged: it fails its checksum")
    first, second, checksum, text = BODY.unpack_from(header, PREFIX.size)
    with checking():
        return Header(version, (first, second), checksum, json.loads(text))
