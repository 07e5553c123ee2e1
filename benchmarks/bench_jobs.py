"""Whole jobs, and their peak resident memory. Linux only."""

import sys

import pytest
from subjects import (
    BANDED,
    ELLER,
    HELD,
    HUGE,
    HUGE_PNG,
    HUNT,
    JOB,
    SMALL,
    STARTS,
    STEPS,
    TALL,
    VAST,
    case,
    with_release,
)

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc, and pins the command to two cores")
huge = pytest.mark.skipif("not (config.option.huge or config.option.quick)", reason="needs --huge FOLDER")


def bench_memory(measure):
    measure(case("idle"), *(case("hold", subject, shape) for subject, shape in HELD), rounds=1, memory=True)


def bench_command(measure):
    programs = "fastmaze", "release"
    measure(*(case("command", ELLER, JOB, threads=2, program=p, step=s) for p in programs for s in STEPS), rounds=5)


@pytest.mark.parametrize("script", STARTS)
def bench_start(measure, script):
    measure(*with_release(case("start", shape=SMALL, script=script)), rounds=21)


def bench_dask_last_block(measure):
    measure(case("last_block", ELLER, TALL, threads=2), rounds=3)


@huge
@pytest.mark.parametrize("subject", BANDED, ids=str)
@pytest.mark.parametrize("threads", [1, 2])
def bench_huge(measure, subject, threads):
    steps = [case("file", subject, HUGE, threads=threads, step=step) for step in (*STEPS, "overview")]
    measure(*(each for step in steps for each in with_release(step)), rounds=3 if subject == ELLER else 1, memory=True)


@huge
def bench_huge_png(measure):
    measure(*(case("file", HUNT, HUGE_PNG, threads=2, step=step) for step in ("make", "png")), rounds=1, memory=True)


@huge
def bench_huge_dask(measure):
    measure(*with_release(case("dask_check", ELLER, VAST, threads=2)), rounds=1, memory=True)
