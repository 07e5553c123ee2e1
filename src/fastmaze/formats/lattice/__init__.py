"""The two formats that hold a maze on a lattice in a way of their own."""
