"""Finds a maze in other people's files: first the tiles in a drawing or a picture, and then the maze in the tiles."""
