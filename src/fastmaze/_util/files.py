"""Writes files atomically: a file appears whole, or not at all."""

import errno
import io
import os
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import IO, Any, BinaryIO, TypeAlias

from fastmaze._util.memory import describe_bytes

FilePath: TypeAlias = str | os.PathLike[str]
Destination: TypeAlias = FilePath | BinaryIO

SCRATCH_PREFIX = ".fastmaze-"
SYNC_BYTES = 128 << 20
RENAMES_OPEN_FILES = os.name != "nt"


class _SyncedFile(io.BufferedRandom):
    """A file that is synced to disk now and then. Ctrl-C cannot interrupt that, so each wait must be short."""

    _unsynced = 0

    def write(self, data: Any) -> int:
        self._unsynced += (count := super().write(data))
        if self._unsynced >= SYNC_BYTES:
            os.fsync(self.fileno())
            self._unsynced = 0
        return count


class WholeWriter(io.RawIOBase):
    """Wraps a user's open file, so that each write takes all of its bytes or raises OSError.

    An unbuffered file may take only some, as when the disk fills. The wrapper has no `fileno` for a library to use.
    """

    def __init__(self, file: BinaryIO) -> None:
        self._file = file

    def write(self, data: Any) -> int:
        left = whole = data if isinstance(data, bytes) else bytes(data)
        while left:
            count: int | None = self._file.write(left)
            if type(count) is not int and not isinstance(self._file, io.RawIOBase):
                break  # Many objects with a `write` return no count. From a raw file, None means that it would block.
            if not count:
                raise OSError(errno.EAGAIN, "the file takes no more bytes")
            left = left[count:]
        return len(whole)

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        return self._file.seek(offset, whence)

    def tell(self) -> int:
        return self._file.tell()


def as_path(name: str, value: object) -> Path:
    if not isinstance(value, str | os.PathLike):
        raise TypeError(f"{name} must be a path, not {value!r}")
    return Path(value)


def as_destination(name: str, value: Destination) -> Path | BinaryIO:
    """Return a user's path, or their open file if it takes bytes."""
    if isinstance(value, str | os.PathLike) or not hasattr(value, "write"):
        return as_path(name, value)
    try:
        value.write(b"")
    except (TypeError, ValueError) as error:
        raise TypeError(
            f"{name} must be a path, or a file that is open to write bytes, as with 'wb': {error}"
        ) from None
    return value


def _target(path: Path) -> Path:
    """Resolve symbolic links, so that a write goes through them as it does with open()."""
    return Path(os.path.realpath(path))


def check_writable(path: Path, size: int = 0) -> None:
    """Raise OSError if `path` cannot or should not be replaced, or if its disk has no room for `size` bytes."""
    with suppress(FileNotFoundError, NotADirectoryError):
        if not stat.S_ISREG(path.stat().st_mode):
            raise OSError(errno.EINVAL, "it is not a regular file", str(path))
        if not os.access(path, os.W_OK):
            raise PermissionError(errno.EACCES, "it is read-only", str(path))
    folder = _target(path).parent
    if not folder.is_dir():
        raise FileNotFoundError(errno.ENOENT, "its folder does not exist", str(path))
    # Some network and virtual file systems report no size at all.
    if size and (disk := shutil.disk_usage(folder)).total and size > disk.free:
        message = f"the maze needs {describe_bytes(size)} of disk, and {describe_bytes(disk.free)} is free"
        raise OSError(errno.ENOSPC, message, str(path))


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    """Make an OSError in the block name `path`, which the user knows, and not a temporary file."""
    try:
        yield
    except OSError as error:
        if error.errno is not None and (error.filename is None or SCRATCH_PREFIX in str(error.filename)):
            # A new error would be in a reference cycle with this one, and keep the caller's mapped file open.
            error.filename = str(path)
            del error.filename2
        raise


def _inherit(partial: Path, old: os.stat_result) -> None:
    """Give the new file the permissions of the one that it replaces and, where allowed, its owner and group."""
    if hasattr(os, "chown"):
        # One at a time, because a user who may not give a file away may still choose its group.
        for owner in ((-1, old.st_gid), (old.st_uid, -1)):
            with suppress(OSError):
                os.chown(partial, *owner)
    partial.chmod(stat.S_IMODE(old.st_mode))


def _scratch_name(target: Path) -> Path:
    return target.with_name(f"{SCRATCH_PREFIX}{os.urandom(6).hex()}.part")


@contextmanager
def _along_with(partial: Path, path: Path, data: bytes) -> Iterator[None]:
    """Write `data` to `path`. Restore the old file afterwards, unless the block has renamed `partial`."""
    check_writable(path)
    target = _target(path)
    old, existed, written = _scratch_name(target), target.exists(), False
    try:
        with replacing(path) as file:
            file.write(data)
            if existed:
                shutil.copy2(target, old)
            written = True
        yield
    finally:
        if written and partial.exists():
            old.replace(target) if existed else target.unlink(missing_ok=True)
        old.unlink(missing_ok=True)


@contextmanager
def replacing(path: Path, companion: tuple[Path, bytes] | None = None) -> Iterator[BinaryIO]:
    """Yield a hidden file beside `path`. If the block succeeds, the file is synced to disk and renamed to `path`.

    `companion` is the path and the bytes of a second, small file. Both files are written, or neither.
    """
    check_writable(path)
    target = _target(path)
    partial = _scratch_name(target)
    with _blaming(path):
        try:
            with _SyncedFile(io.FileIO(str(partial), "x+")) as file:
                with suppress(FileNotFoundError):
                    _inherit(partial, target.stat())
                yield file
                file.flush()
                os.fsync(file.fileno())
            with _along_with(partial, *companion) if companion else nullcontext():
                partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)


@contextmanager
def scratch_beside(path: Path) -> Iterator[IO[bytes]]:
    """Yield a temporary file on the same disk as `path`. The system deletes it, however the process ends."""
    # Where a folder on Windows is not writable, `tempfile` tries two billion names before it says so.
    name, delete_on_close = _scratch_name(_target(path)), getattr(os, "O_TEMPORARY", 0)
    with (
        _blaming(path),
        open(name, "x+b", opener=lambda at, flags: os.open(at, flags | delete_on_close, 0o600)) as file,
    ):
        if not delete_on_close:
            name.unlink()
        yield file
