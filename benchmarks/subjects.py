"""What is measured. The suite and the report both name their rows from here."""

from functools import partial

import fastmaze

ALGORITHMS = {"eller": "Eller", "hunt": "Hunt-and-Kill", "columns": "Hunt-and-Kill, column scan"}
RECIPES = {"eller": ("eller", {}), "hunt": ("hunt_and_kill", {}), "columns": ("hunt_and_kill", {"scan": "columns"})}
SIDES = [8, 16, 32, 64, 256, 1024, 4096, 16384, 32768]
SHAPES = [(4096, 262_144), (10**7, 1), (10**7, 3), (3, 10**7)]
OPTIONS = [
    ("eller", {}),
    ("eller", {"join_probability": 0.8, "down_probability": 0.2}),
    ("eller", {"join_probability": 0.2, "down_probability": 0.8}),
    ("eller", {"join_probability": 0.9, "down_probability": 0.9}),
    ("eller", {"join_probability": 0.1, "down_probability": 0.1}),
    ("eller", {"join_probability": 1, "down_probability": 0}),
    ("hunt", {}),
    ("hunt", {"hunt_probability": 0.1}),
    ("hunt", {"hunt_probability": 0.5}),
    ("hunt", {"max_walk": 100}),
    ("hunt", {"max_walk": 20}),
    ("hunt", {"max_walk": 5}),
    ("hunt", {"max_walk": 0}),
]


def generator(algorithm, module=fastmaze):
    name, options = RECIPES[algorithm]
    return partial(getattr(module, name), **options)


def spelled(options):
    return ", ".join(f"{name}={value}" for name, value in options.items()) or "defaults"
