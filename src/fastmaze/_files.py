"""The one way that fastmaze writes a file: whole, or not at all."""

import errno
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, TypeAlias

FilePath: TypeAlias = str | os.PathLike[str]


def as_path(name: str, value: FilePath) -> Path:
    if not isinstance(value, str | os.PathLike):
        raise TypeError(f"{name} must be a path, not {value!r}")
    return Path(value)


def check_writable(path: Path) -> None:
    """Refuse a path that cannot or should not be replaced, before any work is spent on it."""
    if not path.parent.is_dir():
        raise FileNotFoundError(errno.ENOENT, "its folder does not exist", str(path))
    if path.exists() and not path.is_file():
        raise OSError(errno.EINVAL, "it is not a regular file", str(path))
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "it is read-only", str(path))


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Yield a hidden file beside `path`, which takes that name once the block has ended and the disk has it all."""
    check_writable(path)
    target = Path(os.path.realpath(path))  # Write through a symbolic link, as open() does.
    partial = target.with_name(f".fastmaze-{os.urandom(6).hex()}.part")
    try:
        with partial.open("x+b") as file:
            if target.exists():
                partial.chmod(stat.S_IMODE(target.stat().st_mode))
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(target)
    except OSError as error:
        if error.errno is None or error.filename not in (None, str(partial)):
            raise
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        partial.unlink(missing_ok=True)
