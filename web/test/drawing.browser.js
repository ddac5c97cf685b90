// Loading and drawing in a browser. The right pictures come from the native tool.
/* global Flickbook, lab */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertSamePixels, open, put, requests } from "./browser.js";
import { crc32, inProject, pack, scratch, tool, writeFkb } from "./support.js";

const heroPng = readFileSync(inProject("art/hero.png"));
const heroFkb = pack(inProject("art/hero.flick"), "hero.fkb");
put("hero.png", heroPng);
tool("unpack", inProject("art/hero.flick"), "-o", join(scratch, "hero"));

async function assertDrawings(page, url, folder, drawings, sheet) {
    for (const drawing of drawings) {
        const [got, wanted] = await page.evaluate(async ([source, cut, number, reference]) => {
            const sprite = (await Flickbook.load(source, cut)).sprite(number);
            const { x, y, width, height } = sprite.bounds();
            const draw = (context) => sprite.draw(context, { x: -x, y: -y });
            return [lab.paint(width, height, draw), await lab.reference(reference)];
        }, [url, sheet, drawing, `${folder}/${drawing}.png`]);
        assertSamePixels(got, wanted, `${url}, drawing ${drawing}`);
    }
}

test("PNG pages, raw pages and plain images give the same pixels", async (t) => {
    const page = await open(t);
    pack(inProject("art/hero.flick"), "raw.fkb", "--raw");
    await assertDrawings(page, "hero.fkb", "hero", [0, 34]);
    await assertDrawings(page, "raw.fkb", "hero", [0, 34]);
    await assertDrawings(page, "hero.png", "hero", [0, 34], { cell: 32 });
});

test("an image's gamma is not applied", async (t) => {
    const chunk = Buffer.from("\0\0\0\x04gAMA\0\x01\x86\xa0....", "latin1"), HEADER = 33;
    chunk.writeUInt32BE(crc32(chunk.subarray(4, 12)), 12);
    put("linear.png", Buffer.concat([heroPng.subarray(0, HEADER), chunk, heroPng.subarray(HEADER)]));
    await assertDrawings(await open(t), "linear.png", "hero", [0], { cell: 32 });
});

test("every turn and mirror of a trimmed drawing", async (t) => {
    const raw = Uint8Array.from({ length: 5 * 4 * 4 }, (_, at) => (at % 4 === 3 ? 255 : at * 3));
    const drawings = [0, 1, 2].flatMap((turn) => [0, 1, 2, 3].map((mirror) => (
        { area: [1, 1, 3, 2], size: [7, 6], trim: [1, 2], turn, mirror }
    )));
    put("turns.fkb", writeFkb({ width: 5, height: 4, raw }, drawings));
    tool("unpack", join(scratch, "turns.fkb"), "-o", join(scratch, "turns"));
    await assertDrawings(await open(t), "turns.fkb", "turns", drawings.keys());
});

test("flip, scale, rotation and alpha, with no bleeding", async (t) => {
    const COLOURS = { R: [255, 0, 0, 255], B: [0, 0, 255, 255], G: [0, 255, 0, 255], r: [255, 0, 0, 51] };
    const bytesOf = (letters) => [...letters.replaceAll(" ", "")].flatMap((l) => COLOURS[l] ?? [0, 0, 0, 0]);
    const raw = bytesOf("GGGG GRBG GGGG");
    put("pair.fkb", writeFkb({ width: 4, height: 3, raw }, [{ area: [1, 1, 2, 1], size: [2, 1] }]));
    const page = await open(t);
    const draw = (width, height, place) => page.evaluate(async (given) => {
        const sprite = (await Flickbook.load("pair.fkb")).sprite(0);
        return lab.paint(given.width, given.height, (context) => {
            sprite.draw(context, given.place);
            if (!context.getTransform().isIdentity || context.globalAlpha !== 1) throw new Error("changed");
        });
    }, { width, height, place });

    for (const [place, picture] of [
        [{ x: 1 }, ".RB. ...."], [{ flipX: true }, "BR.. ...."], [{ scale: 2 }, "RRBB RRBB"],
        [{ x: 4, y: 1, scaleX: -2 }, ".... BBRR"], [{ x: 1, rotation: 90 }, "R... B..."],
        [{ x: 0.5, y: 0.6 }, ".... RB.."], [{ x: 3, alpha: 0.2 }, "...r ...."],
        [{ scale: 0 }, ".... ...."], [{ x: "NaN" }, ".... ...."], [{ alpha: -1 }, ".... ...."],
    ]) assert.deepEqual(await draw(4, 2, place), bytesOf(picture), JSON.stringify(place));

    for (const smooth of [false, true]) {
        const pixels = await draw(32, 32, { x: 10.5, y: 3.3, scale: 7.7, rotation: 33, smooth });
        assert.ok(pixels.some(Boolean));
        assert.ok(pixels.every((value, at) => at % 4 !== 1 || value === 0), "a green neighbour shows");
    }
});

test("a sheet has the clips that the native tool gives it, or those asked for", async (t) => {
    const page = await open(t);
    const clips = (sheet) => page.evaluate(async (cut) => (await Flickbook.load("hero.png", cut)).clips, sheet);
    const native = JSON.parse(tool("info", inProject("art/hero.png"), "--cell", "32x32", "--json")).clips;
    assert.deepEqual(
        (await clips({ cell: 32 })).map(({ name, steps }) => [name, steps]),
        native.map(({ name, steps }) => [name, steps.length]),
    );
    const hit = { name: "hit", row: 4, frames: [0, 1, 2], fps: 20, pingpong: true, then: "idle" };
    assert.deepEqual(await clips({ cell: [32, 32], fps: 5, rows: ["idle", hit] }), [
        { name: "idle", steps: 6, length: 1200, loops: true },
        { name: "hit", steps: 5, length: 250, loops: false },
    ]);
});

test("each URL is fetched and decoded once, until it is unloaded", async (t) => {
    const page = await open(t);
    assert.deepEqual(await page.evaluate(async () => {
        const { load, unload } = Flickbook, decode = createImageBitmap;
        let decoded = 0;
        window.createImageBitmap = (...given) => ++decoded && decode(...given);
        const spellings = ["hero.fkb", "./hero.fkb#x", new URL("hero.fkb", location.href)];
        const books = new Set(await Promise.all(spellings.map((url) => load(url))));
        await Promise.all([16, 32, 32].map((cell) => load("hero.png", { cell })));
        const before = [books.size, decoded];
        unload("hero.fkb");
        return [...before, books.has(await load("hero.fkb"))];
    }), [1, 2, false]);
    assert.deepEqual(requests.filter((path) => path.startsWith("/hero")), ["/hero.fkb", "/hero.png", "/hero.fkb"]);
});

test("failures reject with a message, and may be retried", async (t) => {
    const page = await open(t);
    const outcome = (...given) => page.evaluate(
        ([url, sheet]) => Flickbook.load(url, sheet).then(() => "loaded", (error) => error.message), given,
    );
    put("hero.flick", readFileSync(inProject("art/hero.flick")));
    put("cut.fkb", heroFkb.subarray(0, 500));
    put("broken.fkb", writeFkb({ width: 4, height: 4, png: heroPng.subarray(0, 20) }, []));
    put("resized.fkb", writeFkb({ width: 4, height: 4, png: heroPng }, []));
    for (const [message, ...given] of [
        [/^late\.fkb: the server answered 404$/, "late.fkb"],
        [/^hang-up: the network failed/, "hang-up"],
        [/^cut\.fkb: the \.fkb is damaged: it is cut short at 500 bytes/, "cut.fkb"],
        [/page 0 is damaged/, "broken.fkb"],
        [/page 0 is 256x192, not 4x4/, "resized.fkb"],
        [/needs a `cell`/, "hero.png"],
        [/sent a web page/, "page.html"],
        [/rows must be a list/, "hero.png", { cell: 32, rows: 4 }],
        [/rows must be a list/, "hero.png", { cell: 32, rows: "idle walk" }],
        [/rows\[1\] needs a name/, "hero.png", { cell: 32, rows: ["idle", { row: 2 }] }],
        [/cell must be a size/, "hero.png", { cell: "32x32" }],
        [/cell must be a size/, "hero.png", { cell: { width: 32, height: 32 } }],
        [/takes no `cell`/, "hero.fkb", { cell: 8 }],
        [/not an image/, "hero.flick", { cell: 8 }],
        [/a cell of 300x300 does not fit in an image of 256x192/, "hero.png", { cell: 300 }],
        [/width must be a whole number/, "hero.png", { cell: 1.5 }],
        [/fps must be more than 0/, "hero.png", { cell: 32, fps: 0 }],
        [/row 6, but the last is 5/, "hero.png", { cell: 32, rows: [..."abcdefg"] }],
        [/column 8, but the last is 7/, "hero.png", { cell: 32, rows: [{ name: "a", frames: [8] }] }],
        [/frames of clip 'a' must be a list/, "hero.png", { cell: 32, rows: [{ name: "a", frames: "0-3" }] }],
        [/frames of clip 'a' must be a list/, "hero.png", { cell: 32, rows: [{ name: "a", frames: 4 }] }],
        [/row "1", .* whole numbers from 0/, "hero.png", { cell: 32, rows: [{ name: "a", row: "1" }] }],
        [/pivot must be a point/, "hero.png", { cell: 32, pivot: "bottom" }],
        [/two clips named 'a'/, "hero.png", { cell: 32, rows: ["a", "a"] }],
    ]) assert.match(await outcome(...given), message);
    put("late.fkb", heroFkb);
    assert.equal(await outcome("late.fkb"), "loaded");
});
