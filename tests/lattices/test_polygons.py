"""`from_polygons` finds the neighbours in any tiling, and says where one is no tiling."""

import numpy as np
import pytest
from lattice_examples import square, square_rows, voronoi

from fastmaze import lattices
from fastmaze.lattices._lattice import network_of

GRID = lattices.weave(3, 4, crossing_probability=0)


@pytest.mark.parametrize("seed", range(4))
def test_voronoi_cells_pair_where_scipy_has_a_ridge(seed):
    rows, ridges = voronoi(12, seed)
    assert lattices.from_polygons(rows).pairs.tolist() == sorted(ridges.tolist())


@pytest.mark.parametrize(
    "change",
    [
        lambda polygon, rng: polygon[:: rng.choice([1, -1])],
        lambda polygon, rng: [*polygon, polygon[0]],
        lambda polygon, rng: np.array(polygon) + rng.normal(0, 1e-6, (4, 2)),
        lambda polygon, rng: np.array(polygon) * 1e-7,
        lambda polygon, rng: np.array(polygon) * 30 + (500_000, -4_000_000),
        lambda polygon, rng: np.array(polygon) @ [(0.8, 0.6), (-0.6, 0.8)],
        lambda polygon, rng: [polygon[0], np.mean(polygon[:2], axis=0), *polygon[1:]],
    ],
    ids=["either way round", "closed", "noisy", "tiny", "far away", "turned", "a corner on a side"],
)
def test_a_grid_as_users_give_it(change):
    rng = np.random.default_rng(0)
    lattice = lattices.from_polygons((change(polygon, rng) for polygon in row) for row in square_rows(3, 4))
    assert np.array_equal(lattice.cells, GRID.cells)
    assert np.array_equal(lattice.pairs, GRID.pairs)


def test_bricks_pair_with_those_that_they_half_cover():
    lattice = lattices.from_polygons([[square(2 * col + row % 2, row, 2) for col in range(5)] for row in range(4)])
    assert np.array_equal(lattice.pairs, lattices.hexagons(4, 5).pairs)


def test_an_empty_row_keeps_its_number():
    assert lattices.from_polygons([[square(0, 0)], [], [square(0, 1)]]).cells.tolist() == [[0, 0], [2, 0]]


def test_every_inner_opening_is_wide_enough_to_see():
    mesh = network_of(lattices.from_polygons(voronoi(15)[0])).mesh
    _, begins, ends = mesh.sides(mesh.across >= 0)
    assert np.linalg.norm(mesh.locate(begins) - mesh.locate(ends), axis=1).min() > 0.25


CHEVRONS = [[(0, 0), (3, -2), (6, 0), (4, 0), (3, -0.3), (2, 0)], [(0, 0), (2, 0), (3, 0.3), (4, 0), (6, 0), (3, 2)]]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (3, "rows must be a list of rows"),
        ([[], []], "no polygon"),
        ([square(0, 0)], r"polygon \(0, 0\) must be a list of \(x, y\)"),
        ([[square(0, 0), [(0, 0), (1, "a"), (2, 2)]]], r"polygon \(0, 1\) must be a list of \(x, y\)"),
        ([[square(0, 0)], [[(0, 0), (1, 1)]]], r"polygon \(1, 0\) must have from 3"),
        ([[square(0, 0), square(1, np.nan)]], r"polygon \(0, 1\) has a corner that is not finite"),
        ([[square(0, 0), [(1, 0), (2, 0), (3, 0)]]], r"polygon \(0, 1\) has no area"),
        ([[square(0, 0), [(1, 0), (3, 2), (3, 0), (1, 1)]]], r"polygon \(0, 1\) crosses itself"),
        ([[[(0, -9), (5, 7), (-9, -3), (9, -3), (-5, 7)]]], r"polygon \(0, 0\) crosses itself"),
        ([[[(0, 0), (9, 0), (9, 1), (1, 1), (1, 9), (0, 9)]]], r"polygon \(0, 0\) .* so bent"),
        ([[square(0, 0), square(1, 0), square(1, 0)]], r"polygons \(0, [12]\) and \(0, [12]\) overlap"),
        ([[square(0, 0), square(0.9, 0)]], r"polygons \(0, 0\) and \(0, 1\) overlap"),
        ([*square_rows(5, 5), [square(2.2, 2.2, 0.5, 0.5)]], r"polygons \(5, 0\) and \(2, 2\) overlap"),
        ([[square(0, 1, 9, 1), square(1, 0, 1, 9)]], r"polygons \(0, 0\) and \(0, 1\) overlap"),
        ([[square(0, 0), square(1, 0)], [square(2, 1)]], r"polygon \(1, 0\) is not connected to polygon \(0, 0\)"),
        ([[square(0, 0), square(1, 0), square(1e9, 0)]], r"polygon \(0, 2\) is too far"),
        ([[square(0, 0), square(1, 0), square(2, 0, 1e-6, 1e-6)]], r"polygon \(0, 2\) is too small"),
        ([CHEVRONS], r"polygons \(0, 0\) and \(0, 1\) meet in two separate places"),
    ],
)
def test_what_is_no_tiling_is_refused_with_its_place(rows, message):
    with pytest.raises((TypeError, ValueError), match=message):
        lattices.from_polygons(rows)


def test_a_speck_of_a_side_may_run_backwards():
    nicked = [(0, 0), (0.5003, 0), (0.5, -0.0003), (1, 0), (1, 1), (0, 1)]
    assert lattices.from_polygons([[nicked, [(1, 0), (2, 0), (2, 1), (1, 1)]]]).pairs.tolist() == [[0, 1]]
