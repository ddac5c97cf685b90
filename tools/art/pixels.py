"""A few brushes for pixel art. Each colour of the palette is one letter."""

from collections.abc import Callable, Iterable, Sequence
from math import atan2, cos, degrees, hypot, radians, sin
from pathlib import Path

from PIL import Image

Pixel = tuple[int, int]
Point = tuple[float, float]
Shape = set[Pixel]
Picture = dict[Pixel, str]

ART = Path(__file__).resolve().parents[2] / "art"

PALETTE = {
    "k": "2b1a2b", "_": "2b1a2b48",                              # outline and shadow
    "y": "faa84b", "o": "ea7a2f", "r": "bc4a2c",                 # fur
    "c": "fff4da", "e": "e8c19c", "p": "ec6f7c", "g": "ffdb6b",  # cream, pink and gold
    "n": "b87c4e", "b": "84503c", "d": "55303a",                 # wood
    "m": "86dcc0", "t": "2f9f9a", "u": "1f6070",                 # teal
    "L": "acd05c", "H": "7db552", "G": "5f9e48", "D": "356642",  # leaves
    "s": "d5dfe0", "S": "94a3b8", "Z": "5d6485",                 # stone and steel
    "v": "a86aa4", "V": "74487f", "W": "4a3059",                 # violet
    "a": "d6a574", "P": "b8405e", "q": "f7a58b",                 # sand, crimson and peach
}


def text(rows: str) -> Picture:
    """Reads a picture with a word for each row, in which a full stop is clear."""
    return {(x, y): letter for y, row in enumerate(rows.split())
            for x, letter in enumerate(row) if letter != "."}


def moved(picture: Picture, dx: float, dy: float) -> Picture:
    return {(x + round(dx), y + round(dy)): letter for (x, y), letter in picture.items()}


def stacked(*pictures: Picture) -> Picture:
    """Lays pictures over one another, from back to front."""
    return {pixel: letter for picture in pictures for pixel, letter in picture.items()}


def filled(shape: Iterable[Pixel], letter: str) -> Picture:
    return dict.fromkeys(shape, letter)


def outlined(picture: Picture, letter: str = "k") -> Picture:
    around = ((x + dx, y + dy) for x, y in picture for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)))
    return filled(around, letter) | picture


def shaded(shape: Shape, ramp: str, depth: int = 2) -> Picture:
    """Lights a shape from the top left. The ramp is its light, middle and dark colours."""
    def tone(x: int, y: int) -> int:
        if (x + (depth + 1) // 2, y + depth) not in shape:
            return 2
        return 1 if (x - depth // 2, y - max(depth - 1, 1)) in shape else 0
    return {pixel: ramp[tone(*pixel)] for pixel in shape}


def block(x: int, y: int, width: int, height: int) -> Shape:
    return {(x + i, y + j) for i in range(width) for j in range(height)}


def near(centre: Point, reach: float, inside: Callable[[float, float], bool]) -> Shape:
    """Keeps the pixels whose middles pass a test, which is given their offsets from the centre."""
    side = int(reach) + 2
    square = block(int(centre[0]) - side, int(centre[1]) - side, 2 * side + 1, 2 * side + 1)
    return {(x, y) for x, y in square if inside(x + .5 - centre[0], y + .5 - centre[1])}


def oval(centre: Point, rx: float, ry: float) -> Shape:
    return near(centre, max(rx, ry), lambda x, y: hypot(x / rx, y / ry) <= 1)


def between(a: Point, b: Point, part: float) -> Point:
    return a[0] + (b[0] - a[0]) * part, a[1] + (b[1] - a[1]) * part


def towards(start: Point, angle: float, distance: float) -> Point:
    """Angles are in degrees, clockwise from the right."""
    return start[0] + distance * cos(radians(angle)), start[1] + distance * sin(radians(angle))


def stroke(points: Sequence[Point], radii: Sequence[float]) -> Shape:
    """Draws a line through the points, with a thickness of its own at each."""
    shape: Shape = set()
    for a, b, first, last in zip(points, points[1:], radii, radii[1:]):
        steps = int(2 * hypot(b[0] - a[0], b[1] - a[1])) + 1
        for i in range(steps + 1):
            radius = first + (last - first) * i / steps
            shape |= oval(between(a, b, i / steps), radius, radius)
    return shape


def smear(centre: Point, radius: float, start: float, end: float, width: float) -> Picture:
    """Draws the trail of a swing: a crescent that widens from one angle to the other."""
    def band(share: float) -> Shape:
        def inside(x: float, y: float) -> bool:
            turn = (degrees(atan2(y, x)) - start) * (1 if end > start else -1) % 360
            part = turn / abs(end - start)
            return part <= 1 and radius - share * width * part <= hypot(x, y) <= radius
        return near(centre, radius, inside)
    return filled(band(1), "y") | filled(band(.85), "g") | filled(band(.6), "c")


def save(name: str, rows: Sequence[Sequence[Picture]], cell: Pixel, origin: Pixel = (0, 0)) -> None:
    """Writes a sheet under art/, with each picture's (0, 0) at the origin of its cell."""
    width, height = cell
    sheet = Image.new("RGBA", (width * max(map(len, rows)), height * len(rows)))
    for row, pictures in enumerate(rows):
        for column, picture in enumerate(pictures):
            for (x, y), letter in moved(picture, *origin).items():
                if 0 <= x < width and 0 <= y < height:
                    r, g, b, a = bytes.fromhex(PALETTE[letter].ljust(8, "f"))
                    sheet.putpixel((column * width + x, row * height + y), (r, g, b, a))
    sheet.save(ART / name, optimize=True)
