"""Reads the CPU and memory limits of a Linux container, which `os` and psutil do not report."""

import math
from collections.abc import Iterator
from functools import cache
from pathlib import Path, PurePosixPath

MEMBERSHIP, MOUNT = Path("/proc/self/cgroup"), Path("/sys/fs/cgroup")


def _words(path: Path) -> list[str]:
    try:
        return path.read_text(encoding="utf-8", errors="replace").split()
    except OSError:
        return []


def _folders(controller: str) -> Iterator[Path]:
    """Yield the folders of this process's control group and of its ancestors, all of whose limits apply."""
    for line in _words(MEMBERSHIP):
        controllers, _, group = line.partition(":")[2].partition(":")
        # Version 2 names no controller, and version 1 mounts each in a folder of its own.
        if group.startswith("/") and (not controllers or controller in controllers.split(",")):
            own = PurePosixPath(group[1:])
            yield from (MOUNT / (controllers and controller) / each for each in (own, *own.parents))


@cache
def usable_cores() -> float:
    """Return the CPU quota in cores, rounded up, or infinity if there is none."""
    cores = math.inf
    for folder in _folders("cpu"):
        match _words(folder / "cpu.max") or _words(folder / "cpu.cfs_quota_us") + _words(folder / "cpu.cfs_period_us"):
            case [quota, period] if quota.isdigit():
                cores = min(cores, math.ceil(int(quota) / int(period)))
    return cores


def free_bytes() -> float:
    """Return the bytes left under the memory limit, or infinity.

    The file cache counts as free, as it can be dropped.
    """
    room = math.inf
    for folder in _folders("memory"):
        for limit, usage, prefix in (("max", "current", ""), ("limit_in_bytes", "usage_in_bytes", "total_")):
            match _words(folder / f"memory.{limit}") + _words(folder / f"memory.{usage}"):
                case [most, used] if most.isdigit():
                    stat = _words(folder / "memory.stat")
                    sizes = dict(zip(stat[::2], stat[1::2], strict=False))
                    cached = sum(int(sizes.get(prefix + name, 0)) for name in ("active_file", "inactive_file"))
                    room = min(room, max(0, int(most) - int(used) + cached))
    return room
