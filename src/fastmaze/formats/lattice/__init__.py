"""The formats that hold a maze on a lattice."""
