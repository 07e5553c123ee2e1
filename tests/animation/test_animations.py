from collections import Counter
from itertools import islice, pairwise

import numpy as np
import pytest
from helpers import run
from PIL import Image, ImageSequence

import fastmaze

pytestmark = pytest.mark.usefixtures("in_tmp")
VARIANTS = [
    *((name, {}) for name in fastmaze.ALGORITHMS),
    ("eller", {"join_probability": 0.9}),
    ("hunt_and_kill", {"scan": "columns", "max_walk": 2}),
]
SHAPES = [(1, 1), (1, 5), (5, 1), (2, 2), (9, 13)]


def are_neighbors(a, b):
    return abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1


def test_the_algorithms_are_listed():
    assert fastmaze.ALGORITHMS[:5] == ("eller", "hunt_and_kill", "backtracker", "kruskal", "wilson")


@pytest.mark.parametrize(("algorithm", "options"), VARIANTS)
@pytest.mark.parametrize("shape", SHAPES)
def test_replaying_the_steps_gives_the_maze(algorithm, generate, options, shape):
    tiles = np.ones((2 * shape[0] + 1, 2 * shape[1] + 1), np.uint8)
    tiles[1::2, 1::2] = 0
    if algorithm in ("wilson", "recursive_division"):
        tiles[1::2, 1:-1] = tiles[1:-1, 1::2] = 0
    for step in fastmaze.steps(algorithm, *shape, seed=4, **options):
        assert isinstance(step, fastmaze.Step)
        if step.kind in ("open", "close"):
            wall = step.cell[0] + step.other[0] + 1, step.cell[1] + step.other[1] + 1
            assert are_neighbors(step.cell, step.other)
            assert tiles[wall] == (step.kind == "open")
            tiles[wall] ^= 1
    assert np.array_equal(tiles, generate(*shape, seed=4, **options).to_tiles())


@pytest.mark.parametrize("algorithm", [name for name in fastmaze.ALGORITHMS if name != "kruskal"])
def test_steps_are_lazy(algorithm):
    assert len(list(islice(fastmaze.steps(algorithm, 10**9, 1000, seed=1), 20))) == 20


def test_bad_arguments_are_refused_before_the_first_step():
    with pytest.raises(ValueError, match="algorithm"):
        fastmaze.steps("hunt", 3, 3)
    with pytest.raises(TypeError, match="no option 'scan'"):
        fastmaze.steps("wilson", 3, 3, scan="rows")
    with pytest.raises(MemoryError, match="rows=1000000"):
        next(fastmaze.steps("kruskal", 10**6, 10**4))


def test_the_backtracker_goes_back_the_way_that_it_came():
    first, *steps = fastmaze.steps("backtracker", 9, 13, seed=1)
    way = [first.cell]
    for step in steps:
        assert step.cell == way[-1]
        way = [*way, step.other] if step.kind == "open" else way[:-1]
        assert step.other == way[-1]
    assert way == [first.cell]


def test_each_hunt_scans_from_the_top_to_the_cell_that_it_finds():
    steps = list(fastmaze.steps("hunt_and_kill", 9, 13, seed=1))
    hunts = [index for index, step in enumerate(steps) if step.kind == "hunt"]
    assert len(hunts) > 5
    for index in hunts:
        found = steps[index].cell
        assert [step.cell for step in steps[index - found[0] - 1 : index]] == [(row, 0) for row in range(found[0] + 1)]
        assert steps[index - 1].other == steps[index + 1].other == found


def test_ellers_sets_are_the_pieces_so_far():
    piece = {cell: {cell} for cell in np.ndindex(9, 13)}
    for step in fastmaze.steps("eller", 9, 13, seed=1):
        if step.kind == "open":
            union = piece[step.cell] | piece[step.other]
            piece |= dict.fromkeys(union, union)
        if step.cell[0] == step.other[0]:
            row = [piece[step.cell[0], col] for col in range(13)]
            assert [row.index(own) for own in row] == [step.sets.index(label) for label in step.sets]


def test_kruskal_considers_each_wall_once():
    steps = list(fastmaze.steps("kruskal", 9, 13, seed=1))
    assert Counter(step.kind for step in steps) == {"open": 9 * 13 - 1, "keep": 8 * 12}
    assert len({step[1:3] for step in steps}) == len(steps)


def test_wilson_builds_what_is_left_of_each_walk():
    walk, loops = [], 0
    for step in fastmaze.steps("wilson", 9, 13, seed=1):
        if step.kind == "wander":
            assert are_neighbors(step.cell, step.other)
            walk.append((step.cell, step.other))
        elif step.kind == "erase":
            assert step.loop[0] == step.loop[-1] == step.cell
            assert walk[1 - len(step.loop) :] == list(pairwise(step.loop))
            walk, loops = walk[: 1 - len(step.loop)], loops + 1
        elif step.kind == "close":
            assert min(walk.pop(0)) == max(step.cell, step.other)
    assert loops > 10
    assert not walk


@pytest.mark.parametrize("algorithm", ["prim", "growing_tree"])
def test_each_cell_enters_the_list_once_and_then_leaves_it(algorithm):
    kinds = {cell: [] for cell in np.ndindex(9, 13)}
    for step in fastmaze.steps(algorithm, 9, 13, seed=1):
        if step.kind in ("add", "remove"):
            kinds[step.cell].append(step.kind)
    assert set(map(tuple, kinds.values())) == {("add", "remove")}


def test_aldous_broder_walks_without_a_jump():
    first, *steps = fastmaze.steps("aldous_broder", 9, 13, seed=1)
    assert [step.cell for step in steps] == [first.cell, *(step.other for step in steps[:-1])]
    assert steps[-1].kind == "open"


def frames_of(path):
    """Each frame's pixels and its milliseconds."""
    with Image.open(path) as image:
        assert image.info["loop"] == 0
        return [(np.array(frame.convert("RGB")), frame.info["duration"]) for frame in ImageSequence.Iterator(image)]


def picture_of(maze, **sizes):
    maze.save("maze.png", **sizes)
    with Image.open("maze.png") as image:
        return np.array(image.convert("RGB"))


@pytest.mark.parametrize(("algorithm", "options"), VARIANTS)
@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("sizes", [{"cell": 9, "wall": 2}, {"cell": 1}])
def test_an_animation_lasts_as_asked_and_ends_on_the_maze(algorithm, generate, options, shape, sizes):
    fastmaze.save_animation(algorithm, *shape, "a.gif", seed=4, seconds=2, **sizes, **options)
    frames = frames_of("a.gif")
    assert sum(duration for _, duration in frames) == 2000
    assert np.array_equal(frames[-1][0], picture_of(generate(*shape, seed=4, **options), **sizes))


@pytest.mark.parametrize(("cell", "has_room"), [(28, True), (12, False)])
def test_ellers_cells_show_their_sets_where_there_is_room(cell, has_room):
    fastmaze.save_animation("eller", 1, 4, "a.gif", seed=1, seconds=2, cell=cell, wall=2)
    frames = [pixels for pixels, _ in frames_of("a.gif")]

    def numerals(pixels):
        ink = (pixels == frames[-1][0, 0]).all(axis=2)
        return [ink[2 : 2 + cell, left : left + cell].tobytes() for left in range(2, 4 * (cell + 2), cell + 2)]

    assert len(set(numerals(frames[0]))) == (4 if has_room else 1)
    # By the end the four are one set, which keeps the first cell's number, and no trace is left of the others.
    assert set(numerals(frames[-2])) == {numerals(frames[0])[0]}


def test_an_animation_shows_the_work_and_is_small(algorithm, in_tmp):
    calls = []
    fastmaze.save_animation(algorithm, 30, 40, "a.gif", seed=1, progress=lambda *call: calls.append(call))
    assert calls[-1] == (250, 250)
    assert (in_tmp / "a.gif").stat().st_size < 2_000_000
    with Image.open("a.gif") as image:
        assert image.n_frames > 150
        image.seek(image.n_frames // 2)
        assert len(image.convert("RGB").getcolors()) > 6


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"rows": 101, "cols": 100}, "too many to watch"),
        ({"rows": 1, "cols": 201}, "too many to watch"),
        ({"path": "a.png"}, "must end in .gif"),
        ({"cell": 1000, "cols": 5}, "pixels a side"),
        ({"scan": "rows"}, "no option 'scan'"),
        *(({"seconds": seconds}, "seconds") for seconds in (0, 601, float("nan"), "3", True)),
    ],
)
def test_a_bad_animation_is_refused(changes, message, in_tmp):
    with pytest.raises((TypeError, ValueError), match=message):
        fastmaze.save_animation(**{"algorithm": "wilson", "rows": 3, "cols": 3, "path": "a.gif"} | changes)
    assert not list(in_tmp.iterdir())


def test_the_command_prints_the_seed_of_its_maze():
    result = run("animate", "hunt-and-kill", "--rows", 4, "--cols", 6, "--max-walk", 2, "--seconds", 1, "-o", "a.gif")
    maze = fastmaze.hunt_and_kill(4, 6, seed=int(result.stderr.removeprefix("seed: ")), max_walk=2)
    assert np.array_equal(frames_of("a.gif")[-1][0], picture_of(maze))
    result = run("animate", "wilson", "--rows", 400, "--cols", 600, "-o", "b.gif")
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)


def test_the_larger_of_two_sets_keeps_its_label():
    connected, before = {}, ()
    for kind, cell, other, sets, _ in fastmaze.steps("eller", 12, 20, seed=1):
        if kind == "open":
            left, right = connected.setdefault(cell, {cell}), connected.setdefault(other, {other})
            assert sets[other[1]] == before[(cell if len(left) >= len(right) else other)[1]]
            left |= right
            connected.update(dict.fromkeys(right, left))
        before = sets
    assert len(connected[0, 0]) == 12 * 20
