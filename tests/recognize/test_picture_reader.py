import io
import json
import struct
import tracemalloc
import zlib
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from helpers import MAZE, TILES, scrambled
from painter import painted, random_case, spoilt
from picture_corpus import outcome
from PIL import Image, ImageDraw, ImageFilter, PngImagePlugin

import fastmaze

DATA = Path(__file__).parents[1] / "data" / "pictures"
LARGER = fastmaze.wilson(12, 15, seed=3)


@pytest.fixture
def load(tmp_path):
    def load(suffix, content, **options):
        path = tmp_path / f"a{suffix}"
        path.write_bytes(content)
        return fastmaze.load(path, **options)

    return load


def as_png(image, note=None):
    notes = PngImagePlugin.PngInfo()
    if note:
        notes.add_text("fastmaze", note)
    image.save(buffer := io.BytesIO(), "PNG", pnginfo=notes)
    return buffer.getvalue()


def enlarged(tiles, scale=8):
    return Image.fromarray(np.asarray(tiles == 0).repeat(scale, 0).repeat(scale, 1)).convert("RGB")


def with_ends(maze):
    return maze, maze.start, maze.goal


@pytest.mark.parametrize("mode", ["1", "L", "LA", "P", "RGB", "RGBA", "I;16", "tinted", "clear paths"])
def test_a_png_in_any_mode_with_two_openings(load, mode):
    floor = TILES == 0
    floor[0, 3] = floor[5, 14] = True
    special = {
        "I;16": np.where(floor, 60000, 3000).astype(np.uint16),
        "tinted": np.where(floor[..., None], (90, 120, 90), (10, 0, 60)).astype(np.uint8),
        "clear paths": np.where(floor[..., None], (0, 0, 0, 0), (0, 0, 0, 255)).astype(np.uint8),
    }
    image = Image.fromarray(special[mode]) if mode in special else Image.fromarray(floor).convert("RGB").convert(mode)
    maze = load(".png", as_png(image))
    assert (maze, maze.start, maze.goal) == (MAZE, (0, 1), (2, 6))


def test_bright_marks_in_a_png_are_floor(load):
    pixels = np.where(TILES[..., None], 0, (255, 255, 255)).astype(np.uint8)
    pixels[0, 3], pixels[5, 14], pixels[1, 1:4] = (0, 128, 0), (255, 0, 0), (0, 0, 255)
    maze = load(".png", as_png(Image.fromarray(pixels)))
    assert (maze, maze.start, maze.goal) == (MAZE, (0, 1), (2, 6))


def test_our_png_turned_in_an_editor_keeps_its_marks_in_place(tmp_path):
    MAZE.with_endpoints((1, 2), (2, 6)).save(tmp_path / "a.png", cell=1, wall=1)
    with Image.open(tmp_path / "a.png") as image:
        notes = PngImagePlugin.PngInfo()
        notes.add_text("fastmaze", image.info["fastmaze"])
        image.transpose(Image.Transpose.TRANSPOSE).save(tmp_path / "b.png", pnginfo=notes)
    maze = fastmaze.load(tmp_path / "b.png")
    assert (maze, maze.start, maze.goal) == (fastmaze.Maze.from_tiles(TILES.T), (2, 1), (6, 2))


def test_a_png_past_pillows_own_limit_loads(tmp_path, monkeypatch):
    maze = fastmaze.eller(1200, 2000, seed=1)
    maze.save(tmp_path / "a.png")
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 4_500_000)
    assert fastmaze.load(tmp_path / "a.png") == maze


@pytest.mark.parametrize("name", ["coloured-marks.png", "dark-margin.png", "release-default.png", "screenshot.jpg"])
def test_samples(name):
    ends = (None, None) if name == "dark-margin.png" else ((3, 1), (1, 3))
    assert with_ends(fastmaze.load(DATA / name)) == (fastmaze.hunt_and_kill(4, 6, seed=7), *ends)


@pytest.mark.parametrize("seed", [*range(100), 1320, 1328, 1338])
def test_a_maze_in_any_style_reads_back(tmp_path, seed):
    maze, style = random_case(seed)
    is_fine = style.wall < 2 and style.ends == "squares"  # Lossy coding can merge so thin a wall with such a mark.
    painted(maze, style).save(path := tmp_path / f"a{'.png' if is_fine else style.suffix}", quality=style.quality)
    assert with_ends(fastmaze.load(path)) == with_ends(maze)


def test_a_spoilt_picture_is_refused_or_right(tmp_path):
    found = Counter()
    for seed in range(40):
        maze, style = random_case(seed)
        spoilt(painted(maze, style), style, seed).save(path := tmp_path / "a.jpg", quality=30)
        found[outcome(path, maze)] += 1
    assert found["wrong"] == 0
    assert found["right"] >= 22


@pytest.mark.parametrize(
    ("first", "second", "swapped"),
    [
        ("red", "lime", True),
        ("blue", "red", True),
        ("red", "orange", False),
        ("red", "red", False),
        ("black", "black", False),
    ],
)
def test_which_mark_is_the_start(load, first, second, swapped):
    image, cells = enlarged(TILES, 20), [(0, 4), (2, 1)]
    for (row, col), color in zip(cells, (first, second), strict=True):
        ImageDraw.Draw(image).circle((40 * col + 30, 40 * row + 30), 4, color)
    assert with_ends(load(".png", as_png(image))) == (MAZE, *cells[:: -1 if swapped else 1])


def test_a_solution_that_changes_hue_is_no_mark(load):
    tiles = LARGER.to_tiles()
    tiles[0, 1] = tiles[-1, -2] = 0
    pixels, path = np.array(enlarged(tiles, 1)), LARGER.solve()
    for step, share in enumerate(np.linspace(0, 255, len(path) - 1)):
        for y, x in (2 * path[step] + 1, path[step] + path[step + 1] + 1):
            pixels[y, x] = share, 0, 255 - int(share)
    assert with_ends(load(".png", as_png(Image.fromarray(pixels)))) == (LARGER, (0, 0), (11, 14))


@pytest.mark.parametrize("scale", [1, 5])
@pytest.mark.parametrize("share", [0, 0.1])
def test_a_margin_is_not_the_border(load, scale, share):
    maze = LARGER.braid(share, seed=1)
    for floor in (0, 1):
        assert load(".png", as_png(enlarged(np.pad(maze.to_tiles(), 1) ^ floor, scale))) == maze


def test_walls_of_the_pages_colour_inside_axes(load):
    image = enlarged(1 - np.pad(TILES, 3, constant_values=1), 10)
    assert load(".png", as_png(drawn_on(image, "rectangle", (29, 29, 180, 100), outline="black"))) == MAZE


@pytest.mark.parametrize("scale", [1, 7])
def test_tiles_off_the_lattice_are_each_a_cell(load, scale):
    rows = ["## #######", "#   #    #", "# # # ## #", "# #    # #", "# #### # #", "#   #  # #", "######## #"]
    tiles = np.array([list(row) for row in rows]) == "#"
    assert np.array_equal(load(".png", as_png(enlarged(tiles, scale))).mask, tiles == 0)


def test_the_wall_can_be_named(load):
    picture = (DATA / "dark-margin.png").read_bytes()
    assert [load(".png", picture, wall=wall).shape for wall in ("light", "dark")] == [(4, 6), (5, 7)]
    with pytest.raises(ValueError, match="'dark' or 'light'"):
        load(".png", picture, wall="#")


def test_a_photograph_is_turned_as_its_camera_says(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    enlarged(TILES).transpose(Image.Transpose.ROTATE_90).save(tmp_path / "a.jpg", exif=exif)
    assert fastmaze.load(tmp_path / "a.jpg") == MAZE


def drawn_on(image, shape, *place, **options):
    getattr(ImageDraw.Draw(image), shape)(*place, **options)
    return image


def rings():
    image = Image.new("RGB", (300, 300), "white")
    for radius in range(20, 150, 20):
        drawn_on(image, "arc", (150 - radius,) * 2 + (150 + radius,) * 2, 7 * radius, 7 * radius + 340, "black", 3)
    return image


def thin(maze=LARGER):
    return enlarged(np.pad(maze.to_tiles(corridor_tiles=18, wall_tiles=2), 10), 1)


def test_a_wall_of_another_colour_is_a_wall(load):
    tiles = TILES.copy()
    tiles[3, 4] = 1
    image = drawn_on(thin(MAZE), "line", (50, 32, 50, 49), "red", 2)
    assert load(".png", as_png(image)) == fastmaze.Maze.from_tiles(tiles)


def stroked(image, maze, color, width, margin=0, pitch=20):
    for y, x in np.argwhere(maze.to_tiles()).tolist():
        if (y + x) % 2:
            ends = x // 2, y // 2, (x + 1) // 2, (y + 1) // 2
            drawn_on(image, "line", [margin + pitch * at for at in ends], color, width)
    return image


@pytest.mark.parametrize(("width", "pitch"), [(1, 40), (2, 16)])
@pytest.mark.parametrize("seed", range(6))
def test_a_floor_shaded_by_distance(load, seed, width, pitch):
    distances = (maze := fastmaze.eller(8, 8, seed=seed)).distances((0, 0))
    shades = (255 - distances[..., None] / distances.max() * (255, 127, 255)).astype(np.uint8)
    floor = np.pad(shades.repeat(pitch, 0).repeat(pitch, 1), ((20, 21), (20, 21), (0, 0)), constant_values=255)
    image = stroked(Image.fromarray(floor), maze, "black", width, 20, pitch)
    assert with_ends(load(".png", as_png(image))) == (maze, None, None)


@pytest.mark.parametrize("width", [1, 2])
def test_a_window_with_no_room_for_the_last_border(load, width):
    image = stroked(Image.new("RGB", (300, 240)), LARGER, "white", width)
    assert load(".png", as_png(image)) == LARGER
    with pytest.raises(ValueError, match="part of a maze"):
        load(".png", as_png(image.crop((0, 0, 200, 160))))


@pytest.mark.parametrize(("color", "width"), [("gray", 1), ("silver", 1), ("black", 1), ("black", 4)])
def test_tiles_with_seams_between_them(load, color, width):
    image = enlarged(LARGER.to_tiles(), 30).point(lambda level: max(level, 40))
    for at in range(0, image.width + 1, 30):
        drawn_on(drawn_on(image, "line", (at, 0, at, 999), color, width), "line", (0, at, 999, at), color, width)
    assert load(".png", as_png(image)) == LARGER


def test_the_edge_of_a_painted_solution_is_no_wall(tmp_path):
    image = Image.new("RGB", (441, 441))
    maze = fastmaze.eller(10, 10, seed=146).with_endpoints((0, 0), (9, 9))
    for y, x in 20 + 40 * np.array(maze.solve()):
        drawn_on(image, "rectangle", (x, y, x + 39, y + 39), (150, 150, 220))
    drawn_on(drawn_on(image, "rectangle", (24, 24, 55, 55), (0, 200, 0)), "rectangle", (384, 384, 415, 415), "red")
    stroked(image, maze.with_endpoints(None, None), "white", 2, 20, 40).save(tmp_path / "a.jpg", quality=90)
    assert with_ends(fastmaze.load(tmp_path / "a.jpg")) == with_ends(maze)


def test_a_rim_of_paint_around_a_mark_is_no_wall(load):
    maze = fastmaze.eller(8, 8, seed=1024)
    image = Image.new("RGB", (281, 281), "darkslategray")
    for y, x in 20 + 30 * np.array(maze.solve()):
        drawn_on(image, "rectangle", (x, y, x + 29, y + 29), (150, 150, 220))
    drawn_on(image, "rectangle", (234, 234, 255, 255), "red")
    assert load(".png", as_png(stroked(image, maze, "darkorange", 3, 20, 30))) == maze


NOT_MAZES = {
    "blank": lambda: Image.new("RGB", (51, 51), "white"),
    "noise": lambda: enlarged(np.random.default_rng(0).integers(0, 2, (41, 41)), 4),
    "clouds": lambda: Image.fromarray(np.random.default_rng(0).integers(0, 256, (9, 9, 3), np.uint8)).resize(
        (300, 200)
    ),
    "round": rings,
    "skewed": lambda: thin().rotate(8, Image.Resampling.BICUBIC, True, fillcolor="white"),
    "blurred away": lambda: thin().filter(ImageFilter.GaussianBlur(12)),
    "a frame": lambda: drawn_on(Image.new("RGB", (90, 60), "white"), "rectangle", (5, 5, 80, 50), outline="black"),
    "graph paper": lambda: enlarged((np.indices((81, 81)) % 10 == 0).any(axis=0), 2),
    "chessboard": lambda: enlarged(np.indices((9, 9)).sum(axis=0) % 2),
    "two mazes": lambda: enlarged(np.tile(np.pad(TILES, 3), 2)),
    "a sticker": lambda: drawn_on(thin(), "circle", (120, 120), 30, "red"),
    "a scribble": lambda: drawn_on(thin(), "line", (20, 20, 200, 150), "black", 2),
    "cut off": lambda: thin().crop((0, 0, 200, 260)),
}


@pytest.mark.parametrize("kind", NOT_MAZES)
def test_what_is_no_square_maze_is_refused(load, kind):
    with pytest.raises(
        ValueError, match={"two mazes": "two mazes", "a sticker": "ink or colour at"}.get(kind, "no maze")
    ):
        load(".png", as_png(NOT_MAZES[kind]()))


def test_an_animation_is_refused(tmp_path):
    enlarged(TILES).save(tmp_path / "a.gif", save_all=True, append_images=[enlarged(TILES[::-1])])
    with pytest.raises(ValueError, match="it is an animation"):
        fastmaze.load(tmp_path / "a.gif")


@pytest.mark.parametrize("suffix", [".jpg", ".jpeg", ".bmp", ".gif", ".webp"])
def test_other_pictures_are_not_written(tmp_path, suffix):
    with pytest.raises(ValueError, match=rf"can be read from \{suffix}, but not saved as it; use one of .*\.png"):
        MAZE.save(tmp_path / f"a{suffix}")


def test_a_large_picture_takes_a_few_bytes_a_pixel(load):
    maze = fastmaze.eller(200, 200, seed=1)
    picture = as_png(image := enlarged(maze.to_tiles(), 5))
    tracemalloc.start()
    try:
        assert load(".png", picture) == maze
        assert tracemalloc.get_traced_memory()[1] < 6 * image.width * image.height
    finally:
        tracemalloc.stop()


def own_case(seed):
    """A maze with any marks, and how to save it."""
    rng = np.random.default_rng(seed)
    shape = rng.integers(1, rng.choice([4, 12, 30, 110]), 2).tolist()
    maze = scrambled(fastmaze.eller(*shape, seed=seed), rng.choice([0, 0, 0.3]), seed)
    cells = [tuple(cell) for cell in (rng.integers(0, 2, (2, 2)) * rng.integers(0, shape, (2, 2))).tolist()]
    cells = [cell if rng.random() < 0.85 else None for cell in cells]
    sizes = [{}, {"cell": int(rng.integers(1, 9)), "wall": int(rng.integers(1, 5))}, {"fit": 5 * max(shape) + 16}]
    solved = all(cells) and maze.check().components == 1 and rng.random() < 0.5
    return maze.with_endpoints(*cells), {"solution": bool(solved), **sizes[rng.integers(3)]}


@pytest.mark.parametrize("seed", range(80))
def test_our_png_reads_back_with_its_note_and_without(tmp_path, load, seed):
    maze, options = own_case(seed)
    maze.save(path := tmp_path / "own.png", wall_color="gold", floor_color="gold", start_color="blue", **options)
    assert with_ends(fastmaze.load(path)) == with_ends(maze)
    maze.save(path, **options)
    with Image.open(path) as image:
        again = load(".png", as_png(image.convert(["P", "RGB", "RGBA"][seed % 3])))
    assert with_ends(again) == with_ends(maze)


@pytest.mark.parametrize(("shape", "cell"), [((1, 40), 7), ((21, 1), 7), ((1, 1), 55)])
def test_a_corridor_with_no_note_is_not_a_room(tmp_path, load, shape, cell):
    (maze := fastmaze.eller(*shape, seed=1)).save(tmp_path / "own.png", cell=cell)
    with Image.open(tmp_path / "own.png") as image:
        assert load(".png", as_png(image)) == maze


@pytest.mark.parametrize(
    ("seed", "shape", "ends", "cell"),
    [(643, (130, 85), [(17, 0), (123, 0)], 6), (698, (30, 120), [(29, 33), (29, 37)], 9)],
)
def test_the_ring_of_a_bold_mark_is_no_mark(tmp_path, load, seed, shape, ends, cell):
    maze = fastmaze.eller(*shape, seed=seed).with_endpoints(*ends)
    maze.save(tmp_path / "own.png", cell=cell, wall=2, solution=True)
    with Image.open(tmp_path / "own.png") as image:
        assert with_ends(load(".png", as_png(image))) == with_ends(maze)


@pytest.mark.parametrize("options", [{}, {"cell": 1, "wall": 1}, {"cell": 2, "wall": 5}, {"fit": 130}])
@pytest.mark.parametrize("kind", ["border", "farthest"])
def test_our_png_keeps_its_mask(tmp_path, options, kind):
    distance = np.hypot(*(np.indices((60, 60)) - 30))
    maze = fastmaze.eller(60, 60, seed=1).masked((distance < 27) & (distance > 6))
    maze = maze.with_endpoints(*maze.suggest_endpoints(kind))
    maze.save(tmp_path / "a.png", solution=True, **options)
    again = fastmaze.load(tmp_path / "a.png")
    assert with_ends(again) == with_ends(maze)
    assert np.array_equal(again.mask, maze.mask)


@pytest.mark.parametrize("solution", [False, True])
@pytest.mark.parametrize("goal", [(50, 40), (99, 89), (2, 6)])
def test_a_bold_mark_hides_no_wall_at_one_pixel_a_tile(tmp_path, load, goal, solution):
    maze = fastmaze.eller(100, 90, seed=1).with_endpoints((0, 3), goal)
    maze.save(tmp_path / "own.png", fit=210, solution=solution)
    assert with_ends(fastmaze.load(tmp_path / "own.png")) == with_ends(maze)
    with Image.open(tmp_path / "own.png") as image:
        assert with_ends(load(".png", as_png(image.convert("RGB")))) == with_ends(maze)


def test_the_pixels_overrule_a_stale_note(tmp_path, load):
    mask = np.ones(LARGER.shape, bool)
    mask[2:4, 2:5] = False
    LARGER.masked(mask).with_endpoints((5, 5), (7, 7)).save(tmp_path / "old.png")
    (maze := LARGER.with_endpoints((1, 1), (8, 3))).save(tmp_path / "new.png")
    with Image.open(tmp_path / "old.png") as old, Image.open(tmp_path / "new.png") as new:
        facts = json.loads(old.info["fastmaze"])
        wrong = [{}, {"mask": "!"}, {"cell": 12}, {"start": [99, 0]}, {"palette": 1}]
        for note in ("[", *(json.dumps(facts | change) for change in wrong)):
            assert with_ends(load(".png", as_png(new, note))) == with_ends(maze)


@pytest.mark.parametrize("sizes", [{}, {"cell": 1, "wall": 1}])
def test_a_crop_from_the_release_is_refused(tmp_path, load, sizes):
    MAZE.save(tmp_path / "own.png", region=np.s_[:, :1], **sizes)
    with Image.open(tmp_path / "own.png") as image, pytest.raises(ValueError, match="picture only"):
        load(".png", as_png(image, '{"picture_only": true}'))


def png_claiming(width, height):
    data = as_png(Image.fromarray(TILES == 0))
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"junk", "not a readable picture"),
        (as_png(Image.fromarray(TILES == 0))[:50], "not a readable picture"),
        (as_png(enlarged(TILES * (np.indices(TILES.shape)[1] % 4 != 1))), "more openings.* pixel x="),
        (png_claiming(40_001, 40_001), "limit is 1,073,741,824"),
        (png_claiming(1, 900_000_000), "truncated"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_gets_the_cause(load, content, message):
    with pytest.raises(ValueError, match=rf"a\.png: .*{message}"):
        load(".png", content)
