"""The people of the village, their hats and their weapons. All are drawn from one list of poses,
so their sheets line up. The point (0, 0) is on the ground between the feet."""

from collections.abc import Callable
from typing import NamedTuple

from pixels import (Picture, Point, between, block, filled, moved, outlined, oval, save, shaded,
                    smear, stacked, stroke, text, towards)

DOWN, RIGHT, UP = SIDES = range(3)


class Pose(NamedTuple):
    side: int
    lean: int = 0                  # towards the facing
    bob: int = 0
    stride: int = 0
    lift: tuple[int, int] = (0, 0)  # of each foot
    wag: int = 0
    swing: float | None = None     # the weapon's angle from the facing, in an attack
    trail: float = 0               # how many degrees of smear follow the weapon
    shut: bool = False


class Animal(NamedTuple):
    heads: list[str]
    tail: str
    fur: str


FOX_HEADS = ["""
    .d..........d. ddd........ddd opoo......oopr opcoyyyyyoocpr ooyyyyyyooooor ooyyooooooooor
    ooooooooooooor ooooooooooooor ccooockkcoooce .ccccccccccce. ...ecccceee...""", """
    ..dd....dd...... ..ddo...ddr..... ..opoo..rrr..... ..opcoyyyoo..... .ooooyyyyyoo....
    .roooooyyooo.... .rooooooooooo... rrooooooooooyyok ccroooccccccccc. .eccccpcccccee..
    ...eeeeeeee.....""", """
    .d..........d. ddd........ddd oddo......oddr ooooyyyyyoooor ooyyyyyyooooor ooyyyoooooooor
    ooooooooooooor oooooooooooorr crooooooooorre .errroooorrre. ...rrrrrrrr..."""]
FOX = Animal(FOX_HEADS, ".cc... cccc.. ceyoo. .oyooo .roooo ..rrrr", "yor")

RABBIT_HEADS = ["""
    ..aa......aa.. .aapn....apan. .aapn....apan. .aapn....apan. .aapn....apan. ..apn....apn..
    ..aaeeeeeaan.. .aeeeeeeaaaan. .aeeaaaaaaaan. aaaaaaaaaaaaan aaaaaaaaaaaaan appaacppcaappn
    .aaacccccccan. ...neccceen...""", """
    .aa...nn........ aapa..nnn....... aappa.nnn....... .appa.nnn....... .aapa.nnn.......
    ..apaa.nn....... ...aaeeeeaa..... ..aaeeeeeeaa.... .aaaaaaeeaaaa... .naaaaaaaaaaaa..
    .naaaaaaaaaaccp. .nnaaappacccccc. ..nnaaaaccccce.. ....nnneeeee....""", """
    ..aa......aa.. .aean....aean. .aean....aean. .aean....aean. .aaan....aaan. ..aan....aan..
    ..aaeeeeeaan.. .aeeeeeeaaaan. .aeeeaaaaaaan. aaaaaaaaaaaaan aaaaaaaaaaaann naaaaaaaaaannn
    .nnnaaaaannnn. ...nnnnnnnn..."""]
RABBIT = Animal(RABBIT_HEADS, "...... ...... ...cc. ..cccc ..ccce ...ee.", "ean")

TUNICS = ["mttccttu mtttttuu tttttttu bbbggbbd ttttttuu tuuuuuuu",
          ".mttttc. .mttttu. .tttttu. .bbbbbg. ttttttuu uuuuuuuu",
          "mmtttttu mtttttuu tttttttu bbbbbbbd ttttttuu tuuuuuuu"]


def poses() -> list[list[Pose]]:
    """Gives the rows of a sheet: idle, walk, attack and hurt, each from three sides."""
    def idle(side: int) -> list[Pose]:
        return [Pose(side), Pose(side, bob=1, wag=1), Pose(side, shut=True)]

    def walk(side: int) -> list[Pose]:
        half = [(3, 0, 0), (2, 1, 1), (0, 0, 2), (-2, -1, 1)]
        return [Pose(side, bob=bob, stride=way * stride, wag=-bob,
                     lift=(0, lift) if way > 0 else (lift, 0))
                for way in (1, -1) for stride, bob, lift in half]

    def attack(side: int) -> list[Pose]:
        return [Pose(side, -1, 0, -1, swing=-85), Pose(side, -2, 1, -2, swing=-120, wag=1),
                Pose(side, 2, 0, 3, swing=25, trail=130, wag=-1),
                Pose(side, 2, 1, 3, swing=65, trail=70, wag=-1), Pose(side, 1, 0, 2, swing=60)]

    def hurt(side: int) -> list[Pose]:
        return [Pose(side, -2, -1, 2, (2, 0), -1, shut=True), Pose(side, -1, 1, 1, shut=True)]

    return [clip(side) for clip in (idle, walk, attack, hurt) for side in SIDES]


def chest(pose: Pose) -> Point:
    lean = [(0, pose.lean // 2), (pose.lean, 0), (0, -pose.lean // 2)][pose.side]
    return lean[0], lean[1] + pose.bob - 8


def grip(pose: Pose) -> tuple[Point, float]:
    """Gives the weapon hand's place, and the weapon's angle."""
    x, y = chest(pose)
    if pose.swing is not None:
        angle = [90, 0, -90][pose.side] + pose.swing
        return towards((x, y), angle, 6), angle
    sway = pose.stride
    return [((x - 6, y + 2 - sway // 2), -125.), ((x - sway, y + 3), -15. + 4 * sway),
            ((x + 6, y + 2 + sway // 2), -55.)][pose.side]


def arm(shoulder: Point, hand: Point, fur: str) -> Picture:
    sleeve = filled(stroke([shoulder, between(shoulder, hand, .6)], [1.2, 1.2]), "t")
    return outlined(sleeve | shaded(oval((round(hand[0]), round(hand[1])), 1.4, 1.4), fur, 0))


def legs(pose: Pose) -> Picture:
    def leg(way: int, lift: int, ramp: str) -> Picture:
        if pose.side == RIGHT:
            x = way * pose.stride
            shin = filled(stroke([(0, -5), (x, -2.5 - lift)], [1.2, 1.2]), ramp[1])
            return outlined(shin | filled(block(x - 1, -2 - lift, 3, 1), ramp[0]))
        ahead = way * pose.stride * (1 if pose.side == DOWN else -1)
        x, sole = 2 * way - 1, -2 - lift // 2 + (ahead > 1) - (ahead < -1)
        return outlined(filled(block(x, -6, 2, sole + 6), "b") | filled(block(x, sole, 2, 1), "n"))
    return leg(-1, pose.lift[1], "bd") | leg(1, pose.lift[0], "nb")


def head(animal: Animal, pose: Pose) -> Picture:
    rows = animal.heads[pose.side]
    face = moved(text(rows), -7, -len(rows.split()))
    for x in [(-4, 3), (2,), ()][pose.side]:
        face |= filled(block(x - (x > 0), -4, 2, 1) if pose.shut else block(x, -5, 1, 2), "k")
    return outlined(face)


def body(animal: Animal, pose: Pose) -> Picture:
    x, y = chest(pose)
    hand, sway = grip(pose)[0], pose.stride
    shoulder, other, free = [(-4, 4, (x + 6, y + 2 + sway // 2)), (0, 0, (x + sway, y + 2)),
                             (4, -4, (x - 6, y + 2 - sway // 2))][pose.side]
    arms = [arm((x + other, y), free, animal.fur), arm((x + shoulder, y), hand, animal.fur)]
    tail = outlined(moved(text(animal.tail), x + [-9, -10, -4][pose.side], pose.wag - 9))
    tunic = outlined(moved(text(TUNICS[pose.side]), x - 4, y - 2))
    face = moved(head(animal, pose), x, y - 2)
    if pose.side == RIGHT:  # A dark outline would hide most of the tunic.
        cloth = {pixel for pixel, letter in tunic.items() if letter != "k"}
        arms[1] |= filled((p for p in cloth if arms[1].get(p) == "k"), "u")
    order = [[legs(pose), tunic, arms[0], face, arms[1]],
             [arms[0], tail, legs(pose), tunic, face, arms[1]],
             [*arms, legs(pose), tunic, face, moved(tail, 0, 2)]][pose.side]
    return stacked(*order)


def hat(rows: str) -> Callable[[Pose], Picture]:
    words = rows.split()
    picture = outlined(moved(text(rows), -len(words[0]) // 2, -len(words) - 9))
    return lambda pose: moved(picture, *chest(pose))


STRAW = """
    .....ggggggyy..... ....gccgggggyy.... ....ggggggggyy.... ....pppppppPPP....
    .gggggggggggggyyy. gcggygggygggygyyyn ..yyyyyyyyyyyynn.."""
WIZARD = """
    .........vvV...... .......vvvVVVW.... ......vvvVW..g.... ......vvVVW....... .....vvgVVVW......
    .....vvVVVVWW..... ....gggggggyyy.... .vvvvvvVVVVVVVVVW. VVVVVVVVVVVVWWWWWW"""
CROWN = "c..cg..g gg.gg.gy gggggggy gpggmgpy yyyyyyyn"


def sword(hand: Point, angle: float) -> Picture:
    hilt, tip = towards(hand, angle, 2.5), towards(hand, angle, 13)
    blade = shaded(stroke([hilt, between(hilt, tip, .8), tip], [1.3, 1.3, .6]), "csS", 1)
    guard = stroke([towards(hilt, angle - 90, 2), towards(hilt, angle + 90, 2)], [.8, .8])
    return outlined(blade | filled(guard, "g"))


def mallet(hand: Point, angle: float) -> Picture:
    top = towards(hand, angle, 13)
    handle = filled(stroke([towards(hand, angle, 2), top], [.8, .8]), "n")
    ends = [towards(top, angle + turn, 2.5) for turn in (-90, 90)]
    wood = shaded(stroke(ends, [3.2, 3.2]), "anb")
    hoop = stroke([towards(top, angle, -4), towards(top, angle, 4)], [.9, .9]) & set(wood)
    return outlined(handle | wood | filled(hoop, "S"))


def weapon(draw: Callable[[Point, float], Picture], reach: int) -> Callable[[Pose], Picture]:
    def held(pose: Pose) -> Picture:
        hand, angle = grip(pose)
        if not pose.trail:
            return draw(hand, angle)
        trail = smear(chest(pose), reach, angle - pose.trail, angle, pose.trail / 13)
        return trail | draw(hand, angle)
    return held


def draw() -> None:
    def sheet(name: str, part: Callable[[Pose], Picture], margin: int = 0) -> None:
        rows = [[part(pose) for pose in row] for row in poses()]
        save(f"village/{name}.png", rows, (32 + 2 * margin,) * 2, (16 + margin, 30 + margin))

    sheet("fox", lambda pose: body(FOX, pose))
    sheet("rabbit", lambda pose: body(RABBIT, pose))
    for name, rows in ("straw", STRAW), ("wizard", WIZARD), ("crown", CROWN):
        sheet(name, hat(rows))
    sheet("sword", weapon(sword, 20), 16)
    sheet("mallet", weapon(mallet, 23), 16)
