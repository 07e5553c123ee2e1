"""A seeded corpus of maze pictures, each with the maze that it shows. It uses none of the reader's code.

A kind is a function of a random generator and a scratch folder. It returns a picture, its maze and a JPEG quality,
which is None for PNG. Screenshots of fastmaze's own drawings lose their metadata.
"""

import random
import subprocess
from collections import Counter

import numpy as np
from painter import SCHEMES, painted, random_case, spoilt
from PIL import Image, ImageDraw, ImageFilter

import fastmaze

SMOOTH = [Image.Resampling.LANCZOS, Image.Resampling.BICUBIC, Image.Resampling.BILINEAR]
TILE_SCHEMES = [("black", "white"), ("black", "white"), ("white", "black"), ("#303848", "#f0ead8")]
STEPS = [(-1, 0), (1, 0), (0, -1), (0, 1)]


def any_maze(rng, rows, cols):
    algorithm = rng.choice([fastmaze.wilson, fastmaze.backtracker, fastmaze.eller, fastmaze.kruskal])
    return algorithm(rows, cols, seed=rng.getrandbits(32))


def shaped_maze(rng):
    """Return a masked maze in one piece that reaches every side of its grid."""
    while True:
        size = rng.randint(9, 24)
        y, x = abs(np.indices((size, size)) - (size - 1) / 2) / size
        own = [(np.hypot(y, x) < 0.5) & (np.hypot(y, x) > 0.17), x + y < 0.8, np.minimum(x, y) < 0.2]
        mask = rng.choice([*own, *(fastmaze.masks.shape(name, size) for name in fastmaze.masks.SHAPES)])
        mask = mask[mask.any(axis=1)][:, mask.any(axis=0)]
        maze = any_maze(rng, *mask.shape).masked(mask)
        if maze.check().perfect and not mask.all():
            return maze


def with_marks(rng, maze):
    if rng.random() < 0.4:
        return maze.with_endpoints(*maze.suggest_endpoints("border"))
    cells = np.argwhere(np.ones(maze.shape) if maze.mask is None else maze.mask).tolist()
    return maze.with_endpoints(*map(tuple, rng.sample(cells, 2)))


def with_margin(image, margin, color):
    page = Image.new("RGB", (image.width + 2 * margin, image.height + 2 * margin), color)
    page.paste(image, (margin, margin))
    return page


def screenshot(rng, image, least_scale):
    image = with_margin(image.convert("RGB"), rng.choice([0, 5, 30]), "white")
    scale = rng.choice([1, rng.uniform(least_scale, 1.4)])
    return image.resize([round(side * scale) for side in image.size], rng.choice(SMOOTH))


def any_quality(rng):
    return rng.choice([None, None, rng.randint(75, 95)])


def lines(rng, folder):
    maze, style = random_case(rng.getrandbits(32))
    return painted(maze, style), maze, any_quality(rng)


def damaged(rng, folder):
    maze, style = random_case(seed := rng.getrandbits(32))
    return spoilt(painted(maze, style), style, seed), maze, rng.choice([30, 60, None])


def thumbnail(seed, pitch):
    """Return a picture that is shrunk to `pitch` pixels a cell, and its maze. Its walls may be thinner than a pixel."""
    maze, style = random_case(seed)
    image = painted(maze, style)
    return image.resize([round(side * pitch / style.pitch) for side in image.size]), maze


def small_jpeg(rng, folder):
    return *thumbnail(rng.getrandbits(32), rng.uniform(3, 14)), rng.randrange(30, 95, 5)


def shaped(rng, folder):
    maze, style = shaped_maze(rng), random_case(rng.getrandbits(32))[1]
    style = style._replace(solved=style.solved and bool(style.ends), pitch=min(style.pitch, 20))
    if style.ends in ("dots", "squares"):
        maze = with_marks(rng, maze)
    elif style.ends:
        top, bottom = (rng.choice(np.flatnonzero(row).tolist()) for row in maze.mask[[0, -1]])
        maze = maze.with_endpoints((0, top), (maze.shape[0] - 1, bottom))
    return painted(maze, style._replace(wall=min(style.wall, 10))), maze, any_quality(rng)


def turned(rng, folder):
    maze, style = random_case(rng.getrandbits(32))
    style = style._replace(wall=max(style.wall, 2), pitch=max(style.pitch, 12))
    image = with_margin(painted(maze, style), 10, style.paper)
    image = image.rotate(rng.uniform(-3, 3), Image.Resampling.BICUBIC, True, fillcolor=style.paper)
    noise = np.random.default_rng(rng.getrandbits(32)).normal(0, rng.choice([0, 5]), (image.height, image.width, 1))
    scan = np.asarray(image.filter(ImageFilter.GaussianBlur(rng.uniform(0, 0.7)))) + noise
    return Image.fromarray(scan.clip(0, 255).astype(np.uint8)), maze, rng.randint(70, 95)


def own_png(rng, folder, maze=None, least_scale=0.6, **options):
    maze = maze or any_maze(rng, rng.randint(3, 40), rng.randint(3, 40))
    if rng.random() < 0.9:
        maze, options["solution"] = with_marks(rng, maze), rng.random() < 0.5
    maze.save(folder / "own.png", **options)
    with Image.open(folder / "own.png") as image:
        return screenshot(rng, image, least_scale), maze, any_quality(rng)


def own_shaped(rng, folder):
    return own_png(rng, folder, shaped_maze(rng))


def own_large(rng, folder):
    """Over 80 cells a side, so that the marks have halos."""
    shape = rng.sample([rng.randint(81, 130), rng.randint(30, 90)], 2)
    return own_png(rng, folder, any_maze(rng, *shape), 0.9)


def own_small_cells(rng, folder):
    maze = any_maze(rng, rng.randint(5, 45), rng.randint(5, 45))
    return own_png(rng, folder, maze, 1, cell=rng.randint(2, 9), wall=rng.randint(1, 3))


def own_vector(rng, folder):
    """An SVG or a page of a PDF, with signs."""
    side = rng.choice([rng.randint(4, 30), rng.randint(4, 30), rng.randint(81, 90)])
    maze = with_marks(
        rng, shaped_maze(rng) if rng.random() < 0.25 else any_maze(rng, side, rng.randint(side // 2, side))
    )
    if rng.random() < 0.5:
        maze.save(folder / "own.svg", solution=rng.random() < 0.5, signs=rng.random() < 0.5)
        command = f"rsvg-convert -b white -z {rng.uniform(0.8, 1.3):.2f} own.svg -o own.png"
    else:
        maze.save(folder / "own.pdf", solution=rng.random() < 0.5, title=rng.choice([None, "A maze for Sunday"]))
        command = f"pdftoppm -r {rng.randint(60, 100) + side} -singlefile own.pdf own"
    subprocess.run(command.split(), cwd=folder, check=True)
    with Image.open(folder / ("own.png" if "svg" in command else "own.ppm")) as image:
        return image.convert("RGB"), maze, any_quality(rng)


def carved_tiles(rng, rows, cols):
    """Return tiles, True for wall, whose corridors are one tile wide and follow no lattice. They reach every side."""
    while True:
        tiles, stack = np.ones((rows + 2, cols + 2), bool), [(rng.randint(1, rows), rng.randint(1, cols))]
        tiles[stack[0]] = False
        while stack:
            onward = [(stack[-1][0] + y, stack[-1][1] + x) for y, x in STEPS]
            onward = [(y, x) for y, x in onward if 0 < y <= rows and 0 < x <= cols and tiles[y, x]]
            if onward := [(y, x) for y, x in onward if sum(not tiles[y + a, x + b] for a, b in STEPS) == 1]:
                stack.append(rng.choice(onward))
                tiles[stack[-1]] = False
            else:
                stack.pop()
        tiles = tiles[1:-1, 1:-1]
        is_mixed = all(side.any() and not side.all() for side in (tiles[0], tiles[-1], tiles[:, 0], tiles[:, -1]))
        if is_mixed and not any(tiles[y::2, x::2].all() for y, x in np.ndindex(2, 2)):
            return tiles


def tile_case(rng, wall, floor, most, page=None):
    """Return a picture of one pixel a tile, and its maze. Walls of the `page`'s colour need a border."""
    has_border, ends = rng.random() < 0.7 or wall == page, rng.choice([None, "openings", "colours"])
    if is_lattice := rng.random() < 0.4:
        maze = any_maze(rng, rng.randint(3, most // 2 + 1), rng.randint(3, most // 2 + 1))
        tiles = maze.to_tiles()[1:-1, 1:-1] == 1
        touches = [side.sum() for side in (tiles[0], tiles[-1], tiles[:, 0], tiles[:, -1])]
        has_border |= not all(touches)
        if sum(touches) < 2:  # The same pixels are also a perfect maze in the floor's colour, with a margin.
            return tile_case(rng, wall, floor, most, page)
    else:
        tiles = carved_tiles(rng, rng.randint(5, most), rng.randint(5, most))
    tiles, marks = np.pad(tiles, int(has_border), constant_values=True), []
    places = [at for at in np.argwhere(~tiles).tolist() if not is_lattice or at[0] % 2 == at[1] % 2 == has_border]
    if ends == "colours":
        marks = [tuple(at) for at in rng.sample(places, 2)]
    elif ends and has_border:
        for inner, outer in ((1, 0), (len(tiles) - 2, len(tiles) - 1)):
            x = rng.choice([x for y, x in places if y == inner])
            tiles[outer, x] = False
            marks.append((inner if is_lattice else outer, x))
    image = Image.new("RGB", tiles.shape[::-1], floor)
    image.paste(wall, mask=Image.fromarray(tiles))
    for (y, x), color in zip(marks if ends == "colours" else [], [(40, 200, 60), (220, 40, 40)], strict=False):
        image.putpixel((x, y), color)
    if is_lattice:
        marks = [(y // 2, x // 2) for y, x in marks]
    else:
        maze = fastmaze.Maze.from_grid(tiles)
    return image, maze.with_endpoints(*marks) if marks else maze


def enlarged(image, width, height):
    return image.resize((round(image.width * width), round(image.height * height)), Image.Resampling.NEAREST)


def tiny_tiles(rng, folder):
    image, maze = tile_case(rng, *rng.choice(TILE_SCHEMES), 10)
    scale = rng.choice([1, 10])
    return enlarged(image, scale, scale), maze, None


def scaled_tiles(rng, folder):
    wall, floor = rng.choice(SCHEMES)
    image, maze = tile_case(rng, wall, floor, 24)
    scale = rng.uniform(6, 24)
    image = with_margin(enlarged(image, scale, scale), rng.choice([0, 7, 45]), floor)
    return image.filter(ImageFilter.GaussianBlur(rng.choice([0, 0.6]))), maze, any_quality(rng)


def plot(rng, folder):
    """As matplotlib's imshow draws tiles: in axes, with ticks, numbers and a title."""
    image, maze = tile_case(
        rng, *rng.choice([*TILE_SCHEMES, ("#fde725", "#440154"), ("#440154", "#fde725")]), 30, "white"
    )
    scale = 370 / max(image.size)
    page = with_margin(enlarged(image, scale, scale), 55, "white")
    draw, right, bottom = ImageDraw.Draw(page), page.width - 55, page.height - 55
    draw.rectangle((55, 55, right, bottom), outline="black")
    for tick in range(0, max(image.size), 5):
        at = 55 + (tick + 0.5) * scale
        for line, place in (((at, bottom, at, bottom + 5), (at, bottom + 16)), ((50, at, 55, at), (38, at))):
            if line[0] < right and line[1] <= bottom:
                draw.line(line, "black")
                draw.text(place, str(tick), "black", anchor="mm", font_size=13)
    draw.text((page.width / 2, 40), "Maze", "black", anchor="mm", font_size=16)
    return page, maze, any_quality(rng)


def sheet(rng, folder):
    """As a spreadsheet or a game draws tiles: with seams, perhaps stretched, and under a toolbar."""
    image, maze = tile_case(rng, rng.choice(["black", "#404040", "#1f4e79", "#8b4513"]), "white", 20)
    height = rng.randint(14, 28)
    width, seam = rng.choice([height, height, 45]), rng.choice(["#d4d4d4", "gray", "black"])
    image = enlarged(image, width, height)
    draw = ImageDraw.Draw(page := with_margin(image, 70, "white"))
    for y, x in np.ndindex(image.height // height, image.width // width):
        draw.rectangle((70 + x * width, 70 + y * height, 70 + (x + 1) * width, 70 + (y + 1) * height), outline=seam)
    draw.rectangle((0, 0, page.width, 24), "#e6e6e6")
    draw.text((8, 5), "File   Edit   Score: 120", "black", font_size=13)
    return page, maze, any_quality(rng)


KINDS = {
    kind.__name__: kind
    for kind in (
        *(lines, damaged, small_jpeg, shaped, turned),
        *(own_png, own_shaped, own_large, own_small_cells, own_vector),
        *(tiny_tiles, scaled_tiles, plot, sheet),
    )
}


def saved_case(kind, seed, folder):
    """Paint a picture into the folder, and return its path and its maze."""
    image, maze, quality = KINDS[kind](random.Random(f"{kind} {seed}"), folder)
    path = folder / f"{kind}-{seed}.{'jpg' if quality else 'png'}"
    Image.fromarray(np.asarray(image)).save(path, **({"quality": quality} if quality else {"compress_level": 1}))
    return path, maze


def outcome(path, maze):
    """Return "right" if the walls, the mask and both marks read back, or else "refused" or "wrong"."""
    try:
        again = fastmaze.load(path)
    except ValueError:
        return "refused"
    is_same = again == maze and np.array_equal(again.mask, maze.mask)
    return "right" if is_same and (again.start, again.goal) == (maze.start, maze.goal) else "wrong"


def outcomes(kind, seeds, folder):
    """Return the count of each outcome, and the seeds that were read wrongly."""
    found = {seed: outcome(*saved_case(kind, seed, folder)) for seed in seeds}
    return Counter(found.values()), [seed for seed, result in found.items() if result == "wrong"]
