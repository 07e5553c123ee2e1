"""Eller's algorithm. rows.pyx makes the maze, brackets.pxd tracks its sets, and seams.pyx joins its bands."""
