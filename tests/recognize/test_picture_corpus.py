"""Holds the picture reader to its counts on the seeded corpus, and to the samples. The labels are model-labelled."""

import random
from pathlib import Path

import numpy as np
import pytest
from helpers import needs
from picture_corpus import KINDS, carved_tiles, outcome, outcomes, saved_case, thumbnail
from picture_seeds import MUST_NOT_MISREAD, MUST_READ
from PIL import Image, ImageDraw, ImageOps

import fastmaze

DATA = Path(__file__).parents[1] / "data" / "pictures"
SEEDS = range(20)
LEAST_RIGHT = dict.fromkeys(KINDS, 19) | {"damaged": 14, "small_jpeg": 11, "own_small_cells": 17}


def case(kind, *others):
    programs = ["rsvg-convert", "pdftoppm"] if kind == "own_vector" else []
    return pytest.param(kind, *others, marks=list(map(needs, programs)))


def cases(seeds):
    return [case(kind, seed) for kind in seeds for seed in seeds[kind]]


@pytest.mark.parametrize("kind", list(map(case, KINDS)))
def test_most_pictures_of_each_kind_are_right_and_none_is_wrong(tmp_path, kind):
    counts, wrong = outcomes(kind, SEEDS, tmp_path)
    assert wrong == []
    assert counts["right"] >= LEAST_RIGHT[kind]


@pytest.mark.parametrize(("kind", "seed"), cases(MUST_READ))
def test_a_hard_picture_is_right(tmp_path, kind, seed):
    assert outcome(*saved_case(kind, seed, tmp_path)) == "right"


@pytest.mark.parametrize(("kind", "seed"), cases(MUST_NOT_MISREAD))
def test_a_misleading_picture_is_not_wrong(tmp_path, kind, seed):
    assert outcome(*saved_case(kind, seed, tmp_path)) != "wrong"


@pytest.mark.parametrize(
    ("seed", "pitch", "quality"),
    [
        (2302550510, 8.167, 70),
        (3144920470, 8.099, 50),
        (2198500057, 5.051, 80),
        (1862096360, 5.862, 75),
        (190546375, 12.074, 80),
        (4072064813, 5.143, 85),
        (4039474354, 13.695, 30),
        (703831065, 6.42, 30),
        (256989834, 8.781, 30),
    ],
)
def test_a_misleading_thumbnail_is_not_wrong(tmp_path, seed, pitch, quality):
    image, maze = thumbnail(seed, pitch)
    image.save(tmp_path / "a.jpg", quality=quality)
    assert outcome(tmp_path / "a.jpg", maze) != "wrong"


@pytest.mark.parametrize(("seed", "pitch", "quality"), [(613105232, 5.193, 40), (4188153796, 4.287, 30)])
def test_a_thumbnail_that_is_saved_again_as_png_is_not_wrong(tmp_path, seed, pitch, quality):
    image, maze = thumbnail(seed, pitch)
    image.save(tmp_path / "a.jpg", quality=quality)
    with Image.open(tmp_path / "a.jpg") as spoilt:
        spoilt.save(tmp_path / "a.png")
    assert outcome(tmp_path / "a.png", maze) != "wrong"


@pytest.mark.parametrize(
    ("name", "shape", "is_masked", "is_perfect", "steps", "ends", "is_marked"),
    [
        ("own-circle-with-margin.png", (16, 16), True, True, 48, [(1, 3), (14, 12)], False),
        ("shape-heart.png", (20, 22), True, True, 62, [(0, 3), (18, 11)], False),
        ("shape-cut-corners.png", (9, 9), True, True, 14, [(0, 1), (8, 7)], False),
        ("tiny-tiles-1px.png", (8, 8), True, False, 11, [(0, 1), (7, 5)], True),
        ("tiny-tiles-10px.png", (7, 7), True, False, 9, [(0, 1), (6, 4)], True),
        ("tiles-no-border.png", (10, 10), True, False, 24, [(0, 0), (9, 9)], True),
        ("start-lost.png", (14, 14), False, True, 59, [(2, 9), (7, 7)], True),
        ("scan-skewed.jpg", (30, 30), False, True, 196, [(0, 0), (29, 29)], True),
    ],
)
def test_a_sample_reads(name, shape, is_masked, is_perfect, steps, ends, is_marked):
    path = (maze := fastmaze.load(DATA / name)).solve()
    assert (maze.shape, maze.mask is not None, maze.check().perfect) == (shape, is_masked, is_perfect)
    assert (len(path) - 1, [tuple(path[0]), tuple(path[-1])]) == (steps, ends)
    assert [maze.start, maze.goal] == (ends if is_marked else [None, None])


def test_the_sample_with_halos_keeps_its_marks():
    assert outcome(DATA / "large-marks.png", fastmaze.eller(81, 40, seed=5).with_endpoints((0, 16), (3, 33))) == "right"


@pytest.mark.parametrize(
    ("name", "message"),
    [("two-mazes.png", "two mazes"), ("hexagonal.png", "hexagonal maze"), ("double-walls.png", "double walls")],
)
def test_a_sample_is_refused(name, message):
    with pytest.raises(ValueError, match=message):
        fastmaze.load(DATA / name)


MAZE = fastmaze.backtracker(10, 14, seed=2)
MARKED = MAZE.with_endpoints((0, 0), (9, 13))


def drawn(tiles, scale=1):
    return Image.fromarray(np.asarray(tiles == 0).repeat(scale, 0).repeat(scale, 1)).convert("RGB")


def with_dots(*dots):
    """Return MAZE in thin lines, with a dot for each (row, column, colour)."""
    image = drawn(MAZE.to_tiles(corridor_tiles=18, wall_tiles=2))
    for row, col, color in dots:
        ImageDraw.Draw(image).circle((20 * col + 11, 20 * row + 11), 7, color)
    return image


def with_solution(color, *dots):
    image = with_dots(*dots)
    ImageDraw.Draw(image).line((20 * MARKED.solve()[:, ::-1] + 11).ravel().tolist(), color, 3)
    return image


def in_many_colours():
    image, colors = Image.new("RGB", (301, 221), "white"), ["#1f77b4", "#ff7f0e", "#2ca02c", "#d62728", "#9467bd"]
    for index, (y, x) in enumerate(at for at in np.argwhere(MAZE.to_tiles()).tolist() if sum(at) % 2):
        ends = x // 2, y // 2, (x + 1) // 2, (y + 1) // 2
        ImageDraw.Draw(image).line([10 + 20 * at for at in ends], colors[index % 5], 2)
    return image


def obstacles():
    tiles = np.random.default_rng(1).random((15, 20)) < 0.25
    return drawn(tiles, 12), fastmaze.Maze.from_grid(tiles)


def painted_tile(y, x, color):
    image = drawn(MAZE.to_tiles(), 10)
    image.paste(color, (10 * x, 10 * y, 10 * x + 10, 10 * y + 10))
    return image


def corridor():
    tiles = (maze := fastmaze.eller(1, 6, seed=1)).to_tiles(corridor_tiles=18, wall_tiles=2)
    tiles[:2, 2:20] = tiles[-2:, -20:-2] = 0
    return drawn(tiles), maze.with_endpoints((0, 0), (0, 5))


def green_arrow_below():
    tiles = MAZE.to_tiles(corridor_tiles=18, wall_tiles=2)
    tiles[:2, 2:20] = tiles[-2:, -20:-2] = 0
    image = drawn(np.pad(tiles, 30))
    ImageDraw.Draw(image).line((301, 234, 301, 255), "lime", 4)
    return image, MAZE.with_endpoints((9, 13), (0, 0))


def mark_in_a_passage():
    row = int(MAZE.to_tiles()[2:-1:2, 1].argmin())
    return painted_tile(2 * row + 2, 1, "red"), MAZE.with_endpoints(None, (row + 1, 0))


def marks_that_fill_their_cells():
    image = with_dots()
    for corner in ((2, 2), (262, 182)):
        image.paste("black", (*corner, corner[0] + 18, corner[1] + 18))
    return image, MARKED


def tiles_under_a_title():
    image = drawn(np.pad(tiles := carved_tiles(random.Random(1), 10, 10), 8), 12)
    image.paste("black", (96, 12, 156, 24))
    return image, fastmaze.Maze.from_grid(tiles)


def pellets():
    """Return a maze with a small dot in every cell, as in a game."""
    image = with_dots()
    for row, col in np.ndindex(MAZE.shape):
        ImageDraw.Draw(image).circle((20 * col + 11, 20 * row + 11), 2, "orange")
    return image, MAZE


def black_dot_in_a_dead_end():
    tiles = MAZE.to_tiles()
    row, col = next(at for at in np.ndindex(MAZE.shape) if tiles[2 * at[0] :, 2 * at[1] :][:3, :3].sum() == 7)
    ImageDraw.Draw(image := drawn(tiles, 20)).circle((40 * col + 30, 40 * row + 30), 8, "black")
    return image, MAZE.with_endpoints(None, (row, col))


def solution_over_marks():
    image = with_dots()
    image.paste("lime", (2, 2, 20, 20))
    image.paste("red", (262, 182, 280, 200))
    ImageDraw.Draw(image).line((20 * MARKED.solve()[:, ::-1] + 11).ravel().tolist(), "blue", 5)
    return image, MARKED


def heat_map():
    distances = MAZE.distances((0, 0))
    shares = 0.3 + 0.7 * distances / distances.max()
    shades = ((row, col, (255, *[int(255 * (1 - share))] * 2)) for (row, col), share in np.ndenumerate(shares))
    return with_dots(*shades), MAZE


def game_with_a_score():
    """Return dark walls on a dark floor, under tilted text that has far more contrast."""
    maze = fastmaze.wilson(7, 6, seed=1)
    image = Image.new("RGB", (416, 510))
    image.paste("blue", (0, 30), ImageOps.invert(drawn(maze.to_tiles(), 32).convert("L")))
    ImageDraw.Draw(logo := Image.new("L", (120, 26))).text((5, 3), "Score: 120", "white", font_size=16)
    image.paste("white", (0, 0), logo.rotate(3, Image.Resampling.BICUBIC))
    return image, maze


STYLES = {
    "a blue solution over a green start": solution_over_marks,
    "a heat map with no bare cell": heat_map,
    "a game with a score": game_with_a_score,
    "a black dot in a dead end of tiles": black_dot_in_a_dead_end,
    "a pellet in every cell": pellets,
    "marks in the wall's colour that fill their cells": marks_that_fill_their_cells,
    "tiles with no border under a title": tiles_under_a_title,
    "one corridor": corridor,
    "a green arrow at the second opening": green_arrow_below,
    "a mark in a passage": mark_in_a_passage,
    "marks in the solution's colour": lambda: (with_solution("red", (0, 0, "red"), (9, 13, "red")), MARKED),
    "a solution from the only mark": lambda: (with_solution("red", (0, 0, "lime")), MARKED),
    "large black dots": lambda: (with_dots((0, 0, "black"), (9, 13, "black")), MARKED),
    "a lone red mark": lambda: (with_dots((4, 4, "red")), MAZE.with_endpoints(None, (4, 4))),
    "four cells": lambda: (drawn((maze := fastmaze.wilson(2, 2, seed=14)).to_tiles()), maze),
    "walls of many colours": lambda: (in_many_colours(), MAZE),
    "walls wider than corridors": lambda: (drawn(MAZE.to_tiles(corridor_tiles=4, wall_tiles=10)), MAZE),
    "a double last border": lambda: (drawn(np.pad(MAZE.to_tiles(), (0, 1), constant_values=1), 10), MAZE),
    "a field of obstacles": obstacles,
}


@pytest.mark.parametrize("style", STYLES)
def test_a_style_reads(tmp_path, style):
    image, maze = STYLES[style]()
    image.save(tmp_path / "a.png")
    assert outcome(tmp_path / "a.png", maze) == "right"


@pytest.mark.parametrize(
    "dots",
    [
        [(0, 0, "lime"), (9, 13, "red"), (4, 4, "gold")],
        [(0, 0, "black"), (9, 13, "black"), (4, 4, "black")],
        [(*cell, "red") for cell in MARKED.solve()[5:7].tolist()],
        [(*cell, "red") for cell in MARKED.solve()[5:9].tolist()],
        [(4, 4, "#ffffdc")],
        [(0, 0, "lime"), (4, 4, "lightyellow")],
    ],
    ids=[
        "a third colour",
        "three blots",
        "a patch of two cells",
        "a short trail from nowhere",
        "a faint spot",
        "a pale goal",
    ],
)
def test_paint_that_is_left_over_is_refused(tmp_path, dots):
    with_dots(*dots).save(tmp_path / "a.png")
    with pytest.raises(ValueError, match="ink or colour at pixel x="):
        fastmaze.load(tmp_path / "a.png")


@pytest.mark.parametrize("color", ["gray", "saddlebrown"])
@pytest.mark.parametrize("is_solved", [False, True])
def test_a_door_is_not_dropped(tmp_path, color, is_solved):
    path, tiles = MARKED.solve(), MAZE.to_tiles()
    image = with_dots(*((*cell, "yellow") for cell in path.tolist() if is_solved), (0, 0, "green"), (9, 13, "red"))
    y, x = path[10] + path[11] + 1
    tiles[y, x] = 1
    image.paste(color, (x // 2 * 20, y // 2 * 20, (x + 1) // 2 * 20 + 2, (y + 1) // 2 * 20 + 2))
    image.save(tmp_path / "a.png")
    assert outcome(tmp_path / "a.png", fastmaze.Maze.from_tiles(tiles).with_endpoints((0, 0), (9, 13))) != "wrong"


def test_the_gaps_between_the_dots_of_a_heat_map_are_no_walls():
    report = (maze := fastmaze.load(DATA / "heat-map-dots.png")).check()
    assert (maze.shape, report.components, report.loops) == ((13, 11), 1, 4)


def test_a_mark_that_merges_with_its_walls_is_refused(tmp_path):
    (image := with_dots((0, 0, "lime"))).paste("black", (260, 180, 282, 202))
    image.save(tmp_path / "a.png")
    assert outcome(tmp_path / "a.png", MARKED) == "refused"


def test_the_lines_of_a_table_are_no_corridors(tmp_path):
    draw = ImageDraw.Draw(image := Image.new("RGB", (202, 202), "white"))
    draw.rectangle((10, 10, 191, 191), outline="black", width=2)
    for y, x in np.ndindex(8, 4):
        draw.rectangle((20 + 40 * x, 20 + 20 * y, 61 + 40 * x, 41 + 20 * y), outline="black", width=2)
    image.save(tmp_path / "a.png")
    assert outcome(tmp_path / "a.png", MAZE) == "refused"


def test_text_does_not_excuse_a_wall_that_runs_off_the_picture(tmp_path):
    tiles = np.pad(MAZE.to_tiles(corridor_tiles=18, wall_tiles=2), ((10, 30), (10, 10)))
    tiles[212:, 110:112] = 1
    ImageDraw.Draw(image := drawn(tiles)).text((115, 213), "Bonus", "black", font_size=16)
    image.save(tmp_path / "a.png")
    assert outcome(tmp_path / "a.png", MAZE) == "refused"


SNAKE = np.array(
    [
        [tile == "#" for tile in row]
        for row in ["........", "#######.", "#######.", "........", ".#######"] * 2 + ["........"]
    ]
)
NOT_MAZES = {
    "a disc": lambda: np.hypot(*(np.indices((9, 9)) - 4)) > 3.3,
    "an icon": lambda: np.random.default_rng(0).random((4, 6)) < 0.35,
    "an almost empty field": lambda: np.random.default_rng(2).random((20, 20)) < 0.06,
    "a long path that never forks": lambda: np.pad(SNAKE, 1, constant_values=1),
    "one hall with a few pillars": lambda: np.pad(
        np.random.default_rng(2).random((14, 14)) < 0.04, 1, constant_values=1
    ),
    "a path that never forks": lambda: np.pad(np.abs(np.subtract(*np.indices((9, 9))) - 0.5) > 1, 1, constant_values=1),
}


@pytest.mark.parametrize("kind", NOT_MAZES)
def test_tiles_that_are_no_maze_are_refused(tmp_path, kind):
    drawn(NOT_MAZES[kind](), 10).save(tmp_path / "a.png")
    with pytest.raises(ValueError, match="no maze"):
        fastmaze.load(tmp_path / "a.png")


def test_a_halo_under_another_is_not_lost(tmp_path):
    (maze := fastmaze.eller(110, 43, seed=1).with_endpoints((38, 6), (38, 7))).save(path := tmp_path / "a.png")
    with Image.open(path) as image:
        Image.fromarray(np.pad(image.convert("RGB"), ((5, 5), (5, 5), (0, 0)), constant_values=255)).save(path)
    assert outcome(path, maze) != "wrong"


def test_progress_can_stop_the_search_after_the_picture_is_decoded(tmp_path):
    with_dots().save(path := tmp_path / "a.png")
    calls = []

    def progress(done, total):
        calls.append(done)
        if calls.count(total - 1) > 1:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fastmaze.load(path, progress=progress)


def screenshot(maze, path, color, look=None, **options):
    maze.save(drawing := path.with_name("drawing.png"), **look or {})
    with Image.open(drawing) as image:
        Image.fromarray(np.asarray(ImageOps.expand(image.convert("RGB"), 20, color))).save(path, **options)
    return path


@pytest.mark.parametrize("shape", fastmaze.masks.SHAPES)
def test_a_shape_on_a_dark_margin(tmp_path, shape):
    maze = fastmaze.kruskal(24, 24, seed=24).masked(fastmaze.masks.shape(shape, 24, 24))
    maze = maze.with_endpoints(*maze.suggest_endpoints())
    assert outcome(screenshot(maze, tmp_path / "a.png", "#202124"), maze) == "right"
    assert outcome(screenshot(maze, tmp_path / "a.jpg", "#202124", quality=85), maze) != "wrong"


@pytest.mark.parametrize("color", ["white", "#202124"])
def test_a_field_keeps_an_outer_row_with_no_obstacle(tmp_path, color):
    tiles = np.random.default_rng(7).random((12, 12)) < 0.2
    tiles[-1] = False
    maze = fastmaze.Maze.from_grid(tiles).with_endpoints((2, 2), (8, 7))
    assert outcome(screenshot(maze, tmp_path / "a.png", color), maze) == "right"
    assert outcome(screenshot(maze, tmp_path / "a.jpg", "white", quality=75), maze) != "wrong"


def test_paint_over_a_post_is_refused(tmp_path):
    image = with_solution("red", (0, 0, "lime"), (9, 13, "blue"))
    row, col = MARKED.solve()[12].tolist()
    image.paste("red", (20 * col + 4, 20 * row + 4, 20 * col + 38, 20 * row + 38))
    image.save(tmp_path / "a.png")
    assert outcome(tmp_path / "a.png", MARKED) == "refused"


def test_paint_apart_from_the_solution_is_refused(tmp_path):
    patch = [(*cell, "red") for cell in MAZE.solve((9, 0), (0, 0))[:2].tolist()]
    with_solution("red", (0, 0, "lime"), (9, 13, "blue"), *patch).save(tmp_path / "a.png")
    assert outcome(tmp_path / "a.png", MARKED) == "refused"


def test_a_wall_that_leads_outwards_is_refused(tmp_path):
    tiles = np.pad(MAZE.to_tiles(corridor_tiles=18, wall_tiles=2), ((10, 40), (10, 10)))
    tiles[212:232, 110:112] = 1
    drawn(tiles).save(tmp_path / "a.png")
    assert outcome(tmp_path / "a.png", MAZE) == "refused"


def test_a_hole_of_one_cell_in_a_shape(tmp_path):
    mask = np.ones((12, 12), bool)
    mask[:3, :3] = mask[6, 6] = False
    maze = fastmaze.kruskal(12, 12, seed=1).masked(mask)
    assert outcome(screenshot(maze, tmp_path / "a.jpg", "white", quality=90), maze) == "right"


def test_a_field_in_a_jpeg(tmp_path):
    maze = fastmaze.Maze.from_grid(np.random.default_rng(6).random((20, 20)) < 0.15)
    assert outcome(screenshot(maze, tmp_path / "a.jpg", "white", quality=75), maze) == "right"


@pytest.mark.parametrize(("size", "quality"), [(1, 50), (1, 85), (2, 50), (2, 85)])
def test_marks_that_have_lost_their_colours_are_not_guessed(tmp_path, size, quality):
    for seed in range(12):
        maze = fastmaze.wilson(12, 12, seed=seed).with_endpoints((4, 6), (3, 4))
        path = screenshot(maze, tmp_path / "a.jpg", "white", {"cell": size, "wall": size}, quality=quality)
        assert outcome(path, maze) != "wrong", seed


def test_a_wall_that_jpeg_adds_is_not_believed(tmp_path):
    maze = fastmaze.wilson(22, 22, seed=22).with_endpoints((8, 11), (11, 14))
    path = screenshot(maze, tmp_path / "a.jpg", "white", {"cell": 4, "wall": 1, "solution": True}, quality=40)
    assert outcome(path, maze) != "wrong"


def test_one_of_several_islands_is_not_the_maze(tmp_path):
    page = Image.new("RGB", (520, 520), "white")
    for seed, corner in enumerate([(20, 20), (340, 20), (200, 340), (20, 200)]):  # No blank row or column parts them.
        shape = (15, 8) if seed % 2 else (8, 15)
        page.paste(drawn(fastmaze.wilson(*shape, seed=seed).to_tiles(corridor_tiles=18, wall_tiles=2)), corner)
    page.save(tmp_path / "a.png")
    assert outcome(tmp_path / "a.png", MAZE) == "refused"


def test_a_tile_that_is_partly_wall_is_refused(tmp_path):
    image = drawn(tiles := np.pad(carved_tiles(random.Random(1), 10, 10), 1, constant_values=True), 12)
    y, x = 12 * np.argwhere(~tiles)[20]
    image.paste("black", (x, y, x + 12, y + 11))
    image.paste("white", (x, y + 8, x + 4, y + 12))
    image.save(tmp_path / "a.png")
    assert outcome(tmp_path / "a.png", fastmaze.Maze.from_grid(tiles)) == "refused"


@pytest.mark.parametrize("suffix", [".png", ".jpg"])
@pytest.mark.parametrize("ends", [((4, 0), (5, 0)), ((0, 7), (0, 6)), ((9, 3), (9, 4))])
def test_two_openings_side_by_side_are_no_notch(tmp_path, ends, suffix):
    maze = MAZE.with_endpoints(*ends)
    assert outcome(screenshot(maze, tmp_path / f"a{suffix}", "white"), maze) == "right"


@pytest.mark.parametrize(("corridor", "wall"), [(1, 1), (2, 2), (3, 1), (4, 2), (5, 1)])
@pytest.mark.parametrize("loops", [0, 0.5])
def test_a_small_jpeg_in_black_and_white(tmp_path, corridor, wall, loops):
    maze = fastmaze.wilson(15, 20, seed=1).braid(loops, seed=1)
    drawn(np.pad(maze.to_tiles(corridor_tiles=corridor, wall_tiles=wall), 40)).save(tmp_path / "a.jpg", quality=75)
    assert outcome(tmp_path / "a.jpg", maze) == "right"


def test_a_large_jpeg_with_tiles_of_two_pixels(tmp_path):
    drawn(np.pad((maze := fastmaze.wilson(60, 80, seed=1)).to_tiles(), 20), 2).save(tmp_path / "a.jpg", quality=75)
    assert outcome(tmp_path / "a.jpg", maze) == "right"


@pytest.mark.parametrize("gap", [0, 1])
@pytest.mark.parametrize("title", ["Maze #12 - Easy", "MAZE", "My puzzle, page 3"])
def test_a_title_may_touch_the_maze(tmp_path, title, gap):
    image = drawn(np.pad((maze := fastmaze.wilson(10, 10, seed=1)).to_tiles(corridor_tiles=18, wall_tiles=2), 40))
    ImageDraw.Draw(image).text((140, 40 - gap), title, "black", font_size=20, anchor="mb")
    image.save(tmp_path / "a.png")
    assert outcome(tmp_path / "a.png", maze) == "right"
