"""A container's limits, as each version of cgroups shows them."""

import math
import os

import pytest

import fastmaze
from fastmaze._util import cgroups, threads

MIB = 1 << 20
LIMITED = {
    "version 2, in its own namespace": {
        "own": "0::/",
        "cpu.max": "150000 100000",
        "memory.max": 300 * MIB,
        "memory.current": 280 * MIB,
        "memory.stat": f"anon 5\nactive_file {50 * MIB}\ninactive_file {30 * MIB}",
    },
    "version 2, limited from above": {
        "own": "0::/a/b",
        "a/b/cpu.max": "max 100000",
        "a/cpu.max": "200000 100000",
        "a/b/memory.max": "max",
        "a/b/memory.current": 5,
        "a/memory.max": 300 * MIB,
        "a/memory.current": 200 * MIB,
    },
    "version 1, whose own group is the mount": {
        "own": "5:memory:/docker/x\n4:cpu,cpuacct:/docker/x\n3:cpuset:/",
        "cpu/cpu.cfs_quota_us": 200000,
        "cpu/cpu.cfs_period_us": 100000,
        "memory/memory.limit_in_bytes": 300 * MIB,
        "memory/memory.usage_in_bytes": 280 * MIB,
        "memory/memory.stat": f"inactive_file 5\ntotal_inactive_file {80 * MIB}",
    },
}
UNLIMITED = [{}, {"own": "1:cpu:/", "cpu/cpu.cfs_quota_us": -1, "cpu/cpu.cfs_period_us": 100000}]


@pytest.fixture
def container(request, tmp_path, monkeypatch):
    for name, content in request.param.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{content}\n")
    monkeypatch.setattr(cgroups, "MEMBERSHIP", tmp_path / "own")
    monkeypatch.setattr(cgroups, "MOUNT", tmp_path)
    monkeypatch.setattr(os, "sched_getaffinity", lambda process: range(64), raising=False)
    cgroups.usable_cores.cache_clear()
    yield
    cgroups.usable_cores.cache_clear()


@pytest.mark.parametrize("container", LIMITED.values(), ids=LIMITED, indirect=True)
def test_limits_are_respected(container):
    assert threads.count_for(None, 10**10) == threads.count_for(8, 10**10) == 2
    with pytest.raises(MemoryError, match="100 MiB is available"):
        fastmaze.eller(30_000, 30_000)


@pytest.mark.parametrize("container", UNLIMITED, indirect=True)
def test_no_limits(container):
    assert (threads.count_for(None, 10**10), cgroups.free_bytes()) == (64, math.inf)
