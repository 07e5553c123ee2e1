"""Turns walls and lines into tiles and pixels."""
