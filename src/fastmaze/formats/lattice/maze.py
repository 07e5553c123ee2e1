""".maze, version 3: the header, a bit for each pair, and the lattice as JSON. docs/formats.md is the specification."""

import base64
import json
import zlib
from typing import BinaryIO

import numpy as np

from fastmaze._core.recipes import recipe_in
from fastmaze._util.progress import Progress
from fastmaze.formats.maze_format import MazeFormat
from fastmaze.formats.maze_header import ON_LATTICE, Header, checking, packed_header
from fastmaze.lattices._kinds import could_have
from fastmaze.lattices._lattice import network_of, rebuilt, recipe_of
from fastmaze.lattices._puzzle import LatticePuzzle, unpacked

WRONG_COUNTS = "the header's counts of cells and pairs are not those of the lattice"


class LatticeMazeFile(MazeFormat):
    suffix = ".maze"

    def content(self, puzzle: LatticePuzzle, threads: int | None, progress: Progress | None) -> LatticePuzzle:
        return puzzle

    def write(self, puzzle: LatticePuzzle, file: BinaryIO) -> None:
        network, recipe = puzzle.network, recipe_of(puzzle.lattice)
        kept = recipe.kept and base64.b64encode(recipe.kept).decode()
        lattice = json.dumps(
            {"name": recipe.name, "arguments": recipe.arguments, "kept": kept}, default=np.ndarray.tolist
        )
        body, sizes = puzzle.packed() + lattice.encode(), (len(network), len(network.pairs))
        file.write(packed_header(ON_LATTICE, sizes, zlib.crc32(body), puzzle.recipe, *puzzle.marked_cells()) + body)


def read(header: Header, body: bytes) -> LatticePuzzle:
    """Return the maze that has this header, and these bytes after it."""
    if zlib.crc32(body) != header.checksum:
        raise ValueError("it is damaged or truncated: it fails its checksum")
    passage_bytes = -(-header.sizes[1] // 8)
    with checking("lattice"):
        stored = json.loads(body[passage_bytes:])
        name, given, kept = stored["name"], stored["arguments"], stored["kept"] and base64.b64decode(stored["kept"])
        if not could_have(*header.sizes, name, given, kept):  # A few bytes can ask for gigabytes.
            raise ValueError(WRONG_COUNTS)
        lattice = rebuilt(name, given, kept)
    network, facts = network_of(lattice), header.facts
    with checking():
        if header.sizes != (len(network), len(network.pairs)):
            raise ValueError(WRONG_COUNTS)
        recipe, marks = recipe_in(facts), network.indexes(facts["start"], facts["goal"])
    return LatticePuzzle(lattice, unpacked(lattice, body[:passage_bytes]), recipe, *marks)
