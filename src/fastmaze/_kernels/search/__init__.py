"""Checks, measures and searches a maze of square cells. A name with bfs is a breadth-first search."""
