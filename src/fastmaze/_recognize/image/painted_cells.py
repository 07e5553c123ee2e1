"""Compares the colour of each painted cell with those of its neighbours, to tell a spot from a trail or from bleed."""

import numpy as np
from numpy.typing import NDArray

from fastmaze._recognize.image.outline import STEPS, Flags
from fastmaze._recognize.image.paint import FAINTEST, FAINTEST_HUE, VIVID, Paint, from_tints
from fastmaze._recognize.image.pixels import Colors
from fastmaze._recognize.image.tracing import Tracing
from fastmaze._util.arguments import Cell

BARE, OUTSIDE = -1, -2  # In place of the index of a neighbour.
CENTER, MEDIAN = 0, 1  # The two colours of a cell.
SAME_PAINT, BLEED = 1.35, 0.6  # The strength of a cell's paint against its neighbour's: along a passage, over a wall.
HUE_NOISE = 0.35  # The share of a trail's hue by which JPEG may turn it, and twice that where the trail tapers.
MOST_GREYING = 3  # How much stronger a hue may be than that of the same trail in the next cell.
BLOB_GROWTH, BLOB_EXCESS = 1.3, 0.1  # A blob covers this multiple of its trail's share of a core, and this much more.
BLOB_STRENGTH = 0.8  # The least strength of its centre, against the trail's. The blurred end of a trail is weaker.
OWN_COLOR = 0.7  # A pixel has a mark's own colour if it is this far from the trail's, as a share of the furthest.
FULL_CORE = 0.9  # Paint that covers more of a core is as wide as any trail.
BLOB_CORE = 5  # In pixels. A smaller core does not show that.


class PaintedCells:
    """The painted cells of a tracing. Each array but `flags` has an entry for each of them, in reading order.

    Attributes:
        flags: Whether each cell of the tracing is painted.
        colors: The colour of its centre and the median of its paint, as differences from the floor's.
        beside: For each of STEPS, the index of the neighbour that way, or BARE or OUTSIDE.
        joined: The same, but BARE across a wall.
        links: How many painted cells it is joined to.
        from_joined: How far each of its colours is from the nearest of theirs.
    """

    def __init__(self, paint: Paint, tracing: Tracing) -> None:
        self.flags, (rows, cols) = paint.strengths > paint.noise, tracing.ruling
        self.y, self.x = y, x = np.nonzero(self.flags)
        self.colors, self._areas = paint.sampled(rows.middles[y], cols.middles[x])
        self._paint = paint
        index = np.pad(np.where(tracing.cells, np.int32(BARE), np.int32(OUTSIDE)), 1, constant_values=OUTSIDE)
        index[y + 1, x + 1] = np.arange(len(y))
        self.beside = np.array([index[y + 1 + down, x + 1 + right] for down, right in STEPS])
        down, right = np.pad(tracing.down, ((1, 1), (0, 0))), np.pad(tracing.right, ((0, 0), (1, 1)))
        self.joined = np.where([down[y, x], right[y, x], right[y, x + 1], down[y + 1, x]], self.beside, BARE)
        self.links = (self.joined >= 0).sum(axis=0)
        self._table = np.pad(self.colors, ((0, 2), (0, 0), (0, 0)))  # BARE and OUTSIDE index the floor's colour.
        self.from_joined = self._from_nearest(self._table, self.joined, SAME_PAINT)

    def cell(self, at: int) -> Cell:
        return self.y.item(at), self.x.item(at)

    def _from_nearest(self, table: Colors, neighbors: NDArray[np.int32], most: float) -> NDArray[np.float32]:
        return np.asarray(np.min([from_tints(self.colors, table[each], most) for each in neighbors], axis=0))

    def own_color(self, at: int) -> Colors:
        """Return the colour of a cell's paint, without that of a trail which is drawn over it or under it."""
        rows, cols = self._paint.ruling
        core = self._paint.cores(rows.middles[self.y[[at]]], cols.middles[self.x[[at]]]).reshape(1, -1, 3)
        apart = from_tints(core, self._table[self.joined[:, at]].reshape(1, -1, 3), SAME_PAINT)[0]
        own = np.median(core[0, apart >= OWN_COLOR * apart.max()], axis=0)
        return np.asarray(self._paint.floor + (own if apart.max() > FAINTEST else self.colors[at, MEDIAN]))

    def is_peak(self) -> Flags:
        """Return whether its centre has a colour that no centre beside it has."""
        return self._from_nearest(self._table[:, :MEDIAN], self.beside, SAME_PAINT)[:, CENTER] > FAINTEST

    def is_bleed(self) -> Flags:
        """Return whether its paint is only a weak tint of a neighbour's."""
        return np.asarray(self._from_nearest(self._table, self.beside, BLEED).max(axis=1) < FAINTEST)

    def is_distinct(self) -> Flags:
        """Return whether it has a colour that the cells joined to it do not have."""
        differs = self.from_joined[:, MEDIAN] > FAINTEST * self.links.clip(1, 2)  # In mid-trail, noise is likelier.
        # JPEG greys the end of a thin trail, but keeps its hue.
        chroma = self._table - self._table.mean(axis=2, keepdims=True)
        from_hue = np.min([from_tints(chroma[:-2], chroma[each], MOST_GREYING) for each in self.joined], axis=0)
        is_wide = self._areas > self._areas[self.joined.max(axis=0)].clip(max=FULL_CORE)
        noise = np.where(is_wide, HUE_NOISE, 2 * HUE_NOISE)[:, None] * abs(chroma[:-2]).max(axis=2)
        has_own_hue = (from_hue > np.maximum(FAINTEST_HUE, noise)).any(axis=1)
        is_vivid = is_wide & (self.from_joined.max(axis=1) > VIVID)
        return np.asarray(differs & ((self.links == 0) | has_own_hue | is_vivid))

    def is_blob(self) -> Flags:
        """Return whether it ends a trail and has more paint than the trail, as a mark in the trail's colour does."""
        is_larger = self._areas > BLOB_GROWTH * self._areas[self.joined.max(axis=0)] + BLOB_EXCESS
        strength = abs(self._table[:, CENTER]).max(axis=1)
        is_larger &= strength[:-2] > BLOB_STRENGTH * strength[self.joined.max(axis=0)]
        return np.asarray(is_larger & (self.links == 1) & (self._paint.ruling[0].core > BLOB_CORE))
