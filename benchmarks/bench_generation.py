"""The whole public call, by size, shape, option and thread count."""

import pytest
from results import label_of
from subjects import (
    BANDED,
    COMPILED,
    ELLER,
    MAZELIB,
    NARROW,
    OPTIONS,
    PLAIN,
    REFERENCE,
    SHAPES,
    SMALL,
    STANDARD,
    STREAM,
    UNBANDED,
    case,
    with_two_threads,
)

banded = pytest.mark.parametrize("subject", BANDED, ids=str)


@banded
@pytest.mark.parametrize("shape", SHAPES, ids=str)
def bench_shape(measure, subject, shape):
    cases, cells = with_two_threads(case("make", subject, shape)), shape[0] * shape[1]
    release = [case("make", subject, shape, program="release")] if shape in (SMALL, STANDARD, *NARROW) else []
    measure(*release, *cases, rounds=3 if cells > 10**9 else 5 if cells > 10**8 or shape in NARROW else 15)


@pytest.mark.parametrize("subject", UNBANDED, ids=str)
def bench_beside_peers(measure, subject):
    measure(*(case("make", subject, shape) for shape in (*MAZELIB, REFERENCE)), rounds=15)


@pytest.mark.parametrize("subject", [subject for subject in OPTIONS if subject not in PLAIN], ids=str)
def bench_options(measure, subject):
    measure(case("make", subject, program="release"), *with_two_threads(case("make", subject)), rounds=5)


@pytest.mark.skipif("not config.option.clang", reason="needs --clang PYTHON")
@pytest.mark.parametrize("work", COMPILED, ids=label_of)
def bench_clang(measure, work):
    measure(work, work | {"program": "clang"}, rounds=7)


@banded
def bench_batch(measure, subject):
    release = case("batch", subject, SMALL, program="release")
    measure(release, *with_two_threads(case("batch", subject, SMALL)), rounds=9)


def bench_seek(measure):
    seeks = [case("seek", ELLER, STREAM, row=row) for row in (10**6, 10**15)]
    measure(*seeks, case("take", ELLER, STREAM), rounds=41)
