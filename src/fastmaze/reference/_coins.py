"""Every random choice, as a pure function of the seed and of the place where it is made.

A coin is a yes-or-no choice.
"""

from collections.abc import Iterator
from itertools import count, permutations

from fastmaze._util.arguments import Cell

JOIN, DOWN, START, ORDER, EARLY_HUNT = range(5)
BACKTRACKER_START, BACKTRACKER_ORDER, WEIGHT, ARROW = range(8, 12)
PICK, NEWEST, WANDER, RUN, RUN_EXIT, DIVIDE = range(13, 19)
LOOP = 21
NORTH, EAST, SOUTH, WEST = (-1, 0), (0, 1), (1, 0), (0, -1)
DIRECTIONS = NORTH, EAST, SOUTH, WEST
ORDERS = list(permutations(DIRECTIONS))


def mix(z: int) -> int:
    """Scramble 64 bits, by the finaliser of SplitMix64."""
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
    return z ^ z >> 31


def draw(key: int, index: int) -> int:
    """Return the random word at the place of the word `key`, with `index` added to that place."""
    return mix((key + (index + 1) * 0x9E3779B97F4A7C15) % 2**64)


def random_word(seed: int, *place: int) -> int:
    """Return 64 random bits that depend only on the seed and the place, such as (purpose, row, index)."""
    key = mix(seed)
    for index in place:
        key = draw(key, index)
    return key


def random_words(seed: int, purpose: int) -> Iterator[int]:
    """Return the endless sequence of a purpose's words."""
    key = random_word(seed, purpose)
    return (draw(key, index) for index in count())


def scaled(word: int, choices: int) -> int:
    """Return the number from 0 to `choices` - 1 that a random word chooses."""
    return word * choices >> 64


class Dice:
    """Makes a few choices from one random word. Each takes what the one before has left of it."""

    def __init__(self, word: int) -> None:
        self._word = self._rest = word

    def roll(self, choices: int) -> int:
        """Return a number from 0 to `choices` - 1."""
        chosen, self._rest = divmod(self._rest * choices, 2**64)
        return chosen

    def split(self) -> tuple["Dice", "Dice"]:
        """Return two dice with new words."""
        return Dice(draw(self._word, 0)), Dice(draw(self._word, 1))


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


def run_exit(seed: int, row: int, run: range) -> int:
    """Return the column in which a run of sidewinder opens north.

    The word's top bit comes from a word that 64 columns share, so that the kernel can do all runs of two at once.
    """
    top_bit = random_word(seed, RUN_EXIT, row, 0, run.start // 64) >> run.start % 64 & 1
    return run[scaled(top_bit << 63 | random_word(seed, RUN_EXIT, row, 1, run.start) >> 1, len(run))]
