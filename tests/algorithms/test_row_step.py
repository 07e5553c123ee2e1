"""The row step at the widths where its vector twin hands over to the definition. `.ci/x86-64` runs both forms."""

import platform
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from helpers import assert_bands_agree_with_scipy, eller_in_bands, random_walls, rings

import fastmaze
from fastmaze import reference
from fastmaze._kernels.hunt_and_kill.sweep import VECTORS

WIDTHS = [193, 255, 256, 257, 320, 511, 512, 513, 769]
PROBABILITIES = [(0.5, 0.5), (0, 0), (1, 1), (1, 0), (0.001, 0.999), (0.999, 0.999), (0.05, 0.95), (0.95, 0.05)]


@pytest.mark.parametrize("cols", WIDTHS)
@pytest.mark.parametrize(("join", "down"), PROBABILITIES)
def test_eller_in_one_pass_in_cold_bands_and_after_a_seek(cols, join, down):
    options = {"join_probability": join, "down_probability": down}
    assert fastmaze.eller(5, cols, seed=cols, **options) == reference.eller(5, cols, seed=cols, **options)
    tall = fastmaze.eller(400, cols, seed=cols, **options)
    assert_bands_agree_with_scipy(tall, (0, 0), (399, cols - 1), 70)
    assert tall.check().perfect
    assert eller_in_bands(400, cols, cols, 1, 70, **options) == tall
    stream = fastmaze.EllerStream(cols, seed=cols, **options)
    stream.seek(390)
    assert np.array_equal(stream.take(9), tall.walls[390:399])


@pytest.mark.parametrize("cols", WIDTHS)
def test_check_with_loops_pieces_and_deep_nests(cols):
    mazes = [random_walls(120, cols, density, cols) for density in (0.1, 0.5, 0.9)]
    for maze in (*mazes, *(rings(120, cols, kind) for kind in ("closed", "cut", "spiral"))):
        assert_bands_agree_with_scipy(maze, (0, 0), (60, cols // 2), 25)


@pytest.mark.parametrize("probability", [2**-16, 2**-9, 2**-8, 3 / 1024, 0.25, 0.3, 0.75, 1 - 2**-16])
def test_coins_of_few_digits_and_of_many(probability):
    """No set is joined yet in the first row, so its east walls are its coins."""
    east = fastmaze.eller(2, 9000, seed=3, join_probability=probability).to_connections()[1, 0, :-1]
    assert east.tolist() == reference.coins(3, reference.JOIN, 0, 8999, probability)


@pytest.mark.skipif(sys.platform != "linux", reason="reads the processor's features from /proc")
@pytest.mark.parametrize("switch", ["", "1"])
def test_a_new_process_uses_avx2_if_it_is_there_and_not_turned_off(monkeypatch, switch):
    monkeypatch.setenv("FASTMAZE_NO_AVX2", switch)
    script = "from fastmaze._kernels.eller.brackets import STEP_FORM; print(STEP_FORM)"
    has_it = platform.machine() == "x86_64" and VECTORS != "portable" and " avx2" in Path("/proc/cpuinfo").read_text()
    expected = "avx2" if has_it and not switch else "scalar"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == expected
