"""What `to_tiles` paints must read back, as an array and as CSV."""

from pathlib import Path

import numpy as np
import pytest
from helpers import MAZE, scrambled
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import fastmaze
from fastmaze.loading import load_with_remarks

SAMPLES = Path(__file__).parents[1] / "data" / "samples"


def read_back(path, tiles):
    np.save(path, tiles) if path.suffix == ".npy" else np.savetxt(path, tiles, "%d", ",")
    remarks = []
    return load_with_remarks(path, None, None, remarks.append), " ".join(remarks)


@st.composite
def marked_mazes(draw):
    rows, cols, seed = draw(st.integers(1, 5)), draw(st.integers(1, 6)), draw(st.integers(0, 99))
    maze = scrambled(fastmaze.eller(rows, cols, seed=seed), draw(st.sampled_from([0, 0.4])), seed)
    present = np.random.default_rng(seed).random((rows, cols)) < draw(st.sampled_from([1, 0.8]))
    assume(present.any())
    maze = maze if present.all() else maze.masked(present)
    cells = st.sampled_from([*map(tuple, np.argwhere(present).tolist())])
    start, goal = draw(st.tuples(cells, cells) | st.tuples(cells, st.none()) | st.tuples(st.none(), cells))
    return maze.with_endpoints(start, goal)


@pytest.mark.parametrize("suffix", [".npy", ".csv"])
@settings(max_examples=300, derandomize=True, deadline=None)
@given(marked_mazes(), st.integers(1, 4), st.integers(1, 4), st.booleans(), st.booleans())
def test_painted_tiles_read_back(tmp_path_factory, suffix, maze, corridor, wall, posts, solution):
    solution = solution and maze.check().components == 1 and (maze.mask is None or bool(maze.start and maze.goal))
    options = {"corridor_tiles": corridor, "wall_tiles": wall, "posts": posts, "marks": True, "solution": solution}
    tiles = maze.to_tiles(**options)
    again, remark = read_back(tmp_path_factory.getbasetemp() / f"painted{suffix}", tiles)
    start, goal = map(tuple, maze.solve()[[0, -1]].tolist()) if solution else (maze.start, maze.goal)
    start = None if start == goal else start  # The goal is painted over it.
    if suffix == ".csv" and tiles[-2, -2] == 2 and not goal and corridor == wall == 1 and tiles.size > 9:
        start, goal = None, start
        assert "as the goal" in remark
    if again.shape != maze.shape:  # Thin walls round absent cells can be the very same tiles as thick walls.
        assert maze.mask is not None
        assert again.shape < maze.shape
        return
    assert (again, again.start, again.goal) == (maze, start, goal)


def test_a_lone_two_in_the_last_cell_of_a_table_is_the_goal():
    maze = fastmaze.load(SAMPLES / "goal-only.csv")
    assert (maze.shape, maze.start, maze.goal) == ((4, 4), None, (3, 3))


def test_a_lone_two_is_the_goal_if_there_is_a_way_in(tmp_path):
    tiles = MAZE.with_endpoints((1, 3), None).to_tiles(marks=True)
    maze, remark = read_back(tmp_path / "a.csv", tiles)
    assert (maze.start, maze.goal, "as the start" in remark) == ((1, 3), None, True)
    tiles[0, 1] = 0
    maze, remark = read_back(tmp_path / "a.csv", tiles)
    assert (maze, maze.start, maze.goal, "as the goal" in remark) == (MAZE, (0, 0), (1, 3), True)


@pytest.mark.parametrize("symbol", "39$")
def test_other_lone_goals(tmp_path, symbol):
    tiles = np.array(["0", "1", "", symbol])[MAZE.with_endpoints(None, (1, 3)).to_tiles(marks=True)]
    np.savetxt(tmp_path / "a.csv", tiles, "%s", ",")
    maze = fastmaze.load(tmp_path / "a.csv")
    assert (maze, maze.start, maze.goal) == (MAZE, None, (1, 3))


@pytest.mark.parametrize("field", ["NaN", "inf", "n/a", "#DIV/0!", "about 1"])
def test_a_missing_value_is_no_mark(tmp_path, field):
    (tmp_path / "a.csv").write_text(field + (SAMPLES / "goal-only.csv").read_text()[1:])
    with pytest.raises(ValueError, match=r"line 1, field 1: .* is neither the wall"):
        fastmaze.load(tmp_path / "a.csv")


def test_a_mark_that_does_not_fill_its_cell_is_refused(tmp_path):
    tiles = MAZE.with_endpoints((0, 0), (2, 6)).to_tiles(marks=True, corridor_tiles=2)
    tiles[1, 1], tiles[1, 4] = 0, 2
    with pytest.raises(ValueError, match="'2' is neither the wall"):
        read_back(tmp_path / "a.npy", tiles)
