"""Masked mazes, against SciPy's labels and spanning trees."""

import pickle
from unittest import mock

import numpy as np
import pytest
from helpers import assert_walkable, graph, scipy_counts, scipy_distances
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage
from scipy.sparse import coo_array, csgraph

import fastmaze
from fastmaze import reference
from fastmaze._analysis import parts

DRAWN = {
    "a hole": "#####/#...#/#####",
    "an island larger than its ring": "/".join(
        ["#" * 13, "#...........#", *["#.#########.#"] * 9, "#...........#", "#" * 13]
    ),
    "islands": "##..###/##..###/......./#.#.###",
    "one cell": ".../.#./...",
    "corners that touch": "##../##../..##/..##",
    "a hole open only at a corner": ".###/#.##/####",
    "everything": "###/###",
}
KINDS = ["corners", "farthest", "border", "random"]


def drawn(text):
    return np.array([[letter == "#" for letter in line] for line in text.split("/")])


@st.composite
def masks(draw):
    if draw(st.booleans()):
        return drawn(DRAWN[draw(st.sampled_from(list(DRAWN)))])
    shape = draw(st.integers(1, 9)), draw(st.integers(1, 9) | st.integers(62, 67))
    mask = np.random.default_rng(draw(st.integers(0, 999))).random(shape) < draw(st.sampled_from([0.3, 0.6, 0.9]))
    mask.flat[draw(st.integers(0, mask.size - 1))] = True
    return mask


def expected_passages(maze, mask, seed):
    """The maze's own passages weigh least, and the other walls follow by Kruskal's weights."""
    cells, kept, ends, weights = np.arange(mask.size).reshape(mask.shape), graph(maze).todok(), [], []
    for row, col in np.argwhere(mask).tolist():
        word = reference.random_word(seed, 10, row, col)
        for other, weight in (((row, col + 1), word % 2**32), ((row + 1, col), word >> 32)):
            if other[0] < mask.shape[0] and other[1] < mask.shape[1] and mask[other]:
                ends.append((cells[row, col], cells[other]))
                weights.append(1 if kept[ends[-1]] else 2 + weight)
    ends = np.array(ends, np.int32).reshape(-1, 2).T
    tree = csgraph.minimum_spanning_tree(coo_array((np.array(weights, float), tuple(ends)), shape=(mask.size,) * 2))
    return set(zip(*tree.nonzero(), strict=True))


@given(masks(), st.sampled_from(fastmaze.ALGORITHMS), st.integers(0, 999))
def test_each_piece_is_joined_lightest_first(mask, algorithm, seed):
    maze = getattr(fastmaze, algorithm)(*mask.shape, seed=seed)
    shaped, pieces = maze.masked(mask), ndimage.label(mask)[1]
    assert set(zip(*graph(shaped).nonzero(), strict=True)) == expected_passages(maze, mask, seed)
    assert shaped.check() == fastmaze.Report(pieces == 1, pieces, 0, scipy_counts(shaped)[2], True)
    assert np.array_equal(shaped.mask, mask)
    assert np.array_equal(shaped.to_tiles()[1::2, 1::2], ~mask)
    assert not shaped.to_cells()[~mask].any()
    assert (maze.mask, shaped.algorithm, shaped) == (None, None, maze.masked(mask, seed=seed))


@given(masks(), st.integers(0, 999), st.sampled_from([0, parts.SMALL_CELLS]), st.sampled_from([0, 0.5]))
def test_ends_lie_in_the_largest_piece_and_ways_in_on_its_outline(mask, seed, small_cells, braid):
    maze = fastmaze.wilson(*mask.shape, seed=seed).masked(mask).braid(braid)
    labels = ndimage.label(mask)[0]
    piece = labels == 1 + np.bincount(labels.ravel())[1:].argmax()
    blank = ndimage.label(np.pad(~mask, 1, constant_values=True))[0]
    outline = piece & ndimage.binary_dilation(blank == blank[0, 0])[1:-1, 1:-1]
    with mock.patch.object(parts, "SMALL_CELLS", small_cells):
        ends = {kind: maze.suggest_endpoints(kind) for kind in KINDS}
        for start, goal in ends.values():
            assert piece[start] & piece[goal]
            assert len(maze.solve(start, goal)) == scipy_distances(maze, start)[goal] + 1
        assert_walkable(maze, path := maze.solve())
        assert (tuple(path[0]), tuple(path[-1]), len(path)) == (*ends["corners"], maze.stats()["solution_cells"])
    steps = csgraph.shortest_path(graph(maze), directed=False)
    if outline.any():
        assert all(outline[cell] for cell in ends["corners"] + ends["border"])
        assert [*map(sum, ends["corners"])] == [*np.sort(np.argwhere(outline).sum(axis=1))[[0, -1]]]
        assert len(maze.solve(*ends["border"])) == steps[np.ix_(outline.ravel(), outline.ravel())].max() + 1
    if not braid:
        assert len(maze.solve(*ends["farthest"])) == steps[np.ix_(piece.ravel(), piece.ravel())].max() + 1
    assert (ends["random"][0] != ends["random"][1]) == (piece.sum() > 1)


def test_masking_adds_no_loop_and_later_changes_keep_to_the_mask():
    mask = fastmaze.masks.shape("ring", 40, 70)
    braided = fastmaze.eller(40, 70, seed=1).braid(1)
    kept = braided.to_tiles()
    kept[1::2, 2:-1:2] |= ~(mask[:, 1:] & mask[:, :-1])
    kept[2:-1:2, 1::2] |= ~(mask[1:] & mask[:-1])
    assert braided.masked(mask).check().loops == scipy_counts(fastmaze.Maze.from_tiles(kept))[1]
    maze = fastmaze.eller(40, 70, seed=1).masked(mask)
    for changed in (maze.braid(1), maze.with_rooms([np.s_[:, :]]), pickle.loads(pickle.dumps(maze))):
        assert np.array_equal(changed.mask, mask)
        assert not changed.to_cells()[~mask].any()
        assert changed.check().components == 1
    assert all(mask[room].all() for room in maze.suggest_rooms(6))
    assert len(maze.suggest_rooms(6)) == 6


def test_a_large_shape_is_checked_and_solved_by_bands():
    mask = fastmaze.masks.shape("ring", 2100, 900)
    maze = fastmaze.hunt_and_kill(2100, 900, seed=1).masked(mask)
    start, goal = maze.suggest_endpoints()
    assert len(maze.solve(threads=2)) == scipy_distances(maze, start)[goal] + 1
    assert maze.check(threads=2).perfect


def test_the_mask_counts_in_equality():
    solid = fastmaze.Maze(np.full((1, 2, 1), 2**64 - 1, np.uint64), 3)
    one, other = solid.masked(drawn("#..")), solid.masked(drawn("..#"))
    assert np.array_equal(one.walls, other.walls)
    assert solid != one != other
    assert fastmaze.eller(3, 3, seed=1).masked(np.ones((3, 3), bool)) == fastmaze.eller(3, 3, seed=1)


@pytest.mark.parametrize(
    ("mask", "message"),
    [
        (np.zeros((3, 4), bool), "mask is empty"),
        (np.ones((4, 3), bool), r"shape \(3, 4\), not \(4, 3\)"),
        (np.ones((3, 4)), "booleans"),
        (None, "booleans"),
        (drawn(".###/####/####"), r"the start \(0, 0\) is outside the mask"),
    ],
)
def test_bad_masks_are_named(mask, message):
    with pytest.raises((TypeError, ValueError), match=message):
        fastmaze.eller(3, 4).with_endpoints((0, 0), None).masked(mask)


def test_an_absent_cell_is_no_end():
    maze = fastmaze.eller(3, 5).masked(drawn(DRAWN["a hole"]))
    for call in (maze.solve, maze.distances, lambda cell: maze.with_endpoints(None, cell)):
        with pytest.raises(ValueError, match=r"\(1, 1\) is outside the maze's mask"):
            call((1, 1))
    assert (maze.neighbors((1, 1)), maze.distances((0, 0))[1, 1]) == ([], -1)
