import numpy as np
import pytest

import fastmaze
from fastmaze._core.grid import Cutout
from fastmaze._core.unpacking import cells_of, tiles_of
from fastmaze._core.walls import pack

WHOLE = fastmaze.hunt_and_kill(30, 100, seed=1)
TILES = WHOLE.to_tiles(np.s_[4:25, 9:80])
WALLS = pack(TILES[1::2, 2::2], TILES[2::2, 1::2])
PART = Cutout(WALLS, 71, np.flatnonzero(TILES[3::2, 0] == 0))


@pytest.mark.parametrize(("rows", "cols"), [(range(20), range(71)), (range(3, 9), range(1)), (range(20), range(1, 71))])
def test_a_part_unpacks_with_its_four_true_edges(rows, cols):
    region = np.s_[5 + rows.start : 5 + rows.stop, 9 + cols.start : 9 + cols.stop]
    assert np.array_equal(tiles_of(PART, rows, cols), WHOLE.to_tiles(region))
    assert np.array_equal(cells_of(PART, rows, cols), WHOLE.to_cells(region))


def test_the_west_edge_counts_in_a_comparison():
    assert PART.has_walls_of(Cutout(WALLS, 71, PART.open_west.copy()))
    assert not PART.has_walls_of(Cutout(WALLS, 71))
