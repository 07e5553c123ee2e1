# What long kernels need from Python while they run without the GIL.

from cpython.ref cimport PyObject
from libc.stdint cimport int64_t
from libc.stdlib cimport realloc


cdef inline int resize(void **block, size_t size) except -1 nogil:
    """Allocate a block that is NULL, or grow one."""
    cdef void *moved = realloc(block[0], size)
    if moved == NULL:
        raise MemoryError(f"no room for {size} bytes of working memory")
    block[0] = moved
    return 0


cdef inline int report(PyObject *tick, int64_t cells) except -1 nogil:
    """Report progress, if there is a tick, and let Ctrl-C through."""
    if tick != NULL:
        with gil:
            (<object>tick)(cells)
    return 0
