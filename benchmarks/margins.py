"""Measures how far into a sweep of the world its borders are still felt, and extrapolates to the margins in use.

Each sample sweeps a plot with no margins, and compares its parents with the world's. A stretch is 64 cells along one
border, and is wrong at a depth if any cell that far in, or further, differs.
"""

import argparse

import numpy as np

from fastmaze._util.progress import ignore
from fastmaze.world.cache import MARGIN_ABOVE, MARGIN_BESIDE, sweep

STRETCH, DEPTH, LENGTH, LANES = 64, 256, 8192, 4
FEWEST_FITTED = 30


def differences(seed, hunt_probability, shape):
    def swept(above, beside):
        plots = [(lane << 20, 0, np.empty(shape, np.uint8)) for lane in range(LANES)]
        sweep(seed, hunt_probability, plots, above, beside, ignore)
        return np.array([parents for _, _, parents in plots])

    return swept(0, 0) != swept(MARGIN_ABOVE, MARGIN_BESIDE)


def wrong_by_depth(differs):
    """Count stretches in an array of (lane, depth, place along the border)."""
    stretches = differs.reshape(LANES, DEPTH, -1, STRETCH).any(axis=3)
    return np.logical_or.accumulate(stretches[:, ::-1], axis=1)[:, ::-1].sum(axis=(0, 2))


def sample(seed, hunt_probability):
    """For the top, the left and the right border, well away from the others."""
    top = differences(seed, hunt_probability, (DEPTH, LENGTH + 2 * DEPTH))[:, :, DEPTH:-DEPTH]
    sides = differences(seed, hunt_probability, (DEPTH + LENGTH, 2 * DEPTH))[:, DEPTH:].transpose(0, 2, 1)
    return np.array([wrong_by_depth(part) for part in (top, sides[:, :DEPTH], sides[:, ::-1][:, :DEPTH])])


def extrapolated(wrong, stretches, margin):
    """The power of ten that a straight line through the logarithm of the tail has at the margin."""
    depths = np.flatnonzero((wrong >= FEWEST_FITTED) & (wrong <= stretches / 20))
    if len(depths) < 3:
        return "too short a tail"
    return f"10^{np.polyval(np.polyfit(depths, np.log10(wrong[depths] / stretches), 1), margin):.0f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=200, help="each gives 512 stretches of each border")
    parser.add_argument("probabilities", type=float, nargs="*", default=[0, 0.001, 0.01, 0.1, 0.5])
    arguments = parser.parse_args()
    stretches, shown = arguments.seeds * LANES * LENGTH // STRETCH, range(32, 161, 32)
    print(f"Of {stretches:,} stretches, those wrong this far in")
    print("hunt_probability  border", *(f"{depth:>7}" for depth in shown), " deepest  chance at the margin")
    for probability in arguments.probabilities:
        counts = sum(sample(seed, probability) for seed in range(arguments.seeds))
        for border, wrong in zip(("top", "left", "right"), counts, strict=True):
            chance = extrapolated(wrong, stretches, MARGIN_ABOVE if border == "top" else MARGIN_BESIDE)
            figures = (f"{figure:>7}" for figure in (*wrong[shown], np.count_nonzero(wrong)))
            print(f"{probability:<17g} {border:<6}", *figures, " ", chance, flush=True)


if __name__ == "__main__":
    main()
