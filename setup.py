"""Builds the kernels. Everything else about the package is in pyproject.toml."""

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

KERNELS = Path("src/fastmaze/_kernels")
CHECKED = os.environ.get("FASTMAZE_CHECKED") == "1"

extensions = [
    Extension(
        f"fastmaze._kernels.{source.stem}",
        [source.as_posix()],
        include_dirs=[KERNELS.as_posix()],
        depends=[header.as_posix() for header in sorted(KERNELS.glob("*.h"))],
        # Some Pythons are built with -O2, at which older compilers leave plain loops unvectorised.
        extra_compile_args=[] if sys.platform == "win32" else ["-O3"],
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
        extensions,
        compiler_directives=directives,
        include_path=["src"],
        build_dir="build/checked" if CHECKED else "build/cython",
    ),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
