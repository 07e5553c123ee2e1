"""Gives Python code the random 64-bit words, or draws, that the kernels inline from coins.pxd."""


def fill_draws(uint64_t[::1] out, uint64_t seed, Purpose purpose, uint64_t first):
    """Fill `out` with the draws of this seed and purpose, from index `first` on."""
    cdef uint64_t key = purpose_key(seed, purpose)
    cdef Py_ssize_t i
    with nogil:
        for i in range(out.shape[0]):
            out[i] = draw(key, first + i)


def first_draws(uint64_t[:, ::1] out, const uint64_t[:] seeds, Purpose purpose):
    """Fill row i of `out` with the first draws of `seeds[i]` for this purpose."""
    cdef Py_ssize_t row, i
    with nogil:
        for row in range(out.shape[0]):
            for i in range(out.shape[1]):
                out[row, i] = draw(purpose_key(seeds[row], purpose), i)
