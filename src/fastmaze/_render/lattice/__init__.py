"""Draws a maze on a lattice, as a `Geometry`."""
