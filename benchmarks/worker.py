"""Times the case given as JSON: a round for each line of input, answered by a line of JSON."""

import json
import sys
import time
from types import SimpleNamespace

import peers
import works


def timed(work):
    wall, cpu = time.perf_counter(), time.process_time()
    result = work()
    times = {"seconds": time.perf_counter() - wall, "cpu_seconds": time.process_time() - cpu}
    return times | (result if isinstance(result, dict) else {})


def one_round(case):
    if case.program in ("fastmaze", "release", "clang"):
        return timed(getattr(works, case.work)(case, **case.details))
    try:
        return timed(getattr(peers, case.program)(case))
    except Exception as error:
        if case.program not in ("mazelib", "daedalus"):  # The others are ours, and must work.
            raise
        return {"failure": type(error).__name__}


if __name__ == "__main__":
    print("ready", flush=True)
    for number, _ in enumerate(sys.stdin):
        print(json.dumps(one_round(SimpleNamespace(**json.loads(sys.argv[1]), round=number))), flush=True)
