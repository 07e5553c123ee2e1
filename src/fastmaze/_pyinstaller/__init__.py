"""Tells PyInstaller, through its entry point, where to find the hook that freezes fastmaze."""

from pathlib import Path


def hook_dirs() -> list[str]:
    return [str(Path(__file__).parent)]
