from itertools import product

import numpy as np
import pytest
from helpers import assert_perfect
from hypothesis import given
from hypothesis import strategies as st

import fastmaze
from fastmaze import reference

seeds = st.integers(0, 2**64 - 1)
probabilities = st.sampled_from([0, 1, 0.5, 2**-17, 3 * 2**-17, 1 - 2**-16]) | st.floats(0, 1)
shapes = st.tuples(st.integers(1, 24), st.integers(1, 24)) | st.tuples(st.integers(1, 6), st.integers(60, 135))
VARIANTS = [*((name, {}) for name in fastmaze.ALGORITHMS), ("hunt_and_kill", {"scan": "columns"})]
QUICK_WHEN_NARROW = [variant for variant in VARIANTS if variant[0] != "aldous_broder"]


def assert_matches_reference(algorithm, rows, cols, **options):
    maze = getattr(fastmaze, algorithm)(rows, cols, **options)
    assert maze == getattr(reference, algorithm)(rows, cols, **options), (rows, cols, options)
    assert_perfect(maze)


@pytest.mark.parametrize(("algorithm", "options"), VARIANTS)
def test_every_small_size_matches_the_reference(algorithm, options):
    for rows, cols, seed in product(range(1, 10), range(1, 10), range(3)):
        assert_matches_reference(algorithm, rows, cols, seed=seed, **options)


@pytest.mark.parametrize(("algorithm", "options"), QUICK_WHEN_NARROW)
@pytest.mark.parametrize("side", [16, 17, 62, 63, 64, 65, 66, 126, 127, 128, 129, 130, 253, 254])
def test_word_edges_match_the_reference(algorithm, options, side):
    assert_matches_reference(algorithm, 11, side, seed=side, **options)
    assert_matches_reference(algorithm, side, 5, seed=side, **options)


@given(shapes, seeds, probabilities, probabilities)
def test_eller_options_match_the_reference(shape, seed, join, down):
    assert_matches_reference("eller", *shape, seed=seed, join_probability=join, down_probability=down)


@given(shapes, seeds, st.sampled_from(["rows", "columns"]), st.just(0) | probabilities, st.none() | st.integers(0, 12))
def test_hunt_options_match_the_reference(shape, seed, scan, probability, max_walk):
    assert_matches_reference(
        "hunt_and_kill", *shape, seed=seed, scan=scan, hunt_probability=probability, max_walk=max_walk
    )


@pytest.mark.parametrize(("algorithm", "options"), QUICK_WHEN_NARROW)
@pytest.mark.parametrize("shape", [(1, 70000), (70000, 1), (3, 70000), (70000, 3), (700, 600)])
def test_long_and_large_mazes_are_perfect(algorithm, options, shape):
    assert_perfect(getattr(fastmaze, algorithm)(*shape, seed=5, **options))


@pytest.mark.parametrize("shape", [(1, 70000), (70000, 1), (3, 3000), (3000, 3), (300, 1000)])
def test_long_and_large_random_walks_are_perfect(shape):
    assert_perfect(fastmaze.aldous_broder(*shape, seed=5))


@pytest.mark.parametrize("newest", [0, 2**-16, 0.3, 0.9, 1])
def test_growing_tree_options_match_the_reference(newest):
    for shape in [(2, 70), (30, 33)]:
        assert_matches_reference("growing_tree", *shape, seed=1, newest_probability=newest)


def test_a_growing_tree_that_always_takes_the_newest_cell_is_the_backtracker():
    assert fastmaze.growing_tree(300, 700, seed=1, newest_probability=1) == fastmaze.backtracker(300, 700, seed=1)


def test_the_column_scan_is_the_transposed_row_scan():
    by_rows = fastmaze.hunt_and_kill(1111, 590, seed=3)
    assert np.array_equal(fastmaze.hunt_and_kill(590, 1111, seed=3, scan="columns").to_tiles(), by_rows.to_tiles().T)


def test_the_last_digit_of_a_probability_counts():
    # The first row's joins are its coins. With 300,000 of them, some 16-bit numbers fall right on the threshold.
    for probability in (2**-16, 0.5 + 2**-16):
        east = fastmaze.eller(2, 300_000, seed=1, join_probability=probability).to_connections()[1, 0]
        assert east[:-1].tolist() == reference.coins(1, reference.JOIN, 0, 299_999, probability)


@pytest.mark.parametrize(("join", "down"), list(product([0, 1], repeat=2)))
def test_certain_coins_give_one_maze(twin, join, down):
    assert len({twin.eller(6, 7, seed=seed, join_probability=join, down_probability=down) for seed in range(5)}) == 1


def test_a_maze_reports_what_remakes_it(twin, algorithm):
    chosen = {"eller": {"join_probability": 0.3}, "hunt_and_kill": {"scan": "columns", "max_walk": 4}}
    chosen["growing_tree"] = {"newest_probability": 0.7}
    options = chosen.get(algorithm, {})
    maze = getattr(twin, algorithm)(8, 9, **options)
    assert (maze.start, maze.goal) == (None, None)
    assert options.items() <= maze.options.items()
    assert getattr(fastmaze, maze.algorithm)(*maze.shape, seed=maze.seed, **maze.options) == maze


def test_a_missing_seed_ignores_global_random_state(generate):
    np.random.seed(0)  # noqa: NPY002
    first = generate(4, 4).seed
    after = np.random.random()  # noqa: NPY002
    np.random.seed(0)  # noqa: NPY002
    assert generate(4, 4).seed != first
    assert after == np.random.RandomState(0).random()


def test_numpy_numbers_are_accepted():
    maze = fastmaze.eller(np.int8(100), np.uint8(200), seed=np.uint64(2**64 - 1), join_probability=np.float32(0.25))
    assert maze == fastmaze.eller(100, 200, seed=2**64 - 1, join_probability=0.25)


@pytest.mark.parametrize(
    ("name", "value", "error"),
    [
        ("rows", 0, ValueError),
        ("cols", -1, ValueError),
        ("rows", 2.5, TypeError),
        ("cols", "3", TypeError),
        ("rows", True, TypeError),
        ("seed", -1, ValueError),
        ("seed", 2**64, ValueError),
        ("seed", 1.0, TypeError),
    ],
)
def test_bad_sizes_and_seeds_are_named(twin, algorithm, name, value, error):
    with pytest.raises(error, match=name):
        getattr(twin, algorithm)(**{"rows": 3, "cols": 3, name: value})


@pytest.mark.parametrize(
    ("algorithm", "name", "value"),
    [
        *product(["eller"], ["join_probability", "down_probability"], [-0.1, 1.1, float("nan"), "0.5", None]),
        *product(["hunt_and_kill"], ["hunt_probability"], [-0.1, float("inf"), float("nan")]),
        *product(["growing_tree"], ["newest_probability"], [-0.1, 1.1, float("nan"), "0.5"]),
        *product(["hunt_and_kill"], ["max_walk"], [-1, 1.5, 2**63]),
        *product(["hunt_and_kill"], ["scan"], ["diagonal", None]),
    ],
)
def test_bad_options_are_named(twin, algorithm, name, value):
    with pytest.raises((TypeError, ValueError), match=name):
        getattr(twin, algorithm)(3, 3, **{name: value})


@pytest.mark.parametrize(
    ("name", "value"), [("threads", 0), ("threads", 1.5), ("progress", 3), ("file", 3), ("file", "a.png")]
)
def test_bad_scheduling_arguments_are_named(generate, name, value):
    with pytest.raises((TypeError, ValueError), match=name):
        generate(3, 3, **{name: value})


@pytest.mark.parametrize(("side", "needed"), [(10**7, "22.74 TiB"), (10**30, "over 2")])
def test_a_maze_too_large_says_what_it_needs(banded, side, needed):
    with pytest.raises(MemoryError, match=f"rows={side} and cols={side} needs {needed}"):
        getattr(fastmaze, banded)(side, side)
