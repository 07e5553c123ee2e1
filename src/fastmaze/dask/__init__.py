"""Mazes as lazy Dask arrays, laid out like `Maze.walls`, for those too large for one machine.

Each algorithm that can be made in bands has a function here, under its own name. `check` and `solve` take any such
array.
"""

from collections.abc import Callable

try:
    import dask.array
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        'fastmaze.dask needs the "dask" extra; in a clone of fastmaze, run: pip install ".[dask]"', name=error.name
    ) from error

from fastmaze.algorithms import TABLE
from fastmaze.dask._analysis import check, solve
from fastmaze.dask._generation import maker

_MAKERS = {name: maker(algorithm) for name, algorithm in TABLE.items() if algorithm.banded}
__all__ = ["check", "solve"]
__all__ += _MAKERS


def __getattr__(name: str) -> Callable[..., dask.array.Array]:
    if name not in _MAKERS:
        raise AttributeError(f"module 'fastmaze.dask' has no attribute {name!r}; it has {', '.join(__all__)}")
    return _MAKERS[name]


def __dir__() -> list[str]:
    return __all__
