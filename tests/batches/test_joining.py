"""Joining batches, and taking one from another."""

import pickle

import numpy as np
import pytest

import fastmaze
from fastmaze import Batch, batch, concatenate
from fastmaze._analysis import repeats


def marked(mazes):
    return mazes.with_endpoints(*mazes.suggest_endpoints("random"))


def members(mazes):
    return [(maze, repr(maze), maze.options) for maze in mazes]


def test_parts_join_into_the_whole():
    whole = marked(batch("eller", 9, 4, 70, seed=1, join_probability=0.7))
    parts = (
        marked(batch("eller", count, 4, 70, seed=1, first=first, join_probability=0.7))
        for first, count in ((0, 4), (4, 5))
    )
    joined = concatenate([batch("prim", 0, 4, 70), *parts])
    assert (members(joined), joined.seed) == (members(whole), 1)
    assert (members(Batch.from_mazes(iter(whole))), Batch.from_mazes(whole).seed) == (members(whole), None)


def test_mazes_of_several_seeds_keep_their_own_in_a_file_and_a_pickle(in_tmp):
    parts = [marked(batch("wilson", 3, 5, 5, seed=seed)) for seed in (0, 2**64 - 1)]
    concatenate(parts).save("a.npz")
    for joined in (fastmaze.load_batch("a.npz"), pickle.loads(pickle.dumps(concatenate(parts)))):
        assert (members(joined), joined.seed) == (members(parts[0]) + members(parts[1]), None)


@pytest.mark.parametrize(
    "other", [batch("wilson", 2, 5, 5), batch("eller", 2, 5, 5, join_probability=1), batch("eller", 2, 5, 5).braid(1)]
)
def test_other_recipes_are_dropped_and_loops_are_still_solved_by_the_shortest_path(other):
    first = batch("eller", 2, 5, 5)
    for joined in (concatenate([first, other]), Batch.from_mazes([*first, *other])):
        assert (list(joined), joined.algorithm, joined.seeds, joined[0].seed) == ([*first, *other], None, None, None)
        assert joined.solve()[1].tolist() == [len(maze.solve()) for maze in (*first, *other)]


@pytest.mark.parametrize(
    ("join", "message"),
    [
        (lambda: concatenate([]), "batches is empty"),
        (lambda: concatenate(batch("eller", 2, 3, 3)), "each is a Batch, but it has <Maze"),
        (lambda: concatenate([batch("eller", 2, 3, 3), batch("eller", 2, 3, 4)]), "batch 1 is 3x4, but batch 0 is 3x3"),
        (
            lambda: concatenate([batch("eller", 2, 3, 3), marked(batch("eller", 2, 3, 3))]),
            "only some of the mazes have a start",
        ),
        (
            lambda: Batch.from_mazes([fastmaze.eller(2, 2), fastmaze.eller(2, 2).with_endpoints(None, (0, 0))]),
            "have a goal",
        ),
        (lambda: Batch.from_mazes([fastmaze.Maze.from_grid([[0, 1]])]), "maze 0 has a mask"),
        (lambda: Batch.from_mazes([fastmaze.carve("eller", fastmaze.lattices.rings(2))]), "each is a Maze"),
        (lambda: batch("eller", 2, 3, 3).without([]), "others must be a Batch"),
    ],
)
def test_what_a_batch_cannot_hold_is_refused(join, message):
    with pytest.raises((TypeError, ValueError), match=message):
        join()


@pytest.mark.parametrize("collide", [False, True])
def test_without_drops_just_the_shared_mazes(monkeypatch, collide):
    if collide:
        monkeypatch.setattr(repeats, "checksum_of_each", lambda stack: np.zeros(len(stack), np.uint64))
    test, train = marked(batch("wilson", 300, 3, 3, seed=1)), batch("kruskal", 100, 3, 3, seed=2)
    kept = [maze for maze in test if maze not in set(train)]
    assert 50 < len(set(kept)) < len(kept) < 300
    assert members(test.without(train)) == members(kept)
    assert len(test.without(train[:0])) == len(test.without(batch("wilson", 99, 3, 4))) == 300
    assert not len(test[:0].without(train))
