"""Serves the page and one scene to this machine's browser. Every address begins with /TOKEN/.

facts                                          JSON about the scene
ends                                           JSON: the start and the goal that `solve` has by default
tiles?row=&col=&rows=&cols=                    a byte a tile, as in `to_tiles`, or 2 outside the mask
shape?level=&row=&col=&rows=&cols=             a byte a block, for the outline of a mask
solve?start=R,C&goal=R,C                       lines of JSON: progress, then the result or an error
path?start=&goal=&level=&row=&col=&rows=&cols= a byte a block, for a path that was solved lately
"""

import json
import os
import secrets
import threading
import time
from collections import OrderedDict
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from importlib import resources
from socketserver import ThreadingTCPServer
from typing import Any
from urllib.parse import parse_qsl

from fastmaze._render.style import COLORS
from fastmaze._util import arguments
from fastmaze._util.arguments import Cell
from fastmaze._viewer.scenes import Scene
from fastmaze._viewer.tracks import Track
from fastmaze.world.window import checked_place

ADDRESS = "127.0.0.1"
LONGEST_SIDE = 1024  # Of a region.
KEPT_PATHS = 2
PROGRESS_SECONDS = 0.1
PAGE = {"": ("index.html", "text/html"), "viewer.css": ("viewer.css", "text/css")} | {
    name: (name, "text/javascript") for name in ("viewer.js", "camera.js", "chunks.js", "drawing.js", "gestures.js")
}
HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; img-src data:; frame-ancestors 'none'; form-action 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class Query:
    """The parameters of a request, each checked as it is read."""

    def __init__(self, text: str) -> None:
        self._fields = dict(parse_qsl(text))

    def _integers(self, name: str, count: int) -> list[int]:
        with suppress(KeyError, ValueError):
            if len(numbers := list(map(int, self._fields[name].split(",")))) == count:
                return numbers
        raise ValueError(f"{name} must be {'an integer' if count == 1 else 'a row and a column'}")

    def integer(self, name: str, low: int | None = None, high: int | None = None) -> int:
        return arguments.integer(name, self._integers(name, 1)[0], low, high)

    def level(self) -> int:
        return self.integer("level", 0, 62)

    def ends(self) -> tuple[Cell, Cell]:
        start, goal = self._integers("start", 2), self._integers("goal", 2)
        return (start[0], start[1]), (goal[0], goal[1])

    def region(self) -> tuple[int, int, int, int]:
        rows, cols = self.integer("rows", 1, LONGEST_SIDE), self.integer("cols", 1, LONGEST_SIDE)
        origin, shape = checked_place(self.integer("row"), self.integer("col"), rows, cols)
        return *origin, *shape


class Viewer(ThreadingTCPServer):
    allow_reuse_address = os.name == "posix"  # For a quick restart. On Windows it would let two share a port.
    daemon_threads = True
    request_queue_size = 64

    def __init__(self, scene: Scene, port: int = 0) -> None:
        self.scene, self.token = scene, secrets.token_urlsafe(16)
        self.tracks: OrderedDict[tuple[Cell, Cell], Track] = OrderedDict()
        self.solving, self.closing = threading.Lock(), False
        super().__init__((ADDRESS, port), Handler)
        self.host = f"{ADDRESS}:{self.server_address[1]}"

    @property
    def url(self) -> str:
        return f"http://{self.host}/{self.token}/"

    def server_close(self) -> None:
        """Stop any solve and wait for it, so that its threads do not outlive the interpreter."""
        self.closing = True
        with self.solving:
            super().server_close()


class Handler(BaseHTTPRequestHandler):
    server: Viewer
    timeout = 30

    def log_message(self, format: str, *args: Any) -> None:
        pass

    def handle(self) -> None:
        with suppress(ConnectionError):  # The page drops what it no longer wants.
            super().handle()

    def _begin(self, status: HTTPStatus, kind: str, **more: str) -> None:
        self.send_response(status)
        for name, value in {"Content-Type": kind, **HEADERS, **more}.items():
            self.send_header(name, value)
        self.end_headers()

    def _send(self, body: bytes, kind: str = "application/octet-stream", status: HTTPStatus = HTTPStatus.OK) -> None:
        self._begin(status, kind, **{"Content-Length": str(len(body))})
        self.wfile.write(body)

    def _refuse(self, status: HTTPStatus, reason: str) -> None:
        self._send(reason.encode(errors="replace"), "text/plain; charset=utf-8", status)

    def do_GET(self) -> None:
        path, _, query = self.path.partition("?")
        prefix = f"/{self.server.token}/"
        # Any site can make a browser call this port, and can read the answers if it points its own name here.
        is_ours = self.headers.get_all("Host") == [self.server.host]
        if not (is_ours and secrets.compare_digest(path[: len(prefix)].encode(), prefix.encode())):
            return self._refuse(HTTPStatus.FORBIDDEN, "open the address that `fastmaze view` printed")
        try:
            self._answer(path.removeprefix(prefix), Query(query))
        except (ValueError, MemoryError) as error:
            self._refuse(HTTPStatus.BAD_REQUEST, str(error))

    def _answer(self, name: str, query: Query) -> None:
        if name in PAGE:
            file, kind = PAGE[name]
            self._send(resources.files("fastmaze._viewer").joinpath(file).read_bytes(), f"{kind}; charset=utf-8")
        elif name == "facts":
            self._send(json.dumps(self.server.scene.facts() | {"colors": COLORS}).encode(), "application/json")
        elif name == "ends":
            self._send(json.dumps(self.server.scene.ends()).encode(), "application/json")
        elif name == "tiles":
            self._send(self.server.scene.tiles(*query.region()).tobytes())
        elif name == "shape":
            self._send(self.server.scene.shape(query.level(), *query.region()).tobytes())
        elif name == "solve":
            self._solve(query.ends())
        elif name != "path":
            self._refuse(HTTPStatus.NOT_FOUND, "there is no such page")
        elif track := self.server.tracks.get(query.ends()):
            self._send(track.sides(query.level(), *query.region()).tobytes())
        else:
            self._refuse(HTTPStatus.GONE, "the viewer no longer holds this path; reload the page")

    def _solve(self, ends: tuple[Cell, Cell]) -> None:
        """Solve between two cells, and stream the progress. If the page hangs up, the next write ends the work."""
        server, last_report = self.server, time.monotonic()

        def say(**fields: Any) -> None:
            self.wfile.write(json.dumps(fields).encode() + b"\n")

        def progress(done: int, total: int) -> None:
            nonlocal last_report
            if server.closing:
                raise ConnectionAbortedError
            if time.monotonic() - last_report >= PROGRESS_SECONDS:
                say(progress=done / total)
                last_report = time.monotonic()

        self._begin(HTTPStatus.OK, "application/x-ndjson")
        try:
            with server.solving:
                progress(0, 1)
                track = server.tracks[ends] = server.tracks.get(ends) or Track(server.scene.solve(*ends, progress))
                server.tracks.move_to_end(ends)
                if len(server.tracks) > KEPT_PATHS:
                    server.tracks.popitem(last=False)
        except (ValueError, MemoryError) as error:
            say(error=str(error) or "out of memory")
        else:
            say(steps=track.steps, corners=[f"{row},{col}" for row, col in track.corners])
