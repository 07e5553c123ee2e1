"""Models the cycles a cell of Eller and `check` on x86-64 processors that are not at hand. `.ci/x86-64` runs it.

Usage: python benchmarks/model_x86.py X86-PYTHON EARLIER-BUILD BUILD

QEMU lists the instructions that the kernels execute for some rows of a maze, and llvm-mca schedules that list. It knows
nothing of cache misses or mispredicted branches, so these figures are not measurements.
"""

import re
import subprocess
import sys
import tempfile
from itertools import islice
from pathlib import Path

import fastmaze

COLS, SETTLING_ROWS, ROWS = 4096, 256, 32  # The sets near the top of a maze are not yet typical.
PROCESSORS = "skylake", "znver3"
SOURCES = {"eller": ("rows.pyx", "eller.pyx"), "check": ("check.pyx",)}  # In this version, and in 0.3.0.
TARGETS = {"eller": 2.5, "check": 1.5}  # The least speed over version 0.3.0.
# Runs a kernel without importing numpy, which would take minutes to trace, and prints where the kernels are loaded.
SCRIPT = f"""
import importlib, sys, types
build, work, rows, walls = sys.argv[1], sys.argv[2], int(sys.argv[3]), bytearray(open(sys.argv[4], "rb").read())
sys.modules["fastmaze"] = package = types.ModuleType("fastmaze")
package.__path__ = [build + "/src/fastmaze"]
kernel = importlib.import_module(sys.argv[5])
walls = memoryview(walls).cast("Q", ({SETTLING_ROWS + ROWS}, 2, {COLS // 64}))[:rows]
closed = b"\\xff" * {COLS // 8} + bytes({COLS // 8})
if work == "eller":
    kernel.make_rows(walls, 0, rows, {COLS}, {COLS}, 1, 1 << 15, 1 << 15, closed, bool)
else:
    kernel.survey(walls, {COLS}, False, False, bool)
print(*(line for line in open("/proc/self/maps") if "_kernels" in line))
"""


def instructions_in(maps):
    """The text of each instruction of the loaded kernels, by its address, with every jump sent to the label L."""
    at = {}
    for base, path in re.findall(r"([0-9a-f]+)-\S+ \S+ 0+ \S+ \d+ +(\S+)", maps):
        listing = subprocess.check_output(["llvm-objdump-19", "-d", "--no-show-raw-insn", path], text=True)
        for offset, text in re.findall(r"(?m)^ +([0-9a-f]+):\s+([^<#\n]*)", listing):
            at[int(base, 16) + int(offset, 16)] = re.sub(r"^(j\w+\s+)0x.*", r"\1L", text.strip())
    return at


def executed(python, build, work, walls):
    """The instructions of ROWS rows: those that a longer run executes after a shorter one has ended."""
    source = next(path for name in SOURCES[work] for path in Path(build, "src").rglob(name))
    module = ".".join(source.relative_to(Path(build, "src")).with_suffix("").parts)

    def run(rows, *flags):
        script = "-IS", "-c", SCRIPT, build, work, f"{rows:04}", walls, module
        command = ["qemu-x86_64", "-cpu", "max", *flags, python, *script]
        return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)

    at = instructions_in(run(1).communicate()[0])  # QEMU loads each library at the same address every time.
    tracing = "-singlestep", "-d", "exec,nochain", "-dfilter", f"{min(at):#x}..{max(at):#x}"
    shorter = sum(1 for _ in run(SETTLING_ROWS, *tracing).stderr)
    longer = run(SETTLING_ROWS + ROWS, *tracing).stderr
    addresses = (int(line.split("/")[1], 16) for line in islice(longer, shorter, None))
    return [at[address] for address in addresses if address in at and not at[address].startswith(("call", "ret"))]


def cycles(instructions, processor):
    flags = ["-mtriple=x86_64", f"-mcpu={processor}", "-iterations=1", "-all-views=false", "-summary-view"]
    summary = subprocess.check_output(["llvm-mca-19", *flags], input="\n".join(["L:", *instructions]), text=True)
    return int(re.search(r"Total Cycles:\s+(\d+)", summary)[1])


def main(python, *builds):
    missed = False
    with tempfile.NamedTemporaryFile() as file:
        fastmaze.eller(COLS, COLS, seed=1).walls[: SETTLING_ROWS + ROWS].tofile(file.name)
        for work, target in TARGETS.items():
            before, after = (executed(python, build, work, file.name) for build in builds)
            old, new = (len(each) / ROWS / COLS for each in (before, after))
            print(f"{work}: {old:.2f} instructions a cell, and now {new:.2f}")
            for processor in PROCESSORS:
                old, new = (cycles(each, processor) / ROWS / COLS for each in (before, after))
                print(f"  {processor}, modelled: {old:.2f} cycles a cell, and now {new:.2f}: {old / new:.2f}x")
                missed |= old / new < target
    return missed


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
