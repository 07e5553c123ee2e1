import copy
import pickle

import numpy as np
import pytest
from PIL import Image

import fastmaze
from fastmaze import Strip

WHOLE = fastmaze.eller(10, 70, seed=2)
STRIP = Strip(WHOLE.walls[4:7], 70, above=WHOLE.walls[3])


def test_strips_are_equal_if_they_look_alike():
    stream = fastmaze.EllerStream(70, seed=2)
    stream.seek(4)
    assert {stream.take_strip(3), STRIP} == {STRIP}
    assert Strip(STRIP.walls, 70) != STRIP
    assert Strip(WHOLE.walls[4:8], 70, above=WHOLE.walls[3]) != STRIP
    assert Strip(WHOLE.walls, 70) != WHOLE


@pytest.mark.parametrize("protocol", range(6))
def test_a_copy_is_equal_and_read_only(protocol):
    for clone in (pickle.loads(pickle.dumps(STRIP, protocol)), copy.deepcopy(STRIP)):
        assert clone == STRIP
        with pytest.raises(ValueError, match="WRITEABLE"):
            clone.walls.setflags(write=True)


def test_a_strip_has_the_views_of_a_maze():
    assert np.array_equal(STRIP.to_tiles(np.s_[1:, 60:]), WHOLE.to_tiles(np.s_[5:7, 60:]))
    assert np.array_equal(STRIP.to_connections(), WHOLE.to_connections()[:, 4:7])


def test_a_strip_is_saved_with_its_true_edges(in_tmp):
    tiles = WHOLE.to_tiles(np.s_[4:7, :])
    for name in ("a.npy", "a.txt", "a.svg", "a.pdf", "a.tmj"):
        STRIP.save(name)
    STRIP.save("a.png", cell=1, wall=1)
    assert np.array_equal(np.load("a.npy"), tiles)
    assert (in_tmp / "a.txt").read_text().splitlines()[1:] == str(WHOLE).splitlines()[8:15]
    with Image.open("a.png") as image:
        assert np.array_equal(image, tiles)
    with pytest.raises(ValueError, match="picture only"):
        fastmaze.load("a.png")
    with pytest.raises(ValueError, match="open at its edges"):
        STRIP.save("a.maze")
