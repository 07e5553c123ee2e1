"""Imports point down the layout, and a line in the table is all that an algorithm needs."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import fastmaze

PACKAGE = Path(fastmaze.__file__).parent
LAYERS = [
    "__main__",
    "cli",
    "_viewer",
    "__init__",
    "animations batching books choosing dask loading masks stream world",
    "algorithms",
    "reference",
    "batches",
    "maze strip window",
    "_views",
    "formats",
    "_analysis",
    "_core",
    "_util",
    "_kernels",
]
SOURCES = set(PACKAGE.rglob("*.py*"))
DEPTH = {name: depth for depth, names in enumerate(LAYERS) for name in names.split()}


def file_of(module):
    path = PACKAGE.joinpath(*module.split(".")[1:])
    forms = path / "__init__.py", path.with_suffix(".py"), path.with_suffix(".pyi")
    return next((form for form in forms if form in SOURCES), None)


def imports_of(path):
    """Wherever in the file they stand."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (file_of(alias.name) for alias in node.names if alias.name.startswith("fastmaze"))
        elif isinstance(node, ast.ImportFrom) and node.module.startswith("fastmaze"):
            yield from (file_of(f"{node.module}.{alias.name}") or file_of(node.module) for alias in node.names)


def test_imports_point_down_and_have_no_cycle():
    def depth(path):
        return DEPTH[path.relative_to(PACKAGE).parts[0].removesuffix(".py")]

    graph = {path: set(imports_of(path)) for path in PACKAGE.rglob("*.py")}
    assert [(path, used) for path, uses in graph.items() for used in uses if depth(used) < depth(path)] == []
    assert len(list(TopologicalSorter(graph).static_order())) > 40


def test_a_line_in_the_table_reaches_the_command_batches_books_and_dask(in_tmp):
    script = """
import numpy, fastmaze
from fastmaze.algorithms import TABLE
TABLE["new_one"] = TABLE["eller"]._replace(name="new_one")
from fastmaze.cli import commands
commands.main("new-one --rows 3 --cols 7 --seed 1 --join-probability 1 -o a.maze".split(), standalone_mode=False)
commands.main("book --algorithm new-one --count 1 --rows 3 --cols 7 -o a.pdf".split(), standalone_mode=False)
assert fastmaze.batch("new_one", 1, 3, 7)[0].algorithm == "new_one"
assert numpy.array_equal(fastmaze.dask.new_one(3, 7, seed=1, join_probability=1), fastmaze.load("a.maze").walls)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
    assert fastmaze.load("a.maze").algorithm == "new_one"
