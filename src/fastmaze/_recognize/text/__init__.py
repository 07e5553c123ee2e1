"""Finds the tiles in a text file."""
