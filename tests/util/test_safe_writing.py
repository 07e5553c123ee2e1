"""Every writer leaves the old file or the new one, whole."""

import errno
import os
import random
import shutil
import stat
import subprocess
import sys
import time
from types import SimpleNamespace

import pytest
from helpers import COMMAND, MAZE, posix_only, run

import fastmaze
from fastmaze.formats import WRITTEN

OLD = b"the file that was there"
KILLS = int(os.environ.get("FASTMAZE_KILLS", "2"))
SIDES = {".maze": 6000, ".png": 1000, ".svg": 300, ".pdf": 300, ".tmj": 1500, ".tmx": 1500}
WRITERS = {
    **{suffix: ["eller", "--endpoints", "corners"] for suffix in WRITTEN},
    "generated.maze": ["hunt-and-kill", "--scan", "columns"],
    "book.pdf": ["book", "--count", "2"],
}


def arguments(name, folder):
    path = folder / f"out{name}"
    side = SIDES.get(path.suffix, 2000)
    return path, [*WRITERS[name], "--rows", str(side), "--cols", str(side), "--seed", "1", "-o", str(path)]


def start_writing(command, folder):
    """Start the command, and return once it has begun its file."""
    process = subprocess.Popen([*COMMAND, *command], stderr=subprocess.PIPE)
    while process.poll() is None and not any(folder.glob(".fastmaze-*")):
        time.sleep(0.001)
    return process


@posix_only
@pytest.mark.parametrize("name", WRITERS)
def test_a_kill_at_a_random_moment(name, tmp_path):
    path, command = arguments(name, tmp_path)
    with start_writing(command, tmp_path) as process:
        began = time.monotonic()
        assert process.wait() == 0
    duration, new, rng = time.monotonic() - began, path.read_bytes(), random.Random(name)
    for _ in range(KILLS):
        path.write_bytes(OLD)
        with start_writing(command, tmp_path) as process:
            time.sleep(duration * rng.random() ** 2)
            process.kill()
        assert path.read_bytes() in (OLD, new)
        for partial in tmp_path.glob(".fastmaze-*"):
            partial.unlink()


@posix_only
@pytest.mark.parametrize("name", WRITERS)
def test_a_full_disk(name, tmp_path):
    import resource

    path, command = arguments(name, tmp_path)
    path.write_bytes(OLD)
    result = run(*command, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000)))
    assert (result.returncode, result.stderr) == (2, f"fastmaze: {path}: File too large\n")
    assert path.read_bytes() == OLD
    assert not list(tmp_path.glob(".*"))


@posix_only
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGTERM", 143), ("SIGHUP", 129)])
def test_a_signal_leaves_nothing_behind(tmp_path, name, status):
    """The command sends the signal to itself, as soon as its first rows are in the file."""
    script = f"""
import os, signal
from fastmaze._core.stores import FileStore
from fastmaze.cli import main
commit, signals = FileStore.commit, iter([signal.{name}])
def commit_and_signal(*arguments):
    commit(*arguments)
    for number in signals:
        os.kill(os.getpid(), number)
FileStore.commit = commit_and_signal
main()
"""
    command = ["hunt-and-kill", "--rows", "8000", "--cols", "8000", "-o", tmp_path / "a.maze"]
    result = subprocess.run([sys.executable, "-c", script, *command], capture_output=True, timeout=120)
    assert result.returncode == status
    assert b"Traceback" not in result.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("suffix", WRITTEN)
def test_an_interrupt_keeps_the_old_file(suffix, tmp_path):
    def interrupt(done, total):
        raise KeyboardInterrupt

    path = tmp_path / f"a{suffix}"
    path.write_bytes(OLD)
    with pytest.raises(KeyboardInterrupt):
        MAZE.save(path, progress=interrupt)
    assert path.read_bytes() == OLD
    assert list(tmp_path.iterdir()) == [path]


@posix_only
def test_links_and_permissions_survive(tmp_path):
    real, link = tmp_path / "real.txt", tmp_path / "link.txt"
    real.touch(0o600)
    link.symlink_to(real)
    MAZE.save(link)
    assert link.is_symlink()
    assert stat.S_IMODE(real.stat().st_mode) == 0o600
    assert fastmaze.load(real) == MAZE


def test_impossible_paths_are_named(tmp_path):
    (tmp_path / "folder.txt").mkdir()
    with pytest.raises(OSError, match=r"not a regular file.*folder\.txt"):
        MAZE.save(tmp_path / "folder.txt")
    with pytest.raises(FileNotFoundError, match=r"folder does not exist.*missing"):
        MAZE.save(tmp_path / "missing" / "a.txt")


@posix_only
def test_a_replaced_file_keeps_its_owner_and_group_where_allowed(tmp_path, monkeypatch):
    if os.geteuid():
        pytest.skip("only root can give a file away")
    path, chown = tmp_path / "a.txt", os.chown
    path.touch()
    chown(path, 1234, 5678)
    MAZE.save(path)
    assert (path.stat().st_uid, path.stat().st_gid) == (1234, 5678)

    def as_a_member_of_the_group(path, owner, group):
        if owner != -1:
            raise PermissionError
        chown(path, owner, group)

    monkeypatch.setattr(os, "chown", as_a_member_of_the_group)
    MAZE.save(path)
    assert (path.stat().st_uid, path.stat().st_gid) == (0, 5678)


@posix_only
@pytest.mark.parametrize("name", ["loop.maze", "loop.txt", "loop.txt/a.maze"])
def test_a_loop_of_links_is_an_error_and_stays(in_tmp, name):
    link = in_tmp / name.split("/")[0]
    link.symlink_to(link.name)
    result = run("eller", "--rows=3", "--cols=3", "-o", name)
    assert (result.returncode, result.stderr) == (2, f"fastmaze: {name}: {os.strerror(errno.ELOOP)}\n")
    assert link.is_symlink()


@pytest.mark.parametrize(
    ("suffix", "options"),
    [(".maze", {}), (".txt", {}), (".txt", {"style": "box"}), (".npy", {}), (".csv", {}), (".map", {}), (".tmj", {})],
)
def test_what_cannot_fit_is_refused_before_it_is_written(tmp_path, monkeypatch, suffix, options):
    maze, path = fastmaze.eller(200, 300, seed=1), tmp_path / f"a{suffix}"
    maze.save(path, **options)
    disk = SimpleNamespace(total=1 << 30, free=path.stat().st_size)
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: disk)
    maze.save(path, **options)
    disk.free = int(disk.free * (0.4 if options else 0.99))
    with pytest.raises(OSError, match="of disk"):
        maze.save(path, progress=pytest.fail, **options)


@pytest.mark.parametrize("scan", ["rows", "columns"])
def test_errors_name_no_scratch_file(tmp_path, monkeypatch, scan):
    def refuse(path, *arguments, **options):
        raise PermissionError(errno.EACCES, "refused", str(path))

    monkeypatch.setattr(os, "open" if scan == "columns" else "replace", refuse)
    with pytest.raises(PermissionError) as caught:
        fastmaze.hunt_and_kill(3, 3, scan=scan, file=tmp_path / "a.maze")
    assert caught.value.filename == str(tmp_path / "a.maze")
