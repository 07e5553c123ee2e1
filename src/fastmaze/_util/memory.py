"""Refuses work that cannot fit, before the system starts to swap or kills the process."""

from fastmaze._util import cgroups

# A request below this is granted without asking the system, which would take longer than the work.
SMALL_BYTES = 1 << 26


def describe_bytes(size: int) -> str:
    for power, unit in enumerate(("bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB")):
        if size < 1024 ** (power + 1):
            return f"{size / 1024**power:.4g} {unit}"
    return f"over 2^{size.bit_length() - 1} bytes"


def _available() -> int:
    import psutil

    return int(min(psutil.virtual_memory().available, cgroups.free_bytes()))


def how_many_fit(size: int, wanted: int) -> int:
    """Return how many blocks of `size` bytes fit in the available memory, up to `wanted`."""
    return wanted if size * wanted <= SMALL_BYTES else min(wanted, _available() // size)


def require_memory(size: int, purpose: str, advice: str = "") -> None:
    """Raise MemoryError unless `size` bytes are available for `purpose`."""
    if size > SMALL_BYTES and size > (available := _available()):
        message = f"{purpose} needs {describe_bytes(size)} of memory, and {describe_bytes(available)} is available"
        raise MemoryError(f"{message}; {advice}" if advice else message)


def require_images(count: int, height: int, width: int) -> None:
    """Raise MemoryError unless there is room for `count` arrays of height x width bytes."""
    shape = f"{height}x{width}" if count == 1 else f"{count}x{height}x{width}"
    require_memory(count * height * width, f"an array of {shape} bytes", "take a smaller part")
