"""Fits evenly spaced lines to the edges of the ink, by a Fourier transform.

Each function works down the rows, and is given the transpose for the columns. Lines lie between pixels, and include
both ends of the crop.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fastmaze._recognize.image.flags import Flags
from fastmaze._recognize.image.refusal import UnexplainedError
from fastmaze._util.memory import require_memory

Lines: TypeAlias = NDArray[np.intp]
Counts: TypeAlias = NDArray[np.int32]

NO_GRID = "its walls are not on an even grid"
IN_STEP = 0.85  # How well the edges must keep step with a grid, as a share of the best.
PADDING = 8  # The spectrum is so many times finer than one cycle in the crop, so that a parabola fits its peaks.
SPECTRUM_BYTES = 64  # For each of its frequencies.
FEWEST_CYCLES = 1.5  # There are at least two cells.
SNAPPING_PITCH = 3  # Up to this pitch, the pixel beside a line belongs to another line.


def edge_counts(ink: Flags) -> tuple[Counts, Counts]:
    """Return how many walls begin, and how many end, just before each row. None counts at the ends of the crop."""
    begins = (ink[1:] > ink[:-1]).sum(1, np.int32)
    return np.pad(begins, 1), np.pad(begins - np.diff(ink.sum(1, np.int32)), 1)


def _snapped(lines: NDArray[np.floating[Any]], counts: Counts, pitch: float) -> Lines:
    """Move each line of an even grid to the pixel beside it that has the most edges."""
    shifts = np.array([0, -1, 1] if pitch > SNAPPING_PITCH else [0], np.intp)
    near: Lines = np.rint(lines).astype(np.intp)[:, None] + shifts
    near = near.clip(0, len(counts) - 1)
    snapped: Lines = near[np.arange(len(near)), counts[near].argmax(axis=1)]
    return snapped


def _widest_pitch(begins: Counts, ends: Counts) -> float:
    """Return the widest pitch with which both kinds of edge keep step."""
    length = PADDING << (len(begins).bit_length() - 1)
    require_memory(SPECTRUM_BYTES * length, "finding the picture's grid")
    spectrum = abs(np.fft.rfft([begins, ends], length)).sum(axis=0)
    before, here, after = spectrum[:-1], spectrum[1:], np.r_[spectrum[2:], spectrum[-2]]
    peaks = np.flatnonzero((here > before) & (here >= after))
    peaks = peaks[(peaks + 1) * len(begins) > FEWEST_CYCLES * length]
    if not len(peaks):
        raise UnexplainedError(NO_GRID)
    at = peaks[(here[peaks] >= IN_STEP * here[peaks].max()).argmax()]
    vertex = (after[at] - before[at]) / (2 * ((here[at] - before[at]) + (here[at] - after[at])))
    return float(length / (at + 1 + vertex))


def lattice_lines(ink: Flags) -> Lines:
    """Return the lines between rows of walls and rows of cells. The border may be thinner or thicker than a wall."""
    (begins, ends), size = edge_counts(ink), len(ink)
    pitch = _widest_pitch(begins, ends)
    wave = np.exp(2j * np.pi * np.arange(size + 1) / pitch)
    begin, end = (np.angle((counts * wave).sum()) / (2 * np.pi) * pitch for counts in (begins, ends))
    wall = (end - begin) % pitch
    if wall > pitch / 2 + min(1, pitch / 8):  # Rounding may widen a wall by a pixel, or by less if the pitch is small.
        raise UnexplainedError(NO_GRID)
    even = end + pitch * np.arange(-1, size / pitch + 1)
    tops, bottoms = _snapped(even, ends, pitch), _snapped(even + pitch - wall, begins, pitch)
    is_inside = ((tops > wall / 2) | (ends[tops] > 0)) & ((bottoms < size - wall / 2) | (begins[bottoms] > 0))
    return np.concatenate([[0], np.column_stack([tops, bottoms])[is_inside].ravel(), [size]])


def tile_lines(ink: Flags) -> Lines:
    """Return the lines of the fewest equal tiles that fill the crop and keep step with its edges."""
    counts, size = np.add(*edge_counts(ink)), len(ink)
    require_memory(SPECTRUM_BYTES * size, "finding the picture's grid")
    spectrum = np.fft.fft(counts[:-1]).real
    tiles = 1 + int(np.argmax(np.roll(spectrum, -1) >= IN_STEP * spectrum[0]))
    return np.concatenate([[0], _snapped(np.arange(1, tiles) * (size / tiles), counts, size / tiles), [size]])
