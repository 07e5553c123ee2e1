# Cython's utility code, which all the kernels share. setup.py generates it, and it has nothing for Python to call.
