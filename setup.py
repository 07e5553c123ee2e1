"""Builds the kernels. Everything else about the package is in pyproject.toml."""

import os
import sys
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

KERNELS = Path("src/fastmaze/_kernels")
CHECKED = os.environ.get("FASTMAZE_CHECKED") == "1"
SHARED = "fastmaze._kernels._fastmaze_cython"  # Cython also registers its last part as a top-level module.
# One build against the stable ABI serves every Python from 3.11 on. Free-threaded Python has no such ABI yet.
IS_ABI3 = not sysconfig.get_config_var("Py_GIL_DISABLED")

flags = {"py_limited_api": True, "define_macros": [("Py_LIMITED_API", "0x030B0000")]} if IS_ABI3 else {}
if sys.platform != "win32":
    # Some Pythons are built with -O2, at which older compilers leave plain loops unvectorised. Most add debug symbols.
    flags["extra_compile_args"] = ["-O3"] if CHECKED else ["-O3", "-g0"]
    flags["extra_link_args"] = [] if CHECKED else ["-Wl,-x" if sys.platform == "darwin" else "-s"]

extensions = [
    Extension(
        f"fastmaze._kernels.{source.parent.name}.{source.stem}",
        [source.as_posix()],
        include_dirs=[KERNELS.as_posix()],
        depends=[header.as_posix() for header in sorted(KERNELS.glob("*/*.h"))],
        **flags,
    )
    for source in sorted(KERNELS.glob("*/*.pyx"))
]
directives = {
    "language_level": 3,
    "boundscheck": CHECKED,
    "initializedcheck": CHECKED,
    "wraparound": False,
    "cdivision": True,
    "freethreading_compatible": True,
}
setup(
    ext_modules=cythonize(
        [*extensions, Extension(SHARED, [(KERNELS / "_fastmaze_cython.c").as_posix()], **flags)],
        shared_utility_qualified_name=SHARED,
        compiler_directives=directives,
        include_path=["src"],
        build_dir="build/checked" if CHECKED else "build/cython",
    ),
    options={"build_ext": {"parallel": os.cpu_count()}, "bdist_wheel": {"py_limited_api": "cp311"} if IS_ABI3 else {}},
)
