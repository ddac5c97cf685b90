"""The village's ground and props, and the fighters' stage."""

from math import sin
from random import Random

from pixels import (Picture, Point, Shape, block, filled, moved, outlined, oval, save, shaded,
                    stacked, stroke, text)


def scattered(stamp: Picture, within: Shape, count: int, seed: int) -> Picture:
    spots = Random(seed).sample(sorted(within), count)
    return stacked(*(moved(stamp, x, y) for x, y in spots
                     if moved(stamp, x, y).keys() <= within))


def ground() -> Picture:
    field = block(0, 0, 256, 144)
    lanes = [[(-8, 92), (40, 84), (90, 88), (128, 82), (180, 74), (220, 78), (264, 70)],
             [(58, 54), (60, 68), (70, 84)], [(128, 82), (122, 116), (132, 152)],
             [(186, 50), (182, 74)]]
    road = oval((126, 80), 30, 18).union(*(stroke(lane, [8] * len(lane)) for lane in lanes))
    road |= scattered(filled(oval((0, 0), 3, 2), "a"), stroke(lanes[0], [12] * 7), 160, 1).keys()
    pond = oval((208, 120), 32, 14) | oval((226, 110), 20, 11)
    grass = field - road - outlined(outlined(filled(pond, "t"))).keys()
    flowers = [scattered(text(f".{c}. {c}g{c} .{c}. .D."), grass, 16, ord(c)) for c in "cp"]
    return stacked(
        filled(field, "H"), scattered(text("G...G .G.G. .G.G."), grass, 90, 2),
        scattered(text("L.L .L."), grass, 70, 3), *flowers,
        outlined(shaded(road, "nee", 1), "G"), scattered(text("aa"), road, 70, 4),
        scattered(text(".cc. aaaa"), road, 16, 5),
        outlined(outlined(shaded(pond, "utt", 4), "b"), "D"),
        scattered(text("mmm..m"), pond, 16, 6), scattered(text(".LLL. LLp.G .GGG."), pond, 6, 7))


def foliage(clumps: list[tuple[float, float, float]]) -> Picture:
    leaves: Picture = {}
    for seed, (x, y, radius) in enumerate(clumps):
        clump = oval((x, y), radius, radius * .85)
        leaves |= shaded(clump, "LGD", 3) | scattered(text("H.H .H."), clump, int(radius), seed)
    return outlined(leaves)


def shadow(rx: float, ry: float) -> Picture:
    return filled(oval((0, -1), rx, ry), "_")


def tree() -> Picture:
    trunk = shaded(stroke([(0, -18), (0, -7), (0, -4)], [3, 3, 4.4]), "nbd")
    return shadow(16, 5) | outlined(trunk) | foliage(
        [(0, -20, 10), (-11, -22, 9), (11, -22, 9), (-8, -32, 9), (8, -32, 9), (0, -38, 9),
         (0, -27, 9)])


def bush() -> Picture:
    berries = filled([(-5, -6), (1, -10), (4, -5), (-1, -4)], "p")
    return shadow(10, 3) | foliage([(0, -8, 6), (-4, -5, 5), (4, -5, 5)]) | berries


def roof(half: int, bottom: int, height: int, ramp: str) -> Picture:
    def tile(x: int, y: int) -> str:
        edge = y % 4 == 0 or (x + y // 4 * 3) % 6 == 0 and y % 4 == 1
        return ramp[2 if edge else 0 if y % 4 == 3 and x % 6 > 1 else 1]
    return outlined({(x, bottom - y): tile(x, y) for y in range(height)
                     for x in range(y // 3 - half, half - y // 3)})


def house(ramp: str) -> Picture:
    beams = block(-23, -22, 2, 21) | block(21, -22, 2, 21) | block(-23, -22, 46, 2)
    wall = stacked(filled(block(-23, -22, 46, 21), "c"), filled(block(-23, -20, 46, 2), "e"),
                   filled(beams, "b"), filled(block(-23, -4, 46, 3), "S"),
                   filled([(x, -2 - x // 4 % 2 * 2) for x in range(-23, 23)], "Z"))
    door = text("..nnnn.. .nbnnbn. " + "nnbnnbnb " * 5 + "nnbnnbgb " + "nnbnnbnb " * 5)
    window = outlined(text("cmmbmmt mmtbmtt bbbbbbb mttbttu ttubtuu"), "d")
    window |= moved(outlined(text("pGcGpGp")), 0, 6)
    chimney = outlined(shaded(block(10, -50, 6, 10), "sSZ", 1))
    return stacked(filled(block(-24, -3, 51, 5), "_"), outlined(wall), roof(28, -22, 23, ramp),
                   moved(outlined(door), -4, -14), moved(window, -17, -15), moved(window, 10, -15),
                   chimney)


def well() -> Picture:
    wall = oval((0, -5), 10, 5) | block(-10, -10, 20, 5)
    stones = shaded(wall, "SSZ") | scattered(text("ZZ"), wall, 12, 1)
    mouth = filled(oval((0, -10), 10, 4.5), "s") | outlined(filled(oval((0, -10), 6, 2), "u"))
    posts = outlined(shaded(block(-9, -24, 2, 14) | block(7, -24, 2, 14), "nnb", 1))
    pail = moved(outlined(text("..e. ..e. SSSZ nnnb nnbb")), -2, -21)
    return stacked(shadow(13, 4), outlined(stones | mouth), posts, pail, roof(13, -23, 8, "anb"))


def fence() -> Picture:
    rails = outlined(shaded(block(-16, -8, 32, 2) | block(-16, -4, 32, 1), "ann", 1))
    post = outlined(text(".e. ean ean ean ean ean ean aan aan nnb"))
    return stacked(filled(block(-16, -1, 33, 2), "_"), rails,
                   *(moved(post, x, -11) for x in (-14, -2, 10)))


def ridge(base: int, height: float, phase: float) -> Shape:
    def top(x: int) -> int:
        return round(base - height * (1 - abs(sin(x / 31 + phase))) - 2 * sin(x / 7 + phase))
    return {(x, y) for x in range(256) for y in range(top(x), 120)}


def sky() -> Picture:
    def tone(x: int, y: int) -> str:
        return "WVvpqy"[min((y + 3 * ((x + y) % 2)) // 17, 5)]
    clouds: list[tuple[Point, int, str]] = [
        ((40, 40), 26, "p"), ((58, 44), 18, "p"), ((206, 54), 30, "q"), ((104, 66), 22, "g"),
        ((160, 72), 18, "y")]
    return stacked({pixel: tone(*pixel) for pixel in block(0, 0, 256, 120)},
                   outlined(filled(oval((128, 70), 23, 23), "c"), "g"),
                   *(filled(oval(centre, width, 2), colour) for centre, width, colour in clouds))


def stage() -> Picture:
    gate = block(22, 44, 6, 72) | block(228, 44, 6, 72)
    lantern = outlined(text("..dd.. .yggy. ygccgy ygccgy ygccgy oyggyo .oyyo. ..dd.."))
    lamp = filled(block(0, 0, 13, 2) | block(9, 0, 1, 5), "k") | moved(lantern, 7, 5)
    rail = block(0, 102, 256, 2).union(*(block(x, 100, 3, 14) for x in range(6, 256, 24)))
    rows = [114, 117, 121, 126, 132, 139]
    seams = {(x, y) for y in rows for x in range(256)}.union(*(
        block(x, y, 1, 3 + i) for i, y in enumerate(rows) for x in range(i * 23 % 56, 256, 56)))
    floor = block(0, 114, 256, 30)
    return stacked(
        sky(), shaded(ridge(96, 30, .6), "qvv", 1), shaded(ridge(106, 16, 2), "vVV", 1),
        filled(rail, "W"), outlined(shaded(gate, "pPd")), moved(lamp, 28, 48),
        {(227 - x, 48 + y): letter for (x, y), letter in lamp.items()},
        outlined(shaded(block(19, 41, 12, 3) | block(225, 41, 12, 3), "gyn", 1)),
        filled(floor, "n"), scattered(text("aaaaaaa"), floor, 60, 1), filled(seams, "b"),
        filled(block(0, 113, 256, 1), "k"))


def draw() -> None:
    save("village/ground.png", [[ground()]], (256, 144))
    props = [tree(), bush(), house("qpP"), house("SZW"), well(), fence(), shadow(7, 2.5)]
    save("village/props.png", [props], (64, 64), (32, 56))
    save("fight/stage.png", [[stage()]], (256, 144))
    frame = outlined(outlined(filled(block(0, 0, 100, 6), "d")), "c")
    health = filled(block(0, 0, 100, 6), "g") | filled(block(0, 0, 100, 1), "c")
    save("fight/parts.png", [[outlined(frame)], [health | filled(block(0, 4, 100, 2), "y")],
                             [shadow(17, 3)]], (128, 16), (20, 5))
