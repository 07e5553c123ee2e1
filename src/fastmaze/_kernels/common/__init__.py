"""What the other kernels share: the layout of walls, the coins, bit and vector operations, and a spanning forest."""
