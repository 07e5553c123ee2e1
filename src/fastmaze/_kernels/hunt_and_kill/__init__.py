"""Hunt-and-Kill. trail.pyx goes from the start to the top-left corner, and sweep.pyx makes the rest of the maze."""
