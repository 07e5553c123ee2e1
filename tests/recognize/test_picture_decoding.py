import struct
import threading
import warnings
import zlib

import numpy as np
import pytest
from helpers import MAZE, TILES
from PIL import Image

import fastmaze
from fastmaze._recognize.image.pixels import decoding


def test_decoding_on_two_threads_leaves_the_warning_filters_as_they_were():
    """The first thread to enter is the first to leave, which is the order that `catch_warnings` cannot undo."""
    entered, may_leave, before = threading.Event(), threading.Event(), list(warnings.filters)

    def second():
        with decoding():
            entered.set()
            may_leave.wait(10)

    with decoding():
        (thread := threading.Thread(target=second)).start()
        assert entered.wait(10)
    with pytest.warns(UserWarning, match="unrelated"):
        warnings.warn("unrelated", stacklevel=1)
    may_leave.set()
    thread.join()
    assert warnings.filters == before


@pytest.mark.filterwarnings("error")
def test_damaged_metadata_raises_no_warning(tmp_path):
    image = Image.fromarray(255 - 255 * TILES.repeat(8, 0).repeat(8, 1))
    image.save(path := tmp_path / "a.jpg", exif=b"Exif\0\0II*\0\x08\0\0\0\x09\0damaged")
    with pytest.raises(UserWarning), Image.open(path) as plain:
        plain.getexif()
    assert fastmaze.load(path) == MAZE


def grey_png(values, bits, transparent):
    def chunk(name, data):
        return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))

    rows = np.packbits(np.unpackbits(values[..., None], axis=2)[..., -bits:].reshape(len(values), -1), axis=1)
    chunks = {
        b"IHDR": struct.pack(">IIBBBBB", *values.shape[::-1], bits, 0, 0, 0, 0),
        b"tRNS": struct.pack(">H", transparent),
        b"IDAT": zlib.compress(np.pad(rows, ((0, 0), (1, 0))).tobytes()),
        b"IEND": b"",
    }
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunk(*each) for each in chunks.items())


@pytest.mark.parametrize(("bits", "transparent"), [(2, 1), (4, 1), (4, 5), (8, 3)])
def test_a_transparent_grey_is_white(tmp_path, bits, transparent):
    (path := tmp_path / "a.png").write_bytes(
        grey_png(np.where(TILES, 0, transparent).astype(np.uint8), bits, transparent)
    )
    assert np.array_equal(fastmaze.masks.from_picture(path, bridge=False), TILES == 1)
    assert fastmaze.load(path) == MAZE
