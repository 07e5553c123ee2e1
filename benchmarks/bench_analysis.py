"""Checking, solving and picturing: against the release on one thread, and on two threads against one."""

import pytest
from results import label_of
from subjects import ANALYSES, ELLER, LARGE, LARGE_PNG, PLAIN, case, with_release, with_two_threads

plain = pytest.mark.parametrize("subject", PLAIN, ids=str)
solved = pytest.mark.parametrize("solution", [False, True])


@plain
def bench_check(measure, subject):
    measure(*with_release(case("check", subject)), *with_release(case("check", subject, braid=0.5)), rounds=5)


@plain
def bench_solve_five(measure, subject):
    measure(*with_release(case("solve", subject, seeds=5)), rounds=3)


@plain
def bench_solve_each(measure, subject):
    measure(case("solve", subject), rounds=15)


def bench_solve_near(measure):
    measure(*with_release(case("solve_near", ELLER, LARGE)), rounds=3)


@plain
def bench_farthest(measure, subject):
    measure(*with_release(case("endpoints", subject, kind="farthest")), rounds=3)


@pytest.mark.parametrize("work", [work for _, work in ANALYSES], ids=label_of)
def bench_analysis(measure, work):
    measure(*with_release(work), rounds=3)


@plain
def bench_masked(measure, subject):
    measure(*with_release(case("masked", subject)), rounds=5)


@solved
def bench_png(measure, solution):
    measure(*with_release(case("png", solution=solution)), rounds=5)


def bench_check_threads(measure):
    measure(*with_two_threads(case("check", ELLER, LARGE)), rounds=7)


def bench_solve_threads(measure):
    measure(*with_two_threads(case("solve", ELLER, LARGE, seeds=1)), rounds=5)


@solved
def bench_png_threads(measure, solution):
    measure(*with_two_threads(case("png", ELLER, LARGE_PNG, solution=solution)), rounds=5)
