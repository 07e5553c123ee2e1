"""Windows of the endless world, each in a new world."""

from subjects import CHUNK, FIRST_WINDOW_MAZE, HEADINGS, HUNT, SCREEN, STANDARD, case


def bench_window(measure):
    measure(case("make", HUNT, FIRST_WINDOW_MAZE), *(case("window", HUNT, s) for s in (CHUNK, STANDARD)), rounds=15)


def bench_scroll(measure):
    measure(*(case("scroll", HUNT, SCREEN, heading=heading) for heading in HEADINGS), rounds=5)
