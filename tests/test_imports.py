"""A program loads only what it uses, and every name is still there for each way of finding it."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import fastmaze

TOOLBOX = {"lattices", "masks", "formats", "_render", "_recognize", "books", "animation", "cli", "_viewer"}
SLOW_LIBRARIES = {"PIL", "reportlab", "click", "tqdm", "dask", "xml", "zlib_ng", "psutil"}


def output_of(script):
    return subprocess.check_output([sys.executable, "-c", script], text=True)


def loaded_by(script):
    return set(output_of(f"{script}\nimport sys\nprint(*sys.modules)").split())


def inside(loaded, *folders):
    """The loaded modules that are these folders of fastmaze, or lie in them."""
    return {name for name in loaded for folder in folders if f"{name}.".startswith(f"fastmaze.{folder}.")}


@pytest.mark.parametrize("algorithm", ["eller", "hunt_and_kill"])
def test_one_small_maze_loads_only_the_core_and_its_own_algorithm(algorithm):
    loaded = loaded_by(f"import fastmaze; fastmaze.{algorithm}(9, 9).solve()")
    assert inside(loaded, *TOOLBOX, "reference", "batches", "world", "stream") == {"fastmaze.formats"}
    others = {"eller", "hunt_and_kill", "classics", "lattice"} - {algorithm}
    kernels = inside(loaded, *(f"{folder}.{other}" for folder in ("algorithms", "_kernels") for other in others))
    # `check` and `solve` work on Eller's brackets too.
    assert kernels <= {"fastmaze._kernels.eller", "fastmaze._kernels.eller.brackets", "fastmaze._kernels.eller.seams"}
    assert loaded.isdisjoint(SLOW_LIBRARIES)


def test_the_command_loads_only_the_subcommand_that_runs():
    script = "from fastmaze.cli import commands; commands.main({}.split(), standalone_mode=False)"
    assert inside(loaded_by(script.format("'--help'")), "cli") == {"fastmaze.cli", "fastmaze.cli.terminal"}
    loaded = loaded_by(script.format("'eller --rows 2 --cols 2 --seed 1'"))
    assert "fastmaze.cli.generate" in loaded
    assert not inside(loaded, "cli.book", "cli.view", "books", "reference", "_kernels.classics", "_kernels.lattice")


def test_no_product_module_but_the_animations_imports_the_reference():
    folder = Path(fastmaze.__file__).parent
    sources = (path for path in folder.rglob("*.py") if path.parent.name not in ("reference", "animation"))
    imports = (node for path in sources for node in ast.walk(ast.parse(path.read_bytes())))
    assert [
        line for node in imports if isinstance(node, ast.ImportFrom) and "reference" in (line := ast.unparse(node))
    ] == []


@pytest.mark.parametrize("name", ["fastmaze", "fastmaze.lattices", "fastmaze.masks"])
def test_dir_import_star_help_and_type_checkers_see_every_name(name):
    package, stubbed = __import__(name, fromlist=["*"]), {}
    stub = Path(package.__file__).with_suffix(".pyi").read_text(encoding="utf-8")
    exec(stub.replace("from fastmaze import dask as dask", ""), stubbed)
    del stubbed["__builtins__"]
    assert stubbed == {each: getattr(package, each) for each in package.__all__}
    assert set(output_of(f"import {name}; print(*dir({name}))").split()) >= set(stubbed)
    assert set(output_of(f"from {name} import *; print(*dir())").split()) >= set(stubbed)
    assert set(output_of(f"import {name}; help({name})").replace("(", " ").split()) >= set(stubbed)
    with pytest.raises(AttributeError, match="has no attribute 'nothing'"):
        package.nothing  # noqa: B018


def test_threads_may_load_names_at_once():
    script = """
import sys, threading, fastmaze
from concurrent.futures import ThreadPoolExecutor
sys.setswitchinterval(1e-6)
barrier = threading.Barrier(len(fastmaze.__all__))
def load(name):
    barrier.wait()
    return getattr(fastmaze, name)
with ThreadPoolExecutor(barrier.parties) as pool:
    print(list(pool.map(load, fastmaze.__all__)) == [getattr(fastmaze, name) for name in fastmaze.__all__])
"""
    assert [output_of(script).strip() for _ in range(3)] == ["True"] * 3


def test_each_kernel_leaves_python_able_to_exit():
    """Python 3.11 aborts when None runs out of references, which is soonest when nothing else is loaded."""
    kernels = Path(fastmaze.__file__).parent / "_kernels"
    for stub in kernels.glob("*/*.pyi"):
        assert output_of(f"import fastmaze._kernels.{stub.parent.name}.{stub.stem}; print('loaded')") == "loaded\n"
