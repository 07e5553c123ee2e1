"""Training sets: many small mazes with their endpoints and solutions."""

from importlib.util import find_spec

import pytest
from subjects import PLAIN, TRAINING, UNBANDED, case, with_release


@pytest.mark.parametrize("subject", PLAIN, ids=str)
def bench_label_set(measure, subject):
    one = case("label_set", subject, TRAINING)
    measure(*with_release(one), one | {"threads": 2}, rounds=5)


@pytest.mark.parametrize("subject", UNBANDED, ids=str)
def bench_solved_set(measure, subject):
    programs = ["fastmaze", "maze_dataset"] if find_spec("maze_dataset") else ["fastmaze"]
    measure(*(case("solved_set", subject, TRAINING, program=program) for program in programs), rounds=3)
