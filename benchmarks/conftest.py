import pytest
from subjects import ALGORITHMS

QUICK_CELLS = 1 << 17


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="shrink every size, to prove only that the suite runs")
    parser.addoption("--huge", metavar="FOLDER", help="also run the 100,000 x 100,000 cases, with files in this folder")
    parser.addoption("--daedalus", metavar="PATH", help="a Daedalus 3.5 binary to time as a peer")


@pytest.fixture(params=ALGORITHMS)
def algorithm(request):
    return request.param


@pytest.fixture
def size(request):
    """The (rows, cols) to use for a case: its own, or in quick mode a small one of much the same shape."""

    def size(rows, cols):
        while request.config.getoption("--quick") and rows * cols > QUICK_CELLS:
            rows, cols = (side if side < 16 else side // 2 for side in (rows, cols))
        return rows, cols

    return size


@pytest.fixture
def measure(benchmark, request):
    """Time `work` under a name. If it returns a dict, that goes into the record, and may replace its seconds."""

    def measure(name, cells, work, rounds=None, iterations=1):
        rounds = 1 if request.config.getoption("--quick") else rounds or (9 if cells < 10**9 else 3)
        benchmark.extra_info.update(name=name, cells=cells)
        result = benchmark.pedantic(work, rounds=rounds, iterations=iterations)
        if isinstance(result, dict):
            benchmark.extra_info.update(result)

    return measure
