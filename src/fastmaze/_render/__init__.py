"""Draws mazes: as characters, as pixels, or as a figure of lines and labels. It knows no file format."""
