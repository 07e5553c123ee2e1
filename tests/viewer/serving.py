"""Runs a viewer in this process."""

import threading
from contextlib import contextmanager

from fastmaze._viewer.scenes import MazeScene
from fastmaze._viewer.server import Viewer


@contextmanager
def serving(scene):
    with Viewer(scene) as viewer:
        threading.Thread(target=viewer.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield viewer
        finally:
            viewer.shutdown()


class HeldScene(MazeScene):
    """Its solve stays a quarter done until it is released or stopped."""

    def __init__(self, maze):
        super().__init__(maze, "held")
        self.released, self.ended = threading.Event(), threading.Event()

    def solve(self, start, goal, progress):
        try:
            while not self.released.wait(0.01):
                progress(1, 4)
            return super().solve(start, goal, progress)
        finally:
            self.ended.set()
