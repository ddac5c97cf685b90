// Facings, outfits, colours, ticks and hits in a browser, against the native library.
/* global Flickbook, onBlack */
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { open, put } from "./browser.js";
import { assertPicture, defineOnBlack, drawNatively, native } from "./native.js";
import { inProject, pack, scratch, tool, writeFkb } from "./support.js";

const VILLAGE = ["art/village/hero.flick", "art/village/villager.flick"];
const WAYS = [{ x: 1, y: 0 }, { x: 0, y: 1 }, { x: -1, y: 0 }, { x: 0, y: -1 }];
const COLUMNS = 8, CELL = 72;

tool("pack", ...VILLAGE.map(inProject), "-o", join(scratch, "village.fkb"));

async function assertScene(t, sprites, tolerance) {
    const page = await open(t), width = COLUMNS * CELL, height = Math.ceil(sprites.length / COLUMNS) * CELL;
    const placed = sprites.map((sprite, n) => (
        { x: n % COLUMNS * CELL + 36, y: Math.floor(n / COLUMNS) * CELL + 50, ...sprite }
    ));
    await page.evaluate(defineOnBlack);
    assertPicture(await page.evaluate(async (scene, size) => {
        const pack = await Flickbook.load("village.fkb"), canvas = new OffscreenCanvas(...size);
        canvas.getContext("2d").fillRect(0, 0, ...size);
        for (const { part, clip, time = 0, pairs, ...place } of scene) {
            const player = (pairs ? pack.part(part).recolour(pairs) : pack.part(part)).player(clip);
            player.seek(time);
            player.sprite.draw(canvas.getContext("2d"), place);
        }
        return onBlack(canvas);
    }, placed, [width, height]), drawNatively(VILLAGE, width, height, placed), "the scene", tolerance);
}

test("every facing, with outfits and skins, flipped and not", (t) => assertScene(t, WAYS.flatMap((facing) => (
    [false, true].flatMap((flipX) => [
        { part: "hero", clip: "walk", time: 70, facing, flipX },
        { part: "hero", clip: "attack", time: 200, facing, flipX, outfit: { weapon: "sword", hat: "wizard" } },
        { part: "hero", clip: "attack", time: 90, facing, flipX, outfit: { weapon: "mallet" } },
        { part: "villager", clip: "hurt", facing, flipX, outfit: { base: "slate", hat: "straw" } },
    ])
))));

const dressed = { part: "hero", clip: "attack", time: 200, outfit: { weapon: "sword", hat: "crown" } };

test("tints, flashes and recolouring", (t) => assertScene(t, [
    ...["#ffffffff", "#ff8040ff", "#000000ff"].flatMap((tint) => (
        ["#ffffff00", "#ffffffff", "#20c0ff01", "#ff000082"].map((flash) => ({ ...dressed, tint, flash }))
    )),
    { part: "villager", clip: "idle", pairs: [["#e8c19cff", "#d6a574ff"], ["#d6a574ff", "#102030ff"]] },
    { part: "villager", clip: "idle" },
]));

test("a tint's alpha and adding, to within a canvas's rounding", (t) => assertScene(t, [
    { ...dressed, tint: "#80ff4080" },
    { ...dressed, tint: "#80ff40c0", flash: "#ff00ff60" },
    { ...dressed, blend: "add", tint: "#808080ff" },
], 2));

test("colours in every notation, and soft edges that keep their alpha", async (t) => {
    const raw = [255, 255, 255, 255, 201, 99, 53, 128, 201, 99, 53, 0];
    put("raw.fkb", writeFkb({ width: 3, height: 1, raw }, [{ area: [0, 0, 3, 1], size: [3, 1] }]));
    pack(join(scratch, "raw.fkb"), "soft.fkb");
    const page = await open(t);
    const draw = (place, pairs = []) => page.evaluate(async (look, colours) => {
        const sprite = (await Flickbook.load("soft.fkb")).recolour(colours).sprite(0);
        return window.lab.paint(3, 1, (context) => sprite.draw(context, look));
    }, place, pairs);
    for (const tint of ["lime", "#0F0", "#0f0f", "rgb(0 255 0)", "hsl(120 100% 50%)", [0, 300, -4]])
        assert.deepEqual((await draw({ tint })).slice(0, 4), [0, 255, 0, 255], String(tint));
    assert.deepEqual((await draw({ tint: "rgb(0 255 0 / 20%)" })).slice(0, 4), [0, 255, 0, 51]);
    assert.deepEqual((await draw({ flash: "blue" })).slice(4), [0, 0, 255, 128, 0, 0, 0, 0]);
    assert.deepEqual((await draw({}, [["#c96335", "red"]])).slice(4), [255, 0, 0, 128, 0, 0, 0, 0]);
    await assert.rejects(draw({ tint: "reddish" }), /'reddish' is not an sRGB colour/);
    assert.deepEqual(await draw({ facing: "away", flash: 3, tint: true, outfit: "coat" }), await draw({}),
        "a game's own fields of these names change nothing");
});

/** Runs in the page. It is `play` of native.c, line for line. */
async function play(how, trigger, ways) {
    const book = await Flickbook.load("fight.fkb"), actor = book.actor(), lines = [];
    let attack = new Flickbook.Attack("hit", "body");
    const playTurn = (turn) => {
        if (turn === 500) actor.fit(250);
        if (turn % 97 === 0) actor.switch(book.clips[1].name, { quiet: true });
        if (how === "tick") return actor.tick();
        return how === "walk" && turn % 2 ? actor.walk(3, { rules: true }) : actor.advance(turn % 90);
    };
    actor.seed(7);
    for (let turn = 0; turn < 1000; turn++) {
        if (turn % 13 === 0 && turn % 200 < 120) actor.set(trigger);
        if (turn % 39 === 0) actor.cancel(trigger);
        const far = 14 + turn % 23, place = { facing: ways[Math.floor(turn / 50) % 4] };
        const targets = ways.map(({ x, y }, n) => (
            { sprite: book.step(book.clips[0].name), place: { x: x * far, y: y * far, facing: ways[3 - n] }, id: 10 + n }
        ));
        const events = playTurn(turn), memory = attack.save();
        attack = new Flickbook.Attack("hit", "body");
        attack.restore(memory);
        lines.push([
            Array.from(actor.save(), (byte) => byte.toString(16).padStart(2, "0")).join(""),
            ...Array.from(events, (e) => [e.kind, e.clip, e.step, Number(e.beginsClip ?? 0), e.fromClip].join(":")),
            ...attack.hits(events, place, targets).map(({ target, step, swing, values, overlap, at }) => (
                ["hit", target.id, step, swing, values.damage ?? 0, Object.values(overlap), Math.round(at * 705600)].join(":")
            )),
            `touch:${Number(actor.sprite.touches(place, targets[0].sprite, targets[0].place))}`,
        ].join(" "));
    }
    return lines;
}

for (const [source, trigger] of [["art/village/hero.flick", "strike"], ["art/fight/fighter.flick", "attack"]]) {
    test(`${source}: bytes, events, hits and touching pixels, by ticks, time and distance`, async (t) => {
        pack(inProject(source), "fight.fkb");
        const page = await open(t);
        for (const how of ["tick", "time", "walk"]) {
            const wanted = native([source], ["play", how, trigger]).toString();
            for (const sign of [" hit:", "touch:0", "touch:1", ":1:idle"]) assert.ok(wanted.includes(sign), sign);
            assert.deepEqual(await page.evaluate(play, how, trigger, WAYS), wanted.trimEnd().split("\n"), how);
        }
    });
}

test("a batch sorts, shares runs among parts, and divides them for a flash", async (t) => {
    const page = await open(t);
    const seen = await page.evaluate(async () => {
        const batch = new Flickbook.Batch(), empty = batch.mesh().runs.length;
        const pack = await Flickbook.load("village.fkb"), fox = pack.part("hero").player();
        const images = [], outcome = (order) => {
            const { vertices, indices, runs } = batch.mesh(order);
            for (const { image } of runs) if (!images.includes(image)) images.push(image);
            return {
                reds: Array.from({ length: indices.length / 6 }, (_, quad) => vertices[80 * quad + 8]),
                runs: runs.map((run) => [images.indexOf(run.image), run.blend, run.silhouette, run.firstIndex, run.indexCount].join()),
            };
        };
        batch.add(fox, { tint: [1, 0, 0], depth: 3, outfit: { hat: "straw" } });
        batch.add(pack.recolour([]).part("hero").step("idle"), { tint: [2, 0, 0], depth: 1 });
        batch.add(pack.part("villager").player(), { tint: [3, 0, 0], depth: 2 });
        batch.add(fox, { alpha: 0 });
        const sorted = ["added", "depth", "page"].map(outcome);
        batch.clear();
        batch.add(fox, { flash: [200, 0, 0, 51], alpha: 0.2 });
        const flashed = outcome(), tint = [...batch.mesh().vertices.subarray(8, 12)];
        await Flickbook.load(new Uint8Array(2 ** 24).fill(70, 1, 2).fill(75, 2, 3).fill(66, 3, 4)).catch(() => {});
        return { empty, sorted, flashed, tint, afterGrowth: outcome() };
    });
    const flashed = { reds: [204, 200], runs: ["0,over,false,0,6", "0,add,true,6,6"] };
    assert.deepEqual(seen, {
        empty: 0,
        sorted: [
            { reds: [1, 1, 2, 3], runs: ["0,over,false,0,12", "1,over,false,12,6", "0,over,false,18,6"] },
            { reds: [2, 3, 1, 1], runs: ["1,over,false,0,6", "0,over,false,6,18"] },
            { reds: [1, 1, 3, 2], runs: ["0,over,false,0,18", "1,over,false,18,6"] },
        ],
        flashed,
        tint: [204, 204, 204, 51],
        afterGrowth: flashed,
    });
});
