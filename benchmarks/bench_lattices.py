"""Mazes on hexagons, beside the yardstick and a peer."""

import sys

import pytest
from subjects import HEXAGONS, HUNT, KRUSKAL, LATTICE_STEPS, case


def bench_steps(measure):
    ours = [case("lattice", subject, HEXAGONS, step=step) for _, subject, step, _ in LATTICE_STEPS]
    theirs = [
        each | {"program": "mazegenerator"} for each in ours if each["algorithm"] not in ("eller", "hunt_and_kill")
    ]
    measure(*ours, *theirs, case("make", HUNT, HEXAGONS, program="yardstick"), rounds=9)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def bench_memory(measure):
    measure(case("lattice", KRUSKAL, HEXAGONS, step="all"), rounds=1, memory=True)
