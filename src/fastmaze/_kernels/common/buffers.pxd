# What long kernels need from Python while they run without the GIL.

from cpython.ref cimport PyObject
from libc.stdint cimport int64_t
from libc.stdlib cimport realloc


cdef inline int resize(void **block, size_t size) except -1 nogil:
    """Reallocate `block[0]`, which may be NULL, to `size` bytes, or raise MemoryError."""
    cdef void *moved = realloc(block[0], size)
    if moved == NULL:
        raise MemoryError(f"no room for {size} bytes of working memory")
    block[0] = moved
    return 0


cdef inline int report(PyObject *tick, int64_t cells) except -1 nogil:
    """Call `tick(cells)` with the GIL, unless `tick` is NULL.

    A tick is the Python function that takes the work done since its last call: see _util/progress.py. It may raise,
    which is how Ctrl-C stops a kernel. `tick(0)` only gives it that chance.
    """
    if tick != NULL:
        with gil:
            (<object>tick)(cells)
    return 0
