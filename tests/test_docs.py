"""The manual's examples run, and its links and names are real."""

import re
import shlex
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from helpers import run

import fastmaze
from fastmaze import reference

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(page):
    return re.findall(r"```(python|sh)\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


def run_page(page):
    """Run the examples in order, with the huge mazes shrunk. Return the names that they define, and their count."""
    names, count = {}, 0
    for language, code in examples(page):
        if re.search("import (gymnasium|pygame|torch)", code):
            continue
        code = re.sub(r"\b100_?000\b", "1000", code)
        if language == "python":
            exec(code, names)
            count += 1
        for command in re.findall(r"(?m)^fastmaze (.*)", code):
            result = run(*shlex.split(command))
            assert result.returncode == 0, (command, result.stderr)
            count += 1
    return names, count


@pytest.mark.parametrize(
    "name",
    ["README.md", "docs/recipes.md", "docs/command.md", "docs/formats.md", "docs/printing.md", "docs/lattices.md"],
)
def test_examples_run(name, in_tmp):
    assert run_page(ROOT / name)[1] > 0
    assert list(in_tmp.iterdir())


def test_the_pytorch_recipe(in_tmp):
    pytest.importorskip("torch")
    names = {"fastmaze": fastmaze}
    for _, code in examples(ROOT / "docs" / "recipes.md"):
        if "test.npz" in code or "import torch" in code:
            exec(code.replace("100_000", "1000"), names)
    assert names["inputs"].shape == (len(names["targets"]), 3, 31, 31)


def test_the_pygame_recipe(in_tmp, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    pytest.importorskip("pygame")
    names = {"fastmaze": fastmaze, "np": np}
    for language, code in examples(ROOT / "docs" / "recipes.md"):
        if language == "python" and "level.tmx" in code:
            exec(code, names)
    assert names["player"].collidelist(names["walls"]) == -1
    assert len(names["walls"]) == names["level"].to_tiles(corridor_tiles=3, posts=False).sum()


def test_the_gymnasium_recipe_leaves_time_to_reach_the_goal():
    pytest.importorskip("gymnasium_robotics")
    names = {"fastmaze": fastmaze}
    exec(next(code for _, code in examples(ROOT / "docs" / "recipes.md") if "import gymnasium" in code), names)
    env, seen = names["env"], names["env"].reset(seed=1)[0]
    ahead = [env.unwrapped.maze.cell_rowcol_to_xy(2 * cell + 1) for cell in names["maze"].solve()[1:-1]]
    arrived = out_of_time = False
    while not (arrived or out_of_time):
        way = (ahead or [seen["desired_goal"]])[0] - seen["observation"][:2]
        ahead = ahead[int(way @ way < 0.1) :]
        seen, _, arrived, out_of_time, _ = env.step((10 * way - 2 * seen["observation"][2:]).clip(-1, 1))
    assert arrived


def test_the_specified_coins_are_the_real_ones():
    spec, _ = run_page(ROOT / "docs" / "seeds.md")
    assert [spec["coin"](9, 1, 4, col, 0.3) for col in range(130)] == reference.coins(9, 1, 4, 130, 0.3)
    steps = {"N": (-1, 0), "E": (0, 1), "S": (1, 0), "W": (0, -1)}
    for col in range(50):
        assert tuple(map(steps.get, spec["order"](9, 4, col))) == reference.direction_order(9, 4, col)
    for col in range(50):
        assert tuple(map(steps.get, spec["order"](9, 4, col, 9))) == reference.direction_order(9, 4, col, 9)
        east, south = (reference.wall_weight(9, (4, col), other) for other in [(4, col + 1), (5, col)])
        assert spec["weights"](9, 4, col) == (east, south)
        assert all(steps[spec["arrow"](9, 4, col, k)] == reference.arrow(9, (4, col), k) for k in range(70))
    for first, length in product(range(60, 70), range(1, 9)):
        assert spec["run_exit"](9, 4, first, length) == reference.run_exit(9, 4, range(first, first + length))
    walls = {step[1:3] for step in fastmaze.steps("recursive_division", 9, 13, seed=9) if step.kind == "close"}
    assert set(spec["division"](9, 9, 13)) == walls
    for index in range(50):
        assert spec["below"](7, 9, 3, index) == reference._lattice.below(7, 9, 3, index)
        assert spec["is_heads"](9, 1, index, 0.3) == reference._lattice.is_heads(0.3, 9, 1, index)
    assert fastmaze.batch("eller", 1, 1, 1, seed=9, first=3).seeds[0] == spec["word"](9, 7, 3)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#:]+)(?:#[^)]*)?\)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_api_page_has_every_public_name():
    classes = (fastmaze.Maze, fastmaze.Batch, fastmaze.EllerStream, fastmaze.Strip, fastmaze.HuntAndKillWorld)
    names = [*fastmaze.__all__, *(name for cls in classes for name in dir(cls) if name[0] != "_" and name != "index")]
    page = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    assert [name for name in names if not re.search(rf"\b{name}\b", page)] == []
