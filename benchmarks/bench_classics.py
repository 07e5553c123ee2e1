"""The other classic algorithms, each side by side with its peers."""

import sys

import pytest
from subjects import CLASSICS, MAZELIB, case, with_two_threads

classics = pytest.mark.parametrize("classic", CLASSICS, ids=lambda classic: str(classic.subject))


@classics
def bench_large(measure, classic):
    made = case("make", classic.subject, classic.shape)
    measure(*with_two_threads(made), made | {"program": "daedalus"}, rounds=5)


@classics
def bench_small(measure, classic):
    made = case("make", classic.subject, MAZELIB[-1])
    measure(made, made | {"program": "mazelib"}, rounds=5)


@classics
@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def bench_held(measure, classic):
    measure(case("hold", classic.subject, classic.shape), rounds=1, memory=True)
