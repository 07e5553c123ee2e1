"""Books of puzzles: choosing the mazes, captioning them, and laying out the pages."""
