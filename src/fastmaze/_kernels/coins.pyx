"""The draws that Python code needs. The kernels inline theirs from coins.pxd."""


def fill_draws(uint64_t[::1] out, uint64_t seed, Purpose purpose, uint64_t first):
    """Fill `out` with the draws of this seed and purpose, from index `first` on."""
    cdef uint64_t key = purpose_key(seed, purpose)
    cdef Py_ssize_t i
    with nogil:
        for i in range(out.shape[0]):
            out[i] = draw(key, first + i)
