"""Every random choice, as a pure function of the seed and of the place where it is made.

A coin is a yes-or-no choice.
"""

from itertools import permutations

from fastmaze._util.arguments import Cell

JOIN, DOWN, START, ORDER, EARLY_HUNT = range(5)
BACKTRACKER_START, BACKTRACKER_ORDER, WEIGHT, ARROW = range(8, 12)
NORTH, EAST, SOUTH, WEST = (-1, 0), (0, 1), (1, 0), (0, -1)
DIRECTIONS = NORTH, EAST, SOUTH, WEST
ORDERS = list(permutations(DIRECTIONS))


def mix(z: int) -> int:
    """Scramble 64 bits, by the finaliser of SplitMix64."""
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
    return z ^ z >> 31


def random_word(seed: int, *place: int) -> int:
    """Return 64 random bits that depend only on the seed and the place, such as (purpose, row, index)."""
    key = mix(seed)
    for index in place:
        key = mix((key + (index + 1) * 0x9E3779B97F4A7C15) % 2**64)
    return key


def coins(seed: int, purpose: int, row: int, cols: int, probability: float, first: int = 0) -> list[bool]:
    """Return one coin for each of `cols` columns from `first` on. Each is True with this probability.

    A column takes one bit from each of 16 random words, and its coin is True if that number is under the threshold.
    """
    threshold = round(probability * 2**16)
    numbers = []
    for col in range(first, first + cols):
        if col % 64 == 0 or col == first:
            words = [random_word(seed, purpose, row, col // 64 * 16 + digit) for digit in range(16)]
        numbers.append(sum((word >> col % 64 & 1) << digit for digit, word in enumerate(words)))
    return [number < threshold for number in numbers]


def direction_order(seed: int, row: int, col: int, purpose: int = ORDER) -> tuple[Cell, ...]:
    """Return the four directions, in the order in which this cell tries its neighbours."""
    number = random_word(seed, purpose, row, col // 4) >> col % 4 * 16 & 0xFFFF
    return ORDERS[number * 24 >> 16]


def neighbors_in_order(seed: int, purpose: int, cell: Cell, rows: int, cols: int) -> list[Cell]:
    around = [(cell[0] + down, cell[1] + right) for down, right in direction_order(seed, *cell, purpose)]
    return [(row, col) for row, col in around if 0 <= row < rows and 0 <= col < cols]


def random_cell(seed: int, purpose: int, rows: int, cols: int) -> Cell:
    return random_word(seed, purpose, 0) % rows, random_word(seed, purpose, 1) % cols


def wall_weight(seed: int, cell: Cell, other: Cell) -> int:
    """Return the random 32-bit weight of the wall between a cell and the one east or south of it."""
    south, east = divmod(random_word(seed, WEIGHT, *cell), 2**32)
    return east if cell[0] == other[0] else south


def arrow(seed: int, start: Cell, step: int) -> Cell:
    """Return the direction of this step, counted from 0, of Wilson's walk from the post `start`."""
    return DIRECTIONS[random_word(seed, ARROW, step // 32, *start) >> step % 32 * 2 & 3]
