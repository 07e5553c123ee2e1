"""Runs each case in a process of its own, so that fastmaze and the release are timed by the same code."""

import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest

QUICK_CELLS = 1 << 17


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="shrink every size, to prove only that the suite runs")
    for name in ("--huge", "--release", "--clang", "--daedalus", "--mazegenerator"):
        parser.addoption(name, metavar="PATH", type=os.path.abspath, help="see report.py --help")


class Worker(subprocess.Popen):
    """The process that times one case."""

    def __init__(self, case, settings, folder):
        self.case, self.rounds, self.peak_kib = case, [], 0
        rows, cols = case["rows"], case["cols"]
        while settings.quick and rows * cols > QUICK_CELLS:
            rows, cols = (side if side < 64 else side // 2 for side in (rows, cols))
        self.cells = rows * cols
        order = dict(case, rows=rows, cols=cols, cells=self.cells, quick=settings.quick)
        order |= {peer: getattr(settings, peer) for peer in ("daedalus", "mazegenerator")}
        # Idle BLAS threads spin for a while after numpy is imported, and would compete for the cores.
        python, env = sys.executable, os.environ | {"OPENBLAS_NUM_THREADS": "1"}
        if case["program"] in ("release", "clang"):
            python, env["PYTHONPATH"] = getattr(settings, case["program"]), ""
        command = [python, Path(__file__).with_name("worker.py"), json.dumps(order)]
        super().__init__(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=env, cwd=folder)

    def answer(self):
        return self.stdout.readline() or pytest.fail(f"the process ended: {self.case}")

    def run_round(self, memory):
        print(file=self.stdin, flush=True)
        self.rounds.append(json.loads(self.answer()))
        if memory:
            self.peak_kib = int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{self.pid}/status").read_text())[1])

    def record(self):
        """The case, and the figures of its best round."""
        if failures := [each for each in self.rounds if "failure" in each]:
            return {"case": self.case} | failures[0]
        best, times = min(self.rounds, key=lambda each: each["seconds"]), [each["seconds"] for each in self.rounds]
        figures = {"cells": self.cells * best.get("calls", 1), "median": statistics.median(times), "worst": max(times)}
        return {"case": self.case} | best | figures | ({"peak_bytes": 1024 * self.peak_kib} if self.peak_kib else {})


@pytest.fixture
def measure(benchmark, request):
    """Time some cases side by side: each round runs them all, in order, in one folder. `memory` needs Linux."""
    settings = request.config.option

    def measure(*cases, rounds, memory=False):
        cases = [case for case in cases if getattr(settings, case["program"], True)]  # Less the programs not given.
        if not cases:
            pytest.skip("its program was not given")
        with tempfile.TemporaryDirectory(dir=settings.huge) as folder, ExitStack() as stack:
            workers = [stack.enter_context(Worker(case, settings, folder)) for case in cases]
            for worker in workers:
                worker.answer()
            rounds = min(rounds, 2) if settings.quick else rounds
            benchmark.pedantic(lambda: [worker.run_round(memory) for worker in workers], rounds=rounds)
        benchmark.extra_info["records"] = [worker.record() for worker in workers]

    return measure
