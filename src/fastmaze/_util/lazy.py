"""Imports a module only when something in it is first used."""

import sys
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cache
from importlib import import_module
from typing import Any, TypeVar

Value = TypeVar("Value")


def exports(package: str, homes: dict[str, str]) -> tuple[Callable[[str], Any], Callable[[], list[str]]]:
    """Return the `__getattr__` and the `__dir__` of a package whose names load on first use.

    `homes` gives the module within the package that defines each name. A submodule is its own home. Type checkers read
    the package's `__init__.pyi` instead. Because such a package imports nothing itself, two threads that enter it at
    different modules cannot deadlock.
    """
    namespace = vars(sys.modules[package])

    def load(name: str) -> Any:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        module = import_module(f"{package}.{homes[name]}")
        namespace[name] = module if homes[name] == name else getattr(module, name)
        return namespace[name]

    return load, lambda: sorted({*namespace, *namespace["__all__"]})


class LazyTable(Mapping[str, Value]):
    """A table that calls `load(name)` the first time that each of its names is looked up."""

    def __init__(self, names: Collection[str], load: Callable[[str], Value]) -> None:
        self._names, self._load = names, cache(load)

    def __getitem__(self, name: str) -> Value:
        if name not in self._names:
            raise KeyError(name)
        return self._load(name)

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)
