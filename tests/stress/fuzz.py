"""Feeds a reader mutated files, under a cap on memory and time. Each must load or be refused clearly.

Usage: python tests/stress/fuzz.py EXTENSION [SECONDS] [SEED]
"""

import io
import random
import resource
import signal
import struct
import sys
import tempfile
import time
import traceback
import warnings
import zlib
from collections import Counter
from pathlib import Path

import numpy as np
from PIL import Image

import fastmaze

sys.path.insert(0, str(Path(__file__).parents[1]))
import tiled_maps
from lattice_examples import MAKERS, example

MEMORY_CAP, SECONDS_AN_INPUT = 4 << 30, 10
SAMPLES = Path(__file__).parents[1] / "data" / "samples"
TILED = (".csv", ".npy", ".map", ".tmj", ".tmx")
LETTERS = '_XAB\n\t ,;"#+-|oSGE*@.012─│┌·•█\ufeff\x00\x0c\u2028'
WORDS = "-1 1e9 99999999999999999999 nan null true [] {} () [[[[ map height"
TOKENS = [*map(str.encode, [*LETTERS, *WORDS.split(), "\r\n"]), b"\xff", b"\xff\xff\xff\x7f", bytes(4)]


def tiled_sample(maze, rng, path):
    """A map with groups, offsets and any encoding. Its tileset and a template are written beside it."""
    gids, source = maze.to_tiles() + 1, {"firstgid": 1, "source": rng.choice(["art.tsj", "art.tsx"])}
    tiled_maps.write(path.with_name(source["source"]), tiled_maps.tileset(type="tileset"))
    tiled_maps.write(path.with_name("goal.tx"), {"type": "template", "tileset": source, "object": {"gid": 4}})
    embedded = tiled_maps.tileset(firstgid=1, objectalignment="center", tileoffset={"x": 1, "y": 2})
    start, goal = maze.suggest_endpoints("random")
    shape = rng.choice([{"gid": 3}, {"width": 4, "height": 6}, {"polygon": [{"x": 0, "y": 0}, {"x": 3, "y": 3}]}])
    marks = tiled_maps.object_layer(
        tiled_maps.point("Start", start, rotation=rng.choice([0, 90]), **shape),
        tiled_maps.point("", goal, **rng.choice([{"class": "goal"}, {"template": "goal.tx"}])),
        offsety=-2,
    )
    walls = tiled_maps.tile_layer(gids, rng.choice(tiled_maps.ENCODINGS))
    layers = tiled_maps.group(walls, tiled_maps.group(marks, offsetx=-2), offsetx=32)
    document = tiled_maps.level(gids.shape, layers, tilesets=[rng.choice([source, embedded])])
    return tiled_maps.write(path, document).read_bytes()


def samples(extension, rng, path):
    for _ in range(60):
        maze = fastmaze.hunt_and_kill(rng.randint(1, 5), rng.choice([1, 2, 3, 7, 65]), seed=rng.getrandbits(64))
        if rng.random() < 0.5:
            maze = maze.with_endpoints(*maze.suggest_endpoints("random"))
        solved, tiles, buffer = rng.random() < 0.3, maze.to_tiles(), io.BytesIO()
        options = {
            ".txt": {"style": rng.choice(["ascii", "box"]), "solution": solved},
            ".png": {"cell": rng.choice([1, 1, 6]), "wall": 1, "solution": solved},
        }
        if extension in TILED and rng.random() < 0.5:
            maze = maze.with_endpoints(None, None).braid(rng.random())
            options[extension] = {"corridor_tiles": rng.randint(1, 3), "wall_tiles": rng.randint(1, 2), "posts": False}
        if extension in (".jpg", ".bmp", ".gif", ".webp"):
            Image.fromarray(255 - 255 * tiles).resize([5 * side for side in tiles.shape[::-1]], 0).save(path)
        else:
            maze.save(path, **options.get(extension, {}))
        yield path.read_bytes()
        painted = maze.to_tiles(marks=True, solution=solved, corridor_tiles=rng.randint(1, 3))
        if extension == ".txt":
            yield "\n".join("".join(" #"[tile] for tile in row) for row in tiles).encode()
            yield rng.choice(sorted(SAMPLES.glob("*.txt"))).read_bytes()
        elif extension == ".maze":
            fastmaze.carve("wilson", example(rng.choice(list(MAKERS)), 3), seed=1).save(path)
            yield path.read_bytes()
        elif extension == ".csv":
            yield rng.choice(sorted(SAMPLES.glob("*.csv"))).read_bytes()
            np.savetxt(buffer, painted, "%d", ",")
            yield buffer.getvalue()
        elif extension in (".tmj", ".tmx"):
            yield tiled_sample(maze, rng, path)
        elif extension == ".png":
            mode = rng.choice(["1", "L", "LA", "P", "RGB", "RGBA", "I;16"])
            scale = rng.choice([1, 3])
            Image.fromarray(255 - 255 * tiles.repeat(scale, 0).repeat(scale, 1)).convert(mode).save(buffer, "PNG")
            yield buffer.getvalue()
        elif extension == ".npy":
            np.save(
                buffer, np.asarray(rng.choice([tiles, painted]), rng.choice(["?", ">i4", "f8"]), order=rng.choice("CF"))
            )
            yield buffer.getvalue()


def mutate(data, others, rng):
    data = bytearray(data)
    for _ in range(rng.choice([1, 1, 1, 2, 3, 8])):
        at = rng.randrange(min(len(data), rng.choice([64, 256, 1 << 20])) + 1)
        end, token, lines = at + rng.choice([0, 1, 1, 2, 4, 30]), rng.choice(TOKENS), data.split(b"\n")
        match rng.randrange(8):
            case 0:
                data[at : at + 1] = rng.randbytes(1)
            case 1 | 2:
                data[at : at + len(token)] = token
            case 3:
                data[at:end] = token * rng.choice([0, 1, 1, 2, 3000])
            case 4:
                del data[at:]
            case 5:
                data[at:end] = rng.choice(others)[at : end + 20]
            case 6:
                line = rng.randrange(len(lines))
                lines[line : line + 1] = [rng.choice(lines)] * rng.choice([0, 1, 2, 3])
                data = bytearray(b"\n".join(lines))
            case 7 if at < len(data):
                data[at] ^= 1 << rng.randrange(8)
    return data


def mend_checksums(extension, data):
    """Without this, nearly every input would stop at the first check."""
    if extension == ".maze" and len(data) >= 512:
        if data[8] == 3:
            struct.pack_into("<I", data, 32, zlib.crc32(data[512:]))
        struct.pack_into("<I", data, 12, zlib.crc32(data[16:512]))
    at = 8
    while extension == ".png" and at + 12 <= len(data):
        end = at + 8 + struct.unpack_from(">I", data, at)[0]
        if end + 4 <= len(data):
            struct.pack_into(">I", data, end, zlib.crc32(data[at + 4 : end]))
        at = end + 4


def try_input(path):
    try:
        maze = fastmaze.load(path)
    except (ValueError, MemoryError) as error:
        # An error that a library raised for its own reasons does not name the cause.
        origin = traceback.extract_tb((error.__context__ or error).__traceback__)[-1]
        if "fastmaze" not in origin.filename or not origin.line.startswith("raise"):
            raise
        return "refused"
    if not (report := maze.check()).intact:
        return "refused"
    if report.components == 1:
        first = tuple(maze.solve()[0])
        assert maze.start in (None, first)
    str(maze)
    return "loaded"


def time_is_up(number, frame):
    raise SystemExit("an input took too long")


def main(extension, seconds=600, seed=0):
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    signal.signal(signal.SIGALRM, time_is_up)
    warnings.simplefilter("error")
    rng, outcomes, faults = random.Random(int(seed)), Counter(), set()
    folder = Path(tempfile.mkdtemp(prefix="fuzz-"))
    path = folder / f"input{extension}"
    corpus, deadline = list(samples(extension, rng, path)), time.monotonic() + float(seconds)
    while time.monotonic() < deadline:
        data = mutate(rng.choice(corpus), corpus, rng)
        if rng.random() < 0.9:
            mend_checksums(extension, data)
        path.unlink()
        path.write_bytes(data)
        signal.alarm(SECONDS_AN_INPUT)
        try:
            outcome = try_input(path)
        except Exception as error:
            outcome, place = "faults", traceback.extract_tb((error.__context__ or error).__traceback__)[-1][:2]
            if place not in faults:
                faults.add(place)
                (folder / f"fault-{len(faults)}{extension}").write_bytes(data)
                print(f"{folder}/fault-{len(faults)}{extension}: {error!r} at {place}", flush=True)
        if outcome == "loaded" and len(corpus) < 3000 and len(data) < 20_000:
            corpus.append(bytes(data))
        outcomes[outcome] += 1
    print(extension, dict(outcomes))
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
