"""The map and scenario formats of the Moving AI Lab's pathfinding benchmarks."""
