"""Draws smooth lines and polygons in pixels.

A shape is first drawn as coverage: a byte for each pixel, from 0 to 255, that says how much of it the shape covers.
`paint` then blends a colour through that. Pixel (x, y) is the square from (x, y) to (x + 1, y + 1).
"""

import numpy as np

from libc.math cimport ceil, floor, sqrt
from libc.stdint cimport int64_t, uint8_t

from fastmaze._kernels.common.bits cimport load_word

cdef enum:
    SCANLINES = 8  # A polygon is sampled on this many lines in each row of pixels.


cdef inline double clamped(double value, double low, double high) noexcept nogil:
    return min(max(value, low), high)


def add_lines(uint8_t[:, ::1] coverage, const double[:, ::1] lines, double width):
    """Cover lines of this width, with round ends. Each row of `lines` is x0, y0, x1, y1."""
    cdef double reach = width / 2 + 0.5, most = min(width, 1), x0, y0, dx, dy, inverse, along, px, py, squared
    cdef int64_t line, x, y, left, right, top, bottom
    with nogil:
        for line in range(lines.shape[0]):
            x0, y0 = lines[line, 0], lines[line, 1]
            dx, dy = lines[line, 2] - x0, lines[line, 3] - y0
            inverse = 1 / max(dx * dx + dy * dy, 1e-12)
            left = <int64_t>clamped(x0 + min(dx, 0) - reach + 0.5, 0, coverage.shape[1])
            right = <int64_t>clamped(x0 + max(dx, 0) + reach + 0.5, 0, coverage.shape[1])
            top = <int64_t>clamped(y0 + min(dy, 0) - reach + 0.5, 0, coverage.shape[0])
            bottom = <int64_t>clamped(y0 + max(dy, 0) + reach + 0.5, 0, coverage.shape[0])
            for y in range(top, bottom):
                for x in range(left, right):
                    px, py = x + 0.5 - x0, y + 0.5 - y0
                    along = clamped((px * dx + py * dy) * inverse, 0, 1)
                    squared = (px - along * dx) * (px - along * dx) + (py - along * dy) * (py - along * dy)
                    if squared < reach * reach:
                        coverage[y, x] = max(coverage[y, x], <uint8_t>(255 * min(reach - sqrt(squared), most) + 0.5))


cdef inline void add_span(uint8_t *row, double left, double right) noexcept nogil:
    """Add one scanline's share of coverage from `left` to `right`."""
    cdef int64_t x
    for x in range(<int64_t>left, <int64_t>ceil(right)):
        row[x] = min(255, row[x] + <int>(256 // SCANLINES * (min(right, x + 1) - max(left, x)) + 0.5))


def add_polygons(uint8_t[:, ::1] coverage, const double[:, :, ::1] polygons):
    """Cover the insides of a stack of polygons, each given as rows of x, y."""
    cdef double[::1] crossings = np.empty(polygons.shape[1])  # Where a scanline meets the sides, from left to right.
    cdef int64_t polygon, corner, before, line, count, place, corners = polygons.shape[1]
    cdef double top, bottom, x, y, x0, y0, x1, y1
    with nogil:
        for polygon in range(polygons.shape[0]):
            top, bottom = coverage.shape[0], 0
            for corner in range(corners):
                top, bottom = min(top, polygons[polygon, corner, 1]), max(bottom, polygons[polygon, corner, 1])
            top, bottom = max(top, 0), min(bottom, coverage.shape[0])
            for line in range(<int64_t>floor(SCANLINES * top), <int64_t>ceil(SCANLINES * bottom)):
                y, count = (line + 0.5) / SCANLINES, 0
                for corner in range(corners):
                    before = corner - 1 if corner else corners - 1
                    x0, y0 = polygons[polygon, before, 0], polygons[polygon, before, 1]
                    x1, y1 = polygons[polygon, corner, 0], polygons[polygon, corner, 1]
                    if (y0 > y) != (y1 > y):
                        x, place = clamped(x0 + (y - y0) * (x1 - x0) / (y1 - y0), 0, coverage.shape[1]), count
                        while place and crossings[place - 1] > x:
                            crossings[place] = crossings[place - 1]
                            place -= 1
                        crossings[place], count = x, count + 1
                for place in range(0, count, 2):
                    add_span(&coverage[line // SCANLINES, 0], crossings[place], crossings[place + 1])


def paint(uint8_t[:, ::1] pixels, uint8_t[::1] coverage, const uint8_t[::1] color):
    """Blend a colour into a flat array of pixels, by each one's coverage, and clear the coverage."""
    cdef int64_t pixel = 0, channel
    cdef int share
    with nogil:
        while pixel < coverage.shape[0]:
            if pixel + 8 <= coverage.shape[0] and not load_word(&coverage[pixel]):
                pixel += 8
                continue
            share, coverage[pixel] = coverage[pixel], 0
            for channel in range(3):
                pixels[pixel, channel] = (share * color[channel] + (255 - share) * pixels[pixel, channel] + 127) // 255
            pixel += 1
