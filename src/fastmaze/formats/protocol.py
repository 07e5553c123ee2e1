"""What every file format provides, and the one route by which mazes, batches, books and animations reach a file."""

from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO, ClassVar, Protocol, TypeVar, cast

from fastmaze._util import files

Content = TypeVar("Content", contravariant=True)


class Format(Protocol[Content]):
    """A file format, set up to write one file.

    Each format is a dataclass whose fields are its options. Creating one checks them, so that a mistake is refused
    before any work is spent on the content.
    """

    suffix: ClassVar[str]
    holds: ClassVar[str]  # What such a file holds, for messages: "a book".
    other_suffix_hint: ClassVar[str] = ""  # What else to tell a user who gives another extension.

    def write(self, content: Content, file: BinaryIO, /) -> None: ...

    def min_bytes(self) -> int:
        """Return a lower bound on the file's size, so that a disk that is too full can be refused early."""
        return 0

    def companion_path(self, path: Path) -> Path | None:
        """Return the path of a second file that goes with the one at `path`, if the options ask for one."""
        return None

    def companion(self, content: Content, path: Path, /) -> bytes:
        """Return the bytes of that second file."""
        return b""

    def provide_shared_files(self, folder: Path) -> None:
        """Write companion files, such as a tileset image, beside the output if they are missing."""
        return

    def warning(self) -> str | None:
        """Return a note for the command's user if common programs will not open the file."""
        return None


def check_path(file_format: Format[Content], path: Path | BinaryIO, scratch_bytes: int = 0) -> None:
    """Refuse a path that `write_file` would refuse.

    `scratch_bytes` is further room that the work needs on that disk.
    """
    if not isinstance(path, Path):
        if companion := file_format.companion_path(Path(f"file{file_format.suffix}")):
            raise ValueError(f"these options also write a {companion.suffix} file, so give a path and not an open file")
        return
    if path.suffix.lower() != file_format.suffix:
        message = f"{path}: {file_format.holds} must end in {file_format.suffix}"
        raise ValueError(f"{message}; {file_format.other_suffix_hint}" if file_format.other_suffix_hint else message)
    files.check_writable(path, scratch_bytes + file_format.min_bytes())
    if companion := file_format.companion_path(path):
        files.check_writable(companion)


def write_file(
    file_format: Format[Content],
    content: Content,
    path: Path | BinaryIO,
    before_rename: Callable[[], object] = lambda: None,
) -> None:
    """Check the path, write to a temporary file and rename it, together with any companion file.

    `before_rename` runs between the writing and the renaming, and can cancel by raising. An open file is written
    from where it stands, and left open.
    """
    check_path(file_format, path)
    if not isinstance(path, Path):
        file_format.write(content, cast(BinaryIO, files.WholeWriter(path)))
        if hasattr(path, "flush"):
            path.flush()
        before_rename()
        return
    beside = file_format.companion_path(path)
    companion = (beside, file_format.companion(content, path)) if beside else None
    with files.replacing(path, companion) as file:
        file_format.write(content, file)
        file_format.provide_shared_files(Path(file.name).parent)
        before_rename()
