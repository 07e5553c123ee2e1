"""Searches and measures a grid, or a stack of them. A maze from a file is verified before its walls are trusted."""
