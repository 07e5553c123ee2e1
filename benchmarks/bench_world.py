"""Windows of the endless world, each in a new world."""

from subjects import CHUNK, FIRST_WINDOW_MAZE, HEADINGS, HUNT, SCREEN, STANDARD, case, with_release


def bench_window(measure):
    windows = [each for shape in (CHUNK, STANDARD) for each in with_release(case("window", HUNT, shape))]
    measure(case("make", HUNT, FIRST_WINDOW_MAZE), *windows, rounds=15)


def bench_scroll(measure):
    measure(*(case("scroll", HUNT, SCREEN, heading=heading) for heading in HEADINGS), rounds=5)
