"""Functions of a grid that search or measure it. Each verifies a loaded maze before it trusts the walls."""
