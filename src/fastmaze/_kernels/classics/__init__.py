"""The other nine algorithms. The binary tree shares sidewinder's kernel."""
