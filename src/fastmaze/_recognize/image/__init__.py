"""Finds the tiles in a picture."""
