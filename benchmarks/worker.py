"""Times the case given as JSON: a round for each line of input, answered by a line of JSON."""

import json
import sys
import threading
import time
from types import SimpleNamespace

import peers
import psutil
import works

SAMPLING_SECONDS = 0.005


def timed(work, after=dict):
    """Time the work, and add the figures that `after` gives while the work's result is still held."""
    began = time.perf_counter()
    result = work()
    times = {"seconds": time.perf_counter() - began}
    return times | (result if isinstance(result, dict) else {}) | after()


def with_peak_memory(work):
    """Time the work while another thread samples the resident memory."""
    process, is_done, samples = psutil.Process(), threading.Event(), []

    def sample():
        while not is_done.wait(SAMPLING_SECONDS):
            samples.append(process.memory_info().rss)

    threading.Thread(target=sample, daemon=True).start()
    figures = timed(work, lambda: {"peak_bytes": max([*samples, process.memory_info().rss])})
    is_done.set()
    return figures


def one_round(case):
    if case.program == "reference":
        return timed(works.reference(case))
    if not hasattr(peers, case.program):
        return (with_peak_memory if case.memory else timed)(getattr(works, case.work)(case, **case.details))
    try:
        return timed(getattr(peers, case.program)(case))
    except Exception as error:  # A peer or a compiler that is missing, or fails, only leaves its figures out.
        return {"failure": f"{type(error).__name__}: {error}"}


if __name__ == "__main__":
    print(json.dumps("ready"), flush=True)
    for number, _ in enumerate(sys.stdin):
        print(json.dumps(one_round(SimpleNamespace(**json.loads(sys.argv[1]), round=number))), flush=True)
