"""Braids a maze, opens loops in it, and cuts it to a mask."""
