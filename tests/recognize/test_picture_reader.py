import io
import json
import struct
import tracemalloc
import zlib
from pathlib import Path

import numpy as np
import pytest
from helpers import MAZE, TILES, scrambled
from PIL import Image, ImageDraw, ImageFilter, ImageOps, PngImagePlugin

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


def test_paint_in_the_openings_gives_the_ends(load):
    pixels = np.where(TILES[..., None], 0, (255, 255, 255)).astype(np.uint8)
    pixels[0, 3], pixels[5, 14] = (255, 0, 0), (0, 128, 0)
    assert with_ends(load(".png", as_png(Image.fromarray(pixels)))) == (MAZE, (2, 6), (0, 1))


@pytest.mark.parametrize("mode", ["L", "RGB"])
def test_a_picture_of_zeros_and_ones(load, mode):
    assert load(".png", as_png(Image.fromarray(1 - TILES).convert(mode))) == MAZE


def test_a_picture_of_more_colours_than_codes(load):
    pixels = np.array(enlarged(TILES, 60))
    pixels ^= np.random.default_rng(0).integers(0, 8, pixels.shape, np.uint8)
    title = np.random.default_rng(1).integers(215, 256, (600, pixels.shape[1], 3), np.uint8)
    page = np.pad(np.vstack([title, pixels]), ((5, 5), (5, 5), (0, 0)), constant_values=255)
    assert Image.fromarray(page).getcolors(2**16) is None
    assert load(".png", as_png(Image.fromarray(page))) == MAZE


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


@pytest.mark.parametrize(
    ("name", "shape", "ends", "steps"),
    [
        ("own-circle-with-margin.png", (16, 16), [(1, 3), (14, 12)], 48),
        ("shape-cut-corners.png", (9, 9), [(0, 1), (8, 7)], 14),
        ("sparse-pixel-corridors.png", (18, 26), [(2, 1), (15, 23)], 35),
    ],
)
def test_a_sample_without_marks(name, shape, ends, steps):
    maze = fastmaze.load(DATA / name)
    assert (maze.shape, maze.start, maze.goal, len(maze.solve(*ends)) - 1) == (shape, None, None, steps)


@pytest.mark.parametrize(
    ("name", "shape", "ends", "steps"),
    [
        ("tiny-tiles-1px.png", (8, 8), [(0, 1), (7, 5)], 11),
        ("tiny-tiles-10px.png", (7, 7), [(0, 1), (6, 4)], 9),
        ("tiles-no-border.png", (10, 10), [(0, 0), (9, 9)], 24),
        ("start-lost.png", (14, 14), [(2, 9), (7, 7)], 59),
        ("pixel-grid-with-pockets.png", (30, 30), [(0, 1), (29, 28)], 76),
    ],
)
def test_a_sample_with_ends(name, shape, ends, steps):
    maze = fastmaze.load(DATA / name)
    assert (maze.shape, [maze.start, maze.goal], len(maze.solve()) - 1) == (shape, ends, steps)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("dotted-wall.png", "pixel x=180, y=182 is not wall, floor or paint"),
        ("pale-wall.png", "pixel x=44, y=46 is not wall, floor or paint"),
        ("black-cells.png", "pixel x=9, y=9 is not wall or floor"),
        ("black-cells.jpg", "pixel x=.* is not wall or floor"),
        ("four-colour-tiles.png", "pixel x=65, y=65 has paint that branches"),
        ("heat-map-dots.png", "pixel x="),
        ("two-mazes.png", "pixel x="),
        ("hexagonal.png", "not on an even grid"),
        ("double-walls.png", "more openings"),
    ],
)
def test_a_sample_is_refused(name, message):
    with pytest.raises(ValueError, match=message):
        fastmaze.load(DATA / name)


@pytest.mark.parametrize(
    ("first", "second", "swapped"),
    [
        ("red", "lime", True),
        ("blue", "red", True),
        ("red", "orange", False),
        ("red", "red", False),
    ],
)
def test_which_mark_is_the_start(load, first, second, swapped):
    image, cells = enlarged(TILES, 20), [(0, 4), (2, 1)]
    for (row, col), color in zip(cells, (first, second), strict=True):
        ImageDraw.Draw(image).ellipse((40 * col + 26, 40 * row + 26, 40 * col + 34, 40 * row + 34), color)
    assert with_ends(load(".png", as_png(image))) == (MAZE, *cells[:: -1 if swapped else 1])


def test_a_solution_may_change_its_hue_gradually(load):
    tiles = LARGER.to_tiles()
    tiles[0, 1] = tiles[-1, -2] = 0
    pixels, path = np.array(enlarged(tiles, 1)), LARGER.solve()
    line = np.insert(2 * path + 1, range(1, len(path)), path[:-1] + path[1:] + 1, axis=0)
    pixels[tuple(line.T)] = np.linspace((255, 0, 0), (0, 0, 255), len(line))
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


@pytest.mark.parametrize("level", [0, 128, 250])
def test_the_first_stray_pixel_is_named(load, level):
    image = thin()
    for place in ((61, 40), (22, 120)):
        image.putpixel(place, (level,) * 3)
    with pytest.raises(ValueError, match="pixel x=61, y=40 is not wall, floor or paint"):
        load(".png", as_png(image))


def test_a_pale_pixel_beside_a_mark_is_no_floor(load):
    image = enlarged(TILES, 1)
    y, x = np.argwhere(TILES[1::2, 2:-1:2])[0].tolist()
    image.putpixel((2 * x + 1, 2 * y + 1), (255, 0, 0))
    image.putpixel((2 * x + 2, 2 * y + 1), (220, 220, 220))
    with pytest.raises(ValueError, match="is not wall, floor or paint"):
        load(".png", as_png(image))


def test_a_third_mark_is_refused(load):
    image = thin()
    for x in (21, 121, 221):
        drawn_on(image, "ellipse", (x - 5, 16, x + 5, 26), "red")
    with pytest.raises(ValueError, match="not one of two marks"):
        load(".png", as_png(image))


def test_a_mark_that_hides_a_whole_wall_is_refused(load):
    col = int(LARGER.to_tiles()[3, 2:-1:2].argmax())
    image = drawn_on(thin(), "rectangle", (12 + 20 * col, 32, 31 + 20 * col, 49), "red")
    with pytest.raises(ValueError, match="may hide a wall"):
        load(".png", as_png(image))


def test_a_mark_at_the_opening_of_a_filled_cell_is_refused(load):
    mask = np.ones(LARGER.shape, bool)
    mask[0, 4] = False
    image = enlarged(LARGER.masked(mask).to_tiles(), 1)
    image.putpixel((9, 0), (255, 0, 0))
    with pytest.raises(ValueError, match="pixel x=9, y=0 has paint that is walled in"):
        load(".png", as_png(image))


def test_a_shut_cell_in_colour_is_no_mark(load):
    mask = np.ones(LARGER.shape, bool)
    mask[2, 3] = False
    with pytest.raises(ValueError, match="filled cell"):
        load(".png", as_png(drawn_on(thin(LARGER.masked(mask)), "rectangle", (72, 52, 89, 69), "navy")))


def test_a_dotted_wall_beside_a_mark_is_not_taken_for_its_edge(load):
    x = 30 + 20 * int(LARGER.to_tiles()[3, 2:-1:2].argmax())
    image = drawn_on(thin(), "rectangle", (x - 18, 32, x - 1, 49), "red")
    for y in (32, 39, 46):
        drawn_on(image, "rectangle", (x, y, x + 1, y + 3), "white")
    with pytest.raises(ValueError, match="is not wall, floor or paint"):
        load(".png", as_png(image))


def test_a_margin_is_not_the_border_of_tiles_off_the_lattice(load):
    rows = ["#########", "#   #   #", "# #   # #", "#  ## # #", "## #  # #", "#  # ## #", "#########"]
    walls = np.array([list(row) for row in rows]) == "#"
    picture = as_png(enlarged(~np.pad(walls, 1)))
    with pytest.raises(ValueError, match="wall='light'"):
        load(".png", picture)
    assert np.array_equal(load(".png", picture, wall="light").mask, ~walls)


def test_the_outline_of_wide_corridors_is_no_shape(load):
    mask = np.ones(LARGER.shape, bool)
    mask[:2, :2] = False
    floor = np.pad(LARGER.masked(mask).to_tiles(corridor_tiles=2) == 0, 1).repeat(8, 0).repeat(8, 1)
    outline = (floor != np.roll(floor, 1, 0)) | (floor != np.roll(floor, 1, 1))
    with pytest.raises(ValueError, match="double walls"):
        load(".png", as_png(enlarged(outline, 1)))


def test_a_maze_with_loops_that_reads_in_two_ways_is_refused(load):
    """A frame one cell away may be the border of a larger maze."""
    page = np.pad(np.pad(LARGER.braid(0.5, seed=1).to_tiles(corridor_tiles=9), 9), 1, constant_values=1)
    page[10, 11:20] = page[-11, 11:20] = 0
    with pytest.raises(ValueError, match="two ways"):
        load(".png", as_png(enlarged(page, 1)))


def test_thin_light_walls_with_a_door_are_not_corridors(load):
    tiles = LARGER.to_tiles(corridor_tiles=4)
    y = 1 + 5 * int(tiles[1::5, 5].argmin())
    image = drawn_on(enlarged(1 - tiles, 1), "line", (5, y, 5, y + 3), "orange")
    with pytest.raises(ValueError, match="no maze"):
        load(".png", as_png(image))


def test_light_hairlines_are_not_taken_for_corridors(load):
    tiles = np.pad(LARGER.to_tiles(corridor_tiles=9), 5)
    tiles[10, 10] = 1
    with pytest.raises(ValueError, match="no maze"):
        load(".png", as_png(enlarged(1 - tiles, 1)))


def test_tiles_with_no_border_in_a_margin_are_refused(load):
    with Image.open(DATA / "tiles-no-border.png") as image:
        page = ImageOps.expand(image, 7, "white")
    with pytest.raises(ValueError, match=r"no maze"):
        load(".png", as_png(page))


def test_light_tiles_off_the_lattice_need_the_wall_named(load):
    with Image.open(DATA / "tiny-tiles-1px.png") as image:
        floor, inverse = np.asarray(image.convert("1")), as_png(ImageOps.invert(image))
    with pytest.raises(ValueError, match="wall='dark'"):
        load(".png", inverse)
    assert np.array_equal(load(".png", inverse, wall="light").mask, floor)


@pytest.mark.parametrize("colors", [("black", "white"), ("white", "black"), ("#fde725", "#440154")])
def test_a_plot_with_axes(load, colors):
    """As matplotlib's imshow draws tiles."""
    tiles = ImageOps.colorize(enlarged(LARGER.to_tiles(), 1).convert("L"), *colors)
    page = ImageOps.expand(tiles.resize((370, 298), Image.Resampling.NEAREST), 55, "white")
    drawn_on(page, "rectangle", (55, 55, 425, 353), outline="black")
    for at in range(61, 350, 60):
        drawn_on(drawn_on(page, "line", (at, 353, at, 358), "black"), "text", (at, 363), str(at), "black")
        drawn_on(drawn_on(page, "line", (50, at, 55, at), "black"), "text", (25, at), str(at), "black")
    assert load(".png", as_png(drawn_on(page, "text", (220, 30), "Maze", "black"))) == LARGER


def test_progress_can_stop_the_search_after_the_picture_is_decoded(load):
    calls = []

    def progress(done, total):
        calls.append(done)
        if calls.count(total - 1) > 1:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        load(".png", as_png(thin()), progress=progress)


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
    "a sticker": lambda: drawn_on(thin(), "ellipse", (90, 90, 150, 150), "red"),
    "a scribble": lambda: drawn_on(thin(), "line", (20, 20, 200, 150), "black", 2),
    "cut off": lambda: thin().crop((0, 0, 200, 260)),
}


@pytest.mark.parametrize("kind", NOT_MAZES)
def test_what_is_no_square_maze_is_refused(load, kind):
    with pytest.raises(ValueError, match="no maze was found"):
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
    picture = as_png(image := enlarged(maze.to_tiles(), 5).convert("L"))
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
