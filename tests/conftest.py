import signal

import pytest
from hypothesis import HealthCheck, settings

import fastmaze
from fastmaze._core import stores
from fastmaze.algorithms import TABLE

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=150, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
# A background job begins with Ctrl-C ignored, and would pass that on to the commands under test.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(params=[fastmaze, fastmaze.reference], ids=["kernel", "reference"])
def twin(request):
    """The kernels and the reference share their tests."""
    return request.param


@pytest.fixture(params=list(TABLE))
def algorithm(request):
    return request.param


@pytest.fixture(params=[name for name, algorithm in TABLE.items() if algorithm.banded])
def banded(request):
    """An algorithm that needs only some rows in memory."""
    return request.param


@pytest.fixture(params=["eller", "hunt_and_kill", "backtracker", "kruskal", "wilson"])
def generate_large(request):
    """Some generators whose mazes differ widely, for the tests that are too slow to run on all."""
    return getattr(fastmaze, request.param)


@pytest.fixture
def generate(algorithm):
    return getattr(fastmaze, algorithm)


@pytest.fixture
def mapped(monkeypatch):
    """Map even the smallest .maze file."""
    monkeypatch.setattr(stores, "FEWEST_MAPPED_BYTES", 0)


@pytest.fixture
def in_tmp(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path
