# It has only C functions, for the other kernels.
