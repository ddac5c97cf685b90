"""The fighter, posed by his joints. He faces right, and (0, 0) is on the ground below him."""

from math import atan2, cos, degrees, hypot, pi, sin, sqrt
from typing import NamedTuple

from pixels import (Picture, Point, Shape, between, filled, moved, outlined, oval, save, shaded,
                    smear, stacked, stroke, text, towards)

HEAD = """
    ..dd......dd.........
    ..ddd.....ddd........
    ..dodd....dddd.......
    ..opoo....rrrrr......
    ..oppoo...rrrrr......
    ..opccoyyyyyyor......
    .oooooyyyyyyyyoo.....
    .uttttttmmmmmtttt....
    .uuuttttttttttttt....
    .rooooooooooooooo....
    .roooooooooooooooo...
    rrroooooooooooooyyykk
    ccrroooooocooooooookk
    .ccccccccccccccccccc.
    ccecccccccccccccccce.
    ..eeeccccccccceeee...
    ....eeeeeeeeee......."""

FACES = {
    "calm": "kkk......... .ckkk....... .cckc....... ............ ..k......... ...kkkkk....",
    "fierce": "kk.......... .kkkk....... .ccck....... ............ ...kkkkkkkk. ...kppkkc...",
    "shut": "............ k...k....... .kkk........ ............ ..k......... ...kkkkk....",
    "pain": "kk.......... ..kkk....... kk.......... ............ ...kkkkkkkk. ..kkppkk....",
}


class Pose(NamedTuple):
    hip: Point = (-1, -19)
    neck: Point = (1, -33)
    lead: Point = (18, -33)  # hands
    rear: Point = (7, -27)
    front: Point = (9, -3)   # ankles
    back: Point = (-11, -3)
    face: str = "calm"
    wind: float = 0          # where the tail and the headband are in their sway, from 0 to 1
    trail: str = ""


def joint(root: Point, end: Point, bone: float, bend: int) -> Point:
    """Finds the elbow or the knee. A limb that cannot reach is stretched straight."""
    dx, dy = end[0] - root[0], end[1] - root[1]
    out = sqrt(max(bone ** 2 - hypot(dx, dy) ** 2 / 4, 0))
    return towards(between(root, end, .5), degrees(atan2(dy, dx)) + 90 * bend, out)


def arm(shoulder: Point, hand: Point, size: float) -> Picture:
    elbow = joint(shoulder, hand, 8, 1)
    fur = shaded(stroke([shoulder, elbow, hand], [2.6, 2.2, 2.2]), "yor", 1)
    sleeve = shaded(stroke([shoulder, between(shoulder, elbow, .45)], [3.3, 3.1]), "mtu")
    glove = shaded(oval(hand, size + .3, size), "qpP")
    return outlined(fur | sleeve) | outlined(glove)


def leg(hip: Point, ankle: Point, ramp: str) -> Picture:
    knee = joint(hip, ankle, 10.5, -1)
    toe = towards(ankle, 10 if ankle[1] > -9 else -55, 4)
    foot = shaded(stroke([between(knee, ankle, .6), ankle, toe], [2, 2.1, 1.8]), "nbd", 1)
    cloth = shaded(stroke([hip, knee, between(knee, ankle, .55)], [4.2, 3.8, 3.4]), ramp)
    return outlined(foot) | outlined(cloth)


def ribbon(start: Point, angle: float, wind: float) -> Shape:
    points = [start]
    for i in range(3):
        points.append(towards(points[-1], angle + 24 * sin(2 * pi * wind - i), 3))
    return stroke(points, [1] * len(points))


def tail(pose: Pose) -> Picture:
    sway = 10 * sin(2 * pi * pose.wind)
    middle = towards(pose.hip, 195 + sway / 2, 12)
    upper = towards(middle, 235 + sway, 6)
    tip = towards(upper, 255 + 2 * sway, 7)
    shape = stroke([pose.hip, middle, upper, tip], [1.5, 4.6, 4.4, .8])
    white = oval(tip, 7.5, 7.5)
    cream = {pixel: tone for pixel, tone in shaded(shape, "cce").items() if pixel in white}
    return outlined(shaded(shape, "yor") | cream)


def torso(pose: Pose) -> Picture:
    hip, neck = pose.hip, pose.neck
    spine = degrees(atan2(neck[1] - hip[1], neck[0] - hip[0]))
    shape = stroke([hip, between(hip, neck, .7)], [5, 6.6])
    waist = towards(hip, spine, 1.5)
    knot = towards(waist, spine + 90, 3)
    belt = stroke([towards(waist, spine - 90, 7), towards(waist, spine + 90, 7)], [1.2, 1.2])
    lapel = stroke([towards(neck, spine + 90, 3), towards(knot, spine, 4)], [2.6, .6])
    return outlined(stacked(shaded(shape, "mtu"), filled(lapel & shape, "c"),
                            filled(belt & shape, "g")))


def head(pose: Pose) -> Picture:
    x, y = pose.neck
    face = outlined(moved(text(HEAD) | moved(text(FACES[pose.face]), 9, 9), -8, -16))
    if pose.hip[0] - x > 12:  # He is on his back, so his nose points up.
        return moved({(j, -i): letter for (i, j), letter in face.items()}, x, y - 3)
    ends = [filled(ribbon((x - 7, y - 8), angle, pose.wind + lag), colour)
            for angle, lag, colour in ((155, .3, "u"), (185, 0, "t"))]
    return outlined(stacked(*ends)) | moved(face, x, y)


def streaks(fist: Point) -> Picture:
    x, y = fist
    return stacked(*(filled(stroke([(x - length, y + dy), (x - 1, y + dy)], [.4, radius]), colour)
                     for dy, length, radius, colour in
                     ((0, 20, 6, "g"), (0, 14, 5.2, "c"), (-8.5, 12, .6, "c"), (8.5, 16, .6, "c"))))


def fighter(pose: Pose) -> Picture:
    x, y = between(pose.neck, pose.hip, .25)
    twist = min(max(pose.rear[0] - pose.lead[0], 0), 7)  # A rear punch turns the shoulders.
    trail = {"jab": streaks(pose.lead), "cross": streaks(pose.rear),
             "kick": smear(pose.hip, 33, 40, -38, 13), "fade": smear(pose.hip, 33, 5, -60, 5)}
    return stacked(
        trail.get(pose.trail, {}), tail(pose),
        arm((x + 4 - twist, y), pose.lead, 4.2 if pose.trail == "jab" else 3.3),
        leg((pose.hip[0] + 2, pose.hip[1] + 1), pose.front, "tuu"),
        leg((pose.hip[0] - 2, pose.hip[1] + 1), pose.back, "mtu"), torso(pose), head(pose),
        arm((x - 4 + twist, y + 1), pose.rear, 4.6 if pose.trail == "cross" else 3.3))


def bounce(phase: float) -> Pose:
    dip, lag = (round(1 - cos(2 * pi * (phase - delay))) for delay in (0, .15))
    return Pose((-1, -20 + dip), (1, -34 + dip), (18, -33 + lag), (7, -28 + lag), wind=phase)


def step(phase: float) -> Pose:
    def ankle(x: float, turn: float) -> Point:
        return x - 4 * cos(2 * pi * turn), -3 - max(3.5 * sin(2 * pi * turn), 0)
    front, back = ankle(8, phase), ankle(-10, phase + .5)
    return bounce(2 * phase)._replace(front=front, back=back, wind=phase)


IDLE = [bounce(i / 6) for i in range(6)]
WALK = [step(i / 8) for i in range(8)]
STRETCH = [
    Pose((-1, -21), (0, -35), (13, -25), (2, -22), face="calm"),
    Pose((-1, -22), (-1, -37), (17, -41), (-12, -37), face="shut", wind=.2),
    Pose((0, -23), (-2, -38), (14, -51), (-15, -48), face="shut", wind=.4),
    Pose((0, -23), (-3, -38), (13, -53), (-16, -50), face="shut", wind=.6),
    Pose((-1, -18), (2, -31), (15, -26), (8, -25), face="fierce", wind=.8),
]
JAB = [
    Pose((-2, -19), (-1, -33), (11, -31), (5, -27), wind=.1),
    Pose((2, -19), (7, -32), (33, -31), (9, -26), (12, -3), face="fierce", wind=.4, trail="jab"),
    Pose((2, -19), (6, -32), (31, -31), (9, -26), (12, -3), face="fierce", wind=.6),
    Pose((0, -19), (3, -33), (22, -31), (8, -27), (11, -3), wind=.8),
]
CROSS = [
    Pose((-2, -18), (-3, -32), (15, -32), (-11, -25), (11, -3), wind=.1),
    Pose((-3, -17), (-5, -30), (13, -31), (-15, -27), (11, -3), face="fierce", wind=.2),
    Pose((5, -17), (12, -30), (8, -24), (36, -27), (15, -3), (-13, -3), "fierce", .5, "cross"),
    Pose((5, -17), (11, -30), (7, -24), (34, -27), (15, -3), (-13, -3), "fierce", .7),
    Pose((2, -18), (6, -32), (18, -30), (17, -26), (12, -3), wind=.9),
]
KICK = [
    Pose((-2, -15), (2, -28), (15, -27), (5, -22), wind=.1),
    Pose((0, -22), (-3, -36), (12, -37), (-8, -27), (8, -14), (-3, -3), "fierce", .3),
    Pose((4, -24), (-6, -35), (6, -33), (-19, -27), (29, -37), (0, -4), "fierce", .5, "kick"),
    Pose((4, -24), (-7, -34), (5, -32), (-20, -25), (23, -45), (0, -4), "fierce", .7, "fade"),
    Pose((1, -22), (-3, -35), (12, -34), (-6, -26), (13, -16), (-3, -3), wind=.9),
    Pose((-1, -16), (2, -30), (17, -29), (7, -24)),
]
HURT = [
    Pose((-2, -20), (-9, -33), (9, -35), (1, -22), (11, -5), face="pain", wind=.3),
    Pose((-5, -18), (-6, -31), (9, -24), (2, -20), face="pain", wind=.6),
    Pose((-3, -18), (-2, -32), (14, -29), (5, -25), face="shut", wind=.9),
]
FALL = [
    Pose((-1, -27), (-11, -37), (6, -44), (-4, -24), (16, -22), (8, -13), "pain", .3),
    Pose((0, -22), (-13, -28), (1, -41), (-8, -16), (19, -29), (16, -17), "pain", .6),
    Pose((0, -7), (-13, -11), (-2, -24), (5, -14), (18, -15), (17, -10), "pain", .1),
    Pose((0, -6), (-14, -7), (4, -12), (1, -4), (20, -4), (15, -3), "shut", .25),
    Pose((-3, -13), (3, -26), (16, -19), (6, -14), (8, -3), (-15, -4), "calm", .8),
]


def spark(age: int) -> Picture:
    inner, outer = [(0, 8), (2, 14), (8, 15), (13, 15)][age]
    rays = [stroke([towards((0, 0), angle, end * size) for end in (inner, outer)],
                   [2.6 - .6 * age, .5])
            for angle, size in zip(range(10, 370, 45), [1, .65] * 4)]
    return outlined(stacked(*(filled(ray, "ccgy"[age]) for ray in rays)), "gyor"[age])


def draw() -> None:
    rows = [IDLE, STRETCH, WALK, JAB, CROSS, KICK, HURT, FALL]
    sheet = [[fighter(pose) for pose in row] for row in rows]
    save("fight/fighter.png", sheet, (80, 64), (36, 61))
    save("fight/spark.png", [[spark(age) for age in range(4)]], (32, 32), (16, 16))
