"""Other programs that make the same kinds of maze."""

import pytest
from subjects import MAZELIB, PLAIN, REFERENCE, UNBANDED, case

plain = pytest.mark.parametrize("subject", PLAIN, ids=str)
every = pytest.mark.parametrize("subject", [*PLAIN, *UNBANDED], ids=str)


@plain
def bench_floor(measure, subject):
    measure(case("make", subject, program="floor"), rounds=9)


@plain
def bench_yardstick(measure, subject):
    measure(case("make", subject, program="yardstick"), rounds=1)


@every
def bench_reference(measure, subject):
    measure(case("make", subject, REFERENCE, program="reference"), rounds=3)


@every
def bench_mazelib(measure, subject):
    measure(*(case("make", subject, shape, program="mazelib") for shape in MAZELIB), rounds=5)


@every
def bench_daedalus(measure, subject):
    measure(case("make", subject, program="daedalus"), rounds=3)
