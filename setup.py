"""Builds the kernels. Everything else about the package is in pyproject.toml."""

import os
import platform
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

KERNELS = Path("src/fastmaze/_kernels")
CHECKED = os.environ.get("FASTMAZE_CHECKED") == "1"
SHARED = "fastmaze._kernels._fastmaze_cython"  # Cython also registers its last part as a top-level module.

# Some Pythons are built with -O2, at which older compilers leave plain loops unvectorised. Most add debug symbols.
flags = {"extra_compile_args": ["-O3"]} if sys.platform != "win32" else {}
if flags and not CHECKED:
    flags = {"extra_compile_args": ["-O3", "-g0"], "extra_link_args": ["-Wl,-x" if sys.platform == "darwin" else "-s"]}
    if platform.machine() == "aarch64":  # Linux on Arm, where RELRO pads each kernel to 64 KiB and so doubles them.
        flags["extra_link_args"].append("-Wl,-z,norelro")

extensions = [
    Extension(
        f"fastmaze._kernels.{source.stem}",
        [source.as_posix()],
        include_dirs=[KERNELS.as_posix()],
        depends=[header.as_posix() for header in sorted(KERNELS.glob("*.h"))],
        **flags,
    )
    for source in sorted(KERNELS.glob("*.pyx"))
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
    options={"build_ext": {"parallel": os.cpu_count()}},
)
