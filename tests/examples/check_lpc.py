#!/usr/bin/python3
"""Holds every dressed frame of lpc.flick to a plain composite of its sheets.

Usage: check_lpc.py FLICKBOOK CORPUS
"""

import shutil
import subprocess
import sys
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

FACINGS = ["up", "left", "down", "right"]
CLIPS = {"cast": (0, range(7)), "thrust": (4, range(8)), "walk": (8, range(1, 9)),
         "slash": (12, range(6)), "shoot": (16, range(13)), "hurt": (20, range(6))}
BODY = "lpc/body/male/light.png"
SHEETS = {
    "base=skeleton": "sheets/lpc/body/male/skeleton.png",
    "legs=teal": "lpc/legs/pants/male/teal_pants_male.png",
    "torso=shirt": "lpc/torso/shirts/longsleeve/male/white_longsleeve.png",
    "hair=black": "lpc/hair/male/bangs/black.png",
    "hair=blonde": "lpc/hair/male/bangs/blonde.png",
    "weapon=dagger": "lpc/weapons/right_hand/male/dagger_male.png",
    "weapon=longsword": "lpc/weapons/oversize/right_hand/male/longsword_male.png",
}
OUTFITS = [["legs=teal", "torso=shirt", "hair=blonde", "weapon=longsword"],
           ["base=skeleton", "hair=black", "weapon=dagger"]]
Sheets = dict[str, Image.Image]


def cell(sheet: Image.Image, size: int, column: int, row: int) -> Image.Image:
    return sheet.crop((column * size, row * size, (column + 1) * size, (row + 1) * size))


def composite(sheets: Sheets, outfit: list[str], clip: str, side: int, column: int) -> Image.Image:
    order = outfit if "base=skeleton" in outfit else ["body", *outfit]
    if clip == "hurt":
        side = 0
    elif FACINGS[side] == "up":
        order = sorted(order, key=lambda name: name != "weapon=dagger")
    picture = Image.new("RGBA", (192, 192))
    for name in order:
        if name != "weapon=longsword":
            picture.alpha_composite(cell(sheets[name], 64, column, CLIPS[clip][0] + side), (64, 64))
        elif clip == "slash":
            picture.alpha_composite(cell(sheets[name], 192, column, side))
    return picture


def trimmed(frames: list[Image.Image]) -> list[Image.Image]:
    """Cuts the same margin from every frame, so that their places still count."""
    boxes = [frame.getchannel("A").getbbox() or (0, 0, 0, 0) for frame in frames]
    left, top, right, bottom = zip(*boxes)
    return [frame.crop((min(left), min(top), max(right), max(bottom))) for frame in frames]


def agree(a: Image.Image, b: Image.Image) -> bool:
    """Blending may round a premultiplied channel the other way."""
    pairs = zip(a.convert("RGBa").tobytes(), b.convert("RGBa").tobytes())
    return a.size == b.size and all(abs(x - y) <= 1 for x, y in pairs)


def render(tool: str, flick: Path, outfit: list[str], clip: str, side: int) -> list[Image.Image]:
    with TemporaryDirectory() as out:
        subprocess.run([tool, "render", flick, "--clip", clip, "--facing", FACINGS[side],
                        *(word for worn in outfit for word in ("--wear", worn)),
                        "-o", f"{out}/%02d.png"], check=True, stdout=subprocess.DEVNULL)
        return [Image.open(path).convert("RGBA") for path in sorted(Path(out).iterdir())]


def main(tool: str, corpus: Path, work: Path) -> int:
    for folder in "lpc", "sheets/lpc":
        shutil.copytree(corpus / folder, work / folder)
    flick = Path(shutil.copy(Path(__file__).with_name("lpc.flick"), work))
    sheets = {name: Image.open(work / path).convert("RGBA")
              for name, path in (SHEETS | {"body": BODY}).items()}
    passed = failed = 0
    for outfit, clip, side in product(OUTFITS, CLIPS, range(4)):
        got = trimmed(render(tool, flick, outfit, clip, side))
        wanted = trimmed([composite(sheets, outfit, clip, side, i) for i in CLIPS[clip][1]])
        if len(got) == len(wanted) and all(map(agree, got, wanted)):
            passed += 1
        else:
            failed += 1
            print(f"{clip}, facing {FACINGS[side]}, differs in {' '.join(outfit)}")
    print(f"dressed clips: {passed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        sys.exit(main(sys.argv[1], Path(sys.argv[2]), Path(scratch)))
