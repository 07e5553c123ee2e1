"""Compiled kernels. They trust their arguments: the wrappers check, allocate and document."""
