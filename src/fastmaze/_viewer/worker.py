"""Reads a .maze file in another process, called a worker, which runs this module.

A worker reads pickles of (method, arguments) from its input. For each it writes any number of ("progress", (done,
total)), and then ("result", value) or ("error", exception).
"""

import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO, Any, cast

from fastmaze._util.progress import Meter, Progress
from fastmaze._viewer.scenes import MazeScene, unverified
from fastmaze._viewer.waiting import PROGRESS_SECONDS, in_turn, unreported
from fastmaze._views import puzzle_of
from fastmaze.loading import load
from fastmaze.maze import Maze


def _write(stream: IO[bytes], *message: Any) -> None:
    pickle.dump(message, stream, pickle.HIGHEST_PROTOCOL)
    stream.flush()


class WorkerProcess:
    """One worker, from its start to its end."""

    def __init__(self, path: Path) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # Ctrl-C reaches it too, and would print a traceback.
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        )
        self._replies: SimpleQueue[tuple[str, Any]] = SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        with suppress(EOFError, MemoryError, OSError, pickle.UnpicklingError), self._process:
            while True:
                self._replies.put(pickle.load(cast(IO[bytes], self._process.stdout)))
        self._replies.put(("ended", None))

    def ask(self, method: str, arguments: tuple[Any, ...], progress: Progress) -> tuple[str, Any]:
        """Return the last reply to a call. Until it comes, call `progress` often, which may raise."""
        with suppress(OSError, ValueError):  # If the worker has ended, the reply says so.
            _write(cast(IO[bytes], self._process.stdin), method, arguments)
        reached = 0, 1
        while True:
            with suppress(Empty):
                kind, value = self._replies.get(timeout=PROGRESS_SECONDS)
                if kind != "progress":
                    return kind, value
                reached = value
            progress(*reached)

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()


class Worker:
    """Runs one call at a time in a process. It starts that when needed, and kills it if a call is abandoned."""

    def __init__(self, path: Path) -> None:
        self._path, self._busy, self._starting, self._closed = path, threading.Lock(), threading.Lock(), False
        self._process: WorkerProcess | None = None

    def call(self, method: str, *arguments: Any, progress: Progress = unreported) -> Any:
        with in_turn(self._busy, progress):
            with self._starting:
                if self._closed:
                    raise ValueError("the file is no longer open")
                try:
                    process = self._process = self._process or WorkerProcess(self._path)
                except OSError as error:
                    raise ValueError(f"no process could be started to read the file: {error}") from None
            kind = "ended"
            try:
                kind, value = process.ask(method, arguments, progress)
            finally:
                if kind == "ended":
                    process.kill()
                    self._process = None
        if kind == "result":
            return value
        raise value or ValueError("the process that was reading the file has ended")

    def close(self) -> None:
        with self._starting:
            self._closed = True
            if process := self._process:
                process.kill()


def _work(path: str) -> None:
    """Answer calls until the input ends. The server holds the verdict on the checksum, so a search needs none."""

    def reply(kind: str, value: Any) -> None:
        _write(sys.stdout.buffer, kind, value)

    def progress(done: int, total: int) -> None:
        reply("progress", (done, total))

    maze = cast(Maze, load(path))
    scene = MazeScene(unverified(maze), path)
    methods: dict[str, Any] = {
        "is_intact": lambda: puzzle_of(maze).grid.is_intact(1, Meter(1, progress).tick),
        "ends": lambda: scene.ends(progress),
        "solve": lambda start, goal: scene.solve(start, goal, progress),
        "opening": scene.opening,
        "tiles": scene.tiles,
        "shape": scene.shape,
    }
    while True:
        method, arguments = pickle.load(sys.stdin.buffer)
        try:
            reply("result", methods[method](*arguments))
        except (ValueError, MemoryError) as error:
            reply("error", error)


if __name__ == "__main__":
    with suppress(EOFError):
        _work(sys.argv[1])
