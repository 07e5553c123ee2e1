import copy
import pickle
import pickletools
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise, product

import numpy as np
import pytest
from helpers import assert_walkable, run, scipy_counts, scipy_distances
from PIL import Image

import fastmaze
from fastmaze import HuntAndKillWorld, reference
from fastmaze.world import cache, prediction

FAR = 2**62 - 1
WORLD = HuntAndKillWorld(3)
WINDOW = WORLD.window(-9, 250, 12, 70)


def closed(window):
    """The maze that has a window's inner walls."""
    return fastmaze.Maze.from_tiles(np.pad(window.to_tiles()[1:-1, 1:-1], 1, constant_values=1))


@pytest.fixture
def sweeps(monkeypatch):
    """The cells that each sweep keeps."""
    counts, sweep = [], cache.sweep

    def counting(seed, hunt_probability, plots, *others):
        counts.append(sum(parents.size for _, _, parents in plots))
        sweep(seed, hunt_probability, plots, *others)

    monkeypatch.setattr(cache, "sweep", counting)
    return counts


@pytest.mark.parametrize(
    ("place", "hunt_probability"),
    [
        ((-5, -70, 9, 131), 0),
        ((0, 0, 1, 1), 0.5),
        ((-FAR, FAR - 63, 7, 64), 0.03),
        ((FAR - 4, -FAR, 5, 65), 0.2),
        ((2**53 + 1, -(2**40) - 3, 6, 6), 1),
    ],
)
def test_a_window_is_the_reference_s(place, hunt_probability):
    window = HuntAndKillWorld(11, hunt_probability=hunt_probability).window(*place)
    assert window == reference.world_window(*place, seed=11, hunt_probability=hunt_probability, margin=100)
    assert (*window.origin, *window.shape) == place


@pytest.mark.parametrize("hunt_probability", [0, 0.01, 0.4])
def test_a_window_is_the_inside_of_a_large_maze(hunt_probability):
    # The trail climbs from the start, so below the start there is none.
    seed = next(seed for seed in range(99) if reference.random_word(seed, 2, 0) % 1500 < 100)
    maze = fastmaze.hunt_and_kill(1500, 1700, seed=seed, hunt_probability=hunt_probability)
    window = HuntAndKillWorld(seed, hunt_probability=hunt_probability).window(500, 333, 700, 1001)
    assert np.array_equal(window.to_tiles(), maze.to_tiles(np.s_[500:1200, 333:1334]))
    assert np.array_equal(window.to_cells(), maze.to_cells(np.s_[500:1200, 333:1334]))
    assert np.array_equal(window.to_connections(), maze.to_connections()[:, 500:1200, 333:1334])


@pytest.mark.parametrize("hunt_probability", [0, 0.001, 0.1])
def test_doubling_the_margins_changes_nothing(hunt_probability, monkeypatch):
    def window_with(above, beside):
        monkeypatch.setattr(cache, "MARGIN_ABOVE", above)
        monkeypatch.setattr(cache, "MARGIN_BESIDE", beside)
        return HuntAndKillWorld(1, hunt_probability=hunt_probability).window(-1023, -1023, 2046, 2046)

    above, beside = cache.MARGIN_ABOVE, cache.MARGIN_BESIDE
    window = window_with(above, beside)
    assert window_with(2 * above, 2 * beside) == window
    assert window_with(1, beside) != window != window_with(above, 0)


def test_windows_agree_in_any_order_and_on_any_thread(monkeypatch):
    monkeypatch.setattr(cache, "KEPT_TILES", 70)
    tiles, world = HuntAndKillWorld(4).window(-1500, -1500, 3000, 3000).to_tiles(), HuntAndKillWorld(4)
    places = np.random.default_rng(1).integers((0, 0, 1, 1), (2400, 2400, 600, 600), (40, 4))

    def agrees(place):
        row, col, rows, cols = place
        part = tiles[2 * row : 2 * (row + rows) + 1, 2 * col : 2 * (col + cols) + 1]
        return np.array_equal(world.window(row - 1500, col - 1500, rows, cols).to_tiles(), part)

    with ThreadPoolExecutor(3) as pool:
        assert all(pool.map(agrees, places))
    assert len(world._cache._kept) == 70


@pytest.mark.parametrize("threads", [1, 2])
def test_a_window_made_in_pieces_is_the_same(threads, monkeypatch):
    whole, reports = WORLD.window(-300, 77, 1100, 1030), []
    monkeypatch.setattr(fastmaze.world.endless, "PIECE", 512)
    assert (
        HuntAndKillWorld(3).window(-300, 77, 1100, 1030, threads=threads, progress=lambda *x: reports.append(x))
        == whole
    )
    assert reports == sorted(reports)
    assert reports[-1] == (1100 * 1030,) * 2
    assert scipy_counts(closed(whole))[1] == 0


@pytest.mark.parametrize("step", [(0, 1), (0, -1), (1, 0), (-1, 0), (1, -1)])
def test_a_chunk_that_is_asked_for_again_is_not_swept_again(step, sweeps):
    world, chunks = HuntAndKillWorld(1), [(100 + 64 * i * step[0], 100 + 64 * i * step[1], 64, 64) for i in range(28)]
    windows = [world.window(*chunk) for chunk in chunks]
    first_pass = len(sweeps)
    assert [world.window(*chunk) for chunk in chunks] == windows
    assert len(sweeps) == first_pass > 0


@pytest.mark.parametrize("heading", [(64, 64), (-64, 64), (32, -64), (-64, 0)])
def test_prefetching_for_a_view_that_scrolls_saves_sweeps_and_changes_nothing(heading, sweeps, monkeypatch):
    def scroll():
        world, (down, right) = HuntAndKillWorld(3), heading
        sweeps.clear()
        windows = [world.window(down * step - 2**61, right * step + 2**61, 600, 900) for step in range(70)]
        return windows, len(sweeps)

    windows, with_prefetching = scroll()
    monkeypatch.setattr(cache.TileCache, "_with_tiles_ahead", lambda self, box: box)
    plain_windows, without = scroll()
    assert windows == plain_windows
    assert with_prefetching < without


def test_a_course_leads_where_the_requests_were_going():
    history = prediction.RequestHistory()
    assert history.course_at((0, 0)) is None
    for step in range(20):
        history.add(product(range(-step, 6 - step), range(step // 2, step // 2 + 6)))
    course = history.course_at((-20, 10))
    assert (course.axis, course.is_forward) == (0, False)
    assert 18 in course.across(range(-30, -24))  # The middle of the view, ten steps later.
    assert 2 not in course.across(range(-30, -24))  # Its middle at the start.
    assert history.course_at((-20, 10**6)) is None


def test_neighbors_are_the_open_sides():
    cells, steps = WORLD.window(-3, 254, 6, 5).to_cells(), [(-1, 0), (0, 1), (1, 0), (0, -1)]
    for row, col in product(range(-3, 3), range(254, 259)):
        sides = cells[row + 3, col - 254]
        assert WORLD.neighbors((row, col)) == [(row + r, col + c) for i, (r, c) in enumerate(steps) if sides >> i & 1]


@pytest.mark.parametrize(("centre", "hunt_probability"), [((0, 0), 0), ((99 - FAR, FAR - 9999), 0.2), ((7, -300), 1)])
def test_a_path_is_the_one_that_scipy_finds(centre, hunt_probability):
    world, rng, solved = HuntAndKillWorld(8, hunt_probability=hunt_probability), np.random.default_rng(2), 0
    for start, goal in rng.integers(-6, 6, (25, 2, 2)) + centre:
        path = world.solve(start, goal)
        assert np.array_equal(path[[0, -1]], [start, goal])
        assert np.array_equal(world.solve(goal, start), path[::-1])
        origin, shape = path.min(axis=0), np.ptp(path, axis=0) + 1
        if shape.prod() < 10**6 and origin.min() >= -FAR:
            maze = closed(world.window(*origin, *shape))
            assert_walkable(maze, path - origin)
            assert scipy_distances(maze, start - origin)[tuple(goal - origin)] == len(path) - 1
            solved += 1
    assert solved > 15


def test_a_long_path_crosses_many_tiles_and_no_cell_twice(monkeypatch):
    monkeypatch.setattr(cache, "KEPT_TILES", 100)
    world = HuntAndKillWorld(5)
    cells = list(map(tuple, world.solve((4, -22), (10, 22)).tolist()))
    assert len(set(cells)) == len(cells) > 10_000
    assert all(there in world.neighbors(here) for here, there in pairwise(cells))


def test_a_path_to_an_ancestor_or_to_the_cell_itself():
    assert WORLD.solve((5, -5), (5, -5)).tolist() == [[5, -5]]
    for neighbor in WORLD.neighbors((0, 0)):
        assert WORLD.solve((0, 0), neighbor).tolist() == [[0, 0], list(neighbor)]


def test_a_small_budget_goes_to_the_tiles_that_the_path_needs():
    assert len(HuntAndKillWorld(3).solve((9, -1), (9, 0), budget=2_000_000)) == len(WORLD.solve((9, -1), (9, 0)))


def test_a_solve_stays_within_its_budget(sweeps):
    with pytest.raises(ValueError, match="budget of 4,294,967,296 cells swept; choose nearer"):
        WORLD.solve((-FAR, -FAR), (FAR, FAR))
    assert sweeps == []
    reports = []
    with pytest.raises(ValueError, match="budget of 30,000,000 cells"):
        HuntAndKillWorld(1).solve((0, 0), (0, 50_000), budget=30_000_000, progress=lambda *x: reports.append(x))
    assert 0 < sum(sweeps) < reports[-1][0] < reports[-1][1] == 30_000_000


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: HuntAndKillWorld(-1), ValueError, "seed"),
        (lambda: HuntAndKillWorld(hunt_probability=2), ValueError, "hunt_probability"),
        (lambda: WORLD.window(0.5, 0, 1, 1), TypeError, "row must"),
        (lambda: WORLD.window(0, -FAR - 1, 1, 1), ValueError, "col must be at least"),
        (lambda: WORLD.window(FAR, 0, 2, 1), ValueError, "row must be at most"),
        (lambda: WORLD.window(0, 0, 0, 1), ValueError, "rows must"),
        (lambda: WORLD.window(0, 0, 1, 1, threads=0), ValueError, "threads"),
        (lambda: WORLD.window(0, 0, 10**9, 10**9), MemoryError, "a window"),
        (lambda: WORLD.neighbors(3), TypeError, "cell must"),
        (lambda: WORLD.solve((0, 0), (0, FAR + 1)), ValueError, "goal .* outside the world"),
        (lambda: WORLD.solve((0, 0), (0, 1), budget=0), ValueError, "budget"),
        (lambda: fastmaze.Window(), TypeError, "HuntAndKillWorld.window"),
    ],
)
def test_bad_input_is_named(call, error, words):
    with pytest.raises(error, match=words):
        call()


@pytest.mark.parametrize("protocol", range(6))
def test_pickles_are_small_versioned_and_public(protocol):
    world = HuntAndKillWorld(hunt_probability=0.25)
    window = world.window(-FAR, 5, 3, 70)
    data = pickle.dumps((world, window), protocol)
    assert len(data) < 2000
    assert not [name for _, name, _ in pickletools.genops(data) if str(name).startswith("fastmaze.")]
    for other_world, other in (pickle.loads(data), copy.deepcopy((world, window))):
        assert (other_world.seed, other_world.options) == (
            world.seed,
            {"hunt_probability": 0.25, "loop_probability": 0},
        )
        assert other == window == other_world.window(*other.origin, *other.shape)
        assert not other.walls.flags.writeable
    for value in (world, window):
        with pytest.raises(ValueError, match="version 2; upgrade"):
            value.__setstate__(value.__getstate__() | {"version": 2})


def test_a_window_is_saved_with_its_true_edges(in_tmp):
    tiles = WINDOW.to_tiles()
    assert all(edge.min() == 0 for edge in (tiles[0], tiles[-1], tiles[:, 0], tiles[:, -1]))
    for name in ("a.npy", "a.txt", "a.svg", "a.pdf", "a.tmj", "a.csv", "a.map"):
        WINDOW.save(name)
    WINDOW.save("a.png", cell=1, wall=1)
    WINDOW.save("b.png", fit=40)
    assert np.array_equal(np.load("a.npy"), tiles)
    assert [line[0] == "|" for line in str(WINDOW).splitlines()[1::2]] == tiles[1::2, 0].tolist()
    with Image.open("a.png") as image:
        assert np.array_equal(image, tiles)
    with pytest.raises(ValueError, match="open at its edges"):
        WINDOW.save("a.maze")


def test_chunks_share_their_border_posts():
    assert np.array_equal(WINDOW.to_tiles(posts=False), WINDOW.to_tiles())


@pytest.mark.parametrize("shape", [(3, 3), (9, 64), (300, 800)])
def test_a_window_s_own_solution_stays_inside_it(shape):
    for col in range(0, 40 if shape[0] < 99 else 2):
        window = WORLD.window(0, col, *shape)
        if scipy_distances(closed(window), (0, 0))[-1, -1] < 0:
            with pytest.raises(fastmaze.NoPathError):
                window.to_text(solution=True)
        else:
            assert window.to_text(solution=True) == window.to_text(solution=closed(window).solve())


@pytest.mark.usefixtures("in_tmp")
def test_the_command_makes_windows():
    result = run("world", "--at", "-9,250", "--rows", 12, "--cols", 70, "--seed", 3)
    assert (result.returncode, result.stdout, result.stderr) == (0, f"{WINDOW}\n", "")
    result = run("world", "--rows", 4, "--cols", 5, "--hunt-probability", 0.5, "-o", "a.npy")
    world = HuntAndKillWorld(int(result.stderr.removeprefix("seed: ")), hunt_probability=0.5)
    assert np.array_equal(np.load("a.npy"), world.window(0, 0, 4, 5).to_tiles())
    for more, words in [(["-o", "a.maze"], "open at its edges"), (["--at", f"{FAR},0"], "row must be at most")]:
        result = run("world", "--rows", 4, "--cols", 5, *more)
        assert (result.returncode, result.stderr.count("\n"), words in result.stderr) == (2, 1, True)
