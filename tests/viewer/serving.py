"""Runs a viewer in this process, and makes requests of it."""

import json
import threading
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path

import fastmaze
from fastmaze._viewer.scenes import MazeScene
from fastmaze._viewer.server import Viewer
from fastmaze._viewer.sources import FileSource, Shown


class OneScene:
    """A source whose scene never changes."""

    def __init__(self, scene):
        self.scene = scene

    def find(self, address):
        return Shown(self.scene)

    def close(self):
        pass


def file_source(path):
    return FileSource(Path(path), Path(path).name, fastmaze.load)


def damage(path):
    with Path(path).open("r+b") as file:
        file.seek(912)
        file.write(bytes(1600))


@contextmanager
def serving(source):
    """`source` may also be a scene."""
    with Viewer(source if hasattr(source, "find") else OneScene(source)) as viewer:
        threading.Thread(target=viewer.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield viewer
        finally:
            viewer.shutdown()


@contextmanager
def response_to(url, headers=None, method="GET"):
    host, _, path = url.removeprefix("http://").partition("/")
    with closing(HTTPConnection(host, timeout=60)) as connection:
        connection.request(method, f"/{path}", headers=headers or {})
        with connection.getresponse() as response:
            yield response


def get(url, **options):
    with response_to(url, **options) as response:
        return response.status, response.read()


def solved(url, start, goal):
    return json.loads(get(f"{url}solve?start={start}&goal={goal}")[1].splitlines()[-1])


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
