"""Windows of the endless world, each in a new world, and loops."""

from subjects import CHUNK, FIRST_WINDOW_MAZE, HEADINGS, HUNT, LOOPS, SCREEN, STANDARD, TRAINING, case, with_release


def bench_window(measure):
    windows = [each for shape in (CHUNK, STANDARD) for each in with_release(case("window", HUNT, shape))]
    measure(case("make", HUNT, FIRST_WINDOW_MAZE), *windows, rounds=15)


def bench_scroll(measure):
    measure(*(case("scroll", HUNT, SCREEN, heading=heading) for heading in HEADINGS), rounds=5)


def bench_loops(measure):
    windows = (case("looped_window", HUNT, loop_probability=chance) for chance in (0, LOOPS))
    measure(*windows, case("chase", HUNT, CHUNK), case("with_loops"), case("with_loops", shape=TRAINING), rounds=9)
