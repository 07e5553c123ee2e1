"""Finds the maze in a picture. `search.py` states the rule, and is the place to start."""
