"""Builds, carves and searches the graph of a lattice."""
