// Parts, outfits, values, playing backwards and crowds, in Node.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { Attack, Batch, load } from "../dist/flickbook.js";
import { inProject, packLines, scratch, tool } from "./support.js";

function packVillage(...flags) {
    const sources = ["hero", "villager"].map((name) => inProject(`art/village/${name}.flick`));
    tool("pack", ...sources, "-o", join(scratch, "village.fkb"), ...flags);
    return readFileSync(join(scratch, "village.fkb"));
}

const villageBytes = packVillage("--raw"), village = await load(villageBytes), hero = village.part("hero");
const book = await load(packLines(`
clip open  row 0  frames 0-2  hold 100ms  once  move 2 0
  step 0 box hit 0 0 4 4  box hit 8 8 4 4 damage=3  point gun 20 11 angle=90
clip swing row 1  frames 0-2  hold 100ms  then spin
clip spin  row 2  frames 0-2  hold 100ms
`, "features.fkb"));

test("a book lists its parts, slots, facings and buffers", () => {
    assert.deepEqual([village.parts, hero.parts, village.part("hero") === hero], [["hero", "villager"], [], true]);
    assert.deepEqual(hero.slots.at(-1), { name: "weapon", choices: ["sword", "mallet"] });
    assert.deepEqual(hero.clips[0].facings, ["down", "right", "up", "left"]);
    assert.deepEqual([hero.tick, hero.inputs[1].buffer].map((time) => time.toFixed(2)), ["16.67", "100.00"]);
});

test("a wrong name says what there is", () => {
    const { sprite } = hero.player();
    assert.throws(() => village.part("cat"), /no part named 'cat'; the book has hero, villager/);
    assert.throws(() => sprite.bounds({ outfit: { cap: "red" } }), /no slot named 'cap'; the book has hat, weapon/);
    assert.throws(() => sprite.bounds({ outfit: { hat: "red" } }), /no hat named 'red'; the book has straw, /);
    assert.throws(() => sprite.facing("sideways"), /'sideways' is not a facing/);
    assert.throws(() => hero.step("walk", 99), /clip 'walk' has no step 99/);
    assert.throws(() => hero.recolour([["#fff"]]), /a pair of colours is written as/);
    assert.throws(() => hero.recolour(["#fff", "#000"]), RangeError);
    assert.throws(() => new Batch().mesh("height"), /one of added, depth, page/);
    const hits = (target) => new Attack("hit", "body").hits(hero.player().tick(), {}, [target]);
    assert.throws(() => hits({ sprite, place: {} }), /targets\[0\] needs an id/);
    assert.throws(() => new Attack("hit", "body").restore(new Uint8Array(64)), /not those of an attack/);
});

test("bounds, boxes and movement follow the facing and the outfit", () => {
    assert.deepEqual(hero.bounds("attack", { outfit: { weapon: null } }), { x: -16, y: -30, width: 32, height: 32 });
    assert.deepEqual(hero.bounds("attack", { outfit: { weapon: "sword" } }), { x: -32, y: -46, width: 64, height: 64 });
    assert.deepEqual(hero.step("attack", 2).boxes("hit", { facing: "left" }), [{ x: -24, y: -26, width: 22, height: 32 }]);
    const events = hero.player("walk").advance(4 * hero.tick);
    assert.deepEqual(events.move({ facing: "up", scale: 2 }), { x: 0, y: -8 });
    assert.deepEqual(events.move({ facing: { x: -50, y: 0 } }), { x: -4, y: 0 });
    assert.deepEqual(events.move({ facing: { x: 0, y: 0 } }), { x: 4, y: 0 });
    assert.deepEqual(book.player().advance(100).move({ facing: -1 }), { x: 2, y: 0 }, "this book has no facings");
});

test("boxes and points have their values, and a point aims", () => {
    const sprite = book.step("open");
    assert.deepEqual(sprite.boxes("hit").map(({ values }) => values), [undefined, { damage: 3 }]);
    assert.deepEqual(sprite.point("gun"), { x: 4, y: -20, values: { angle: 90 } });
    assert.equal(sprite.aim("gun", { rotation: 90 }).x, -1);
    assert.equal(sprite.aim("none"), undefined);
});

test("a layer is the same drawing of another book", () => {
    const layer = hero.step("walk", 1).layer(village.part("villager"));
    assert.deepEqual([layer.book, layer.drawing], [village.part("villager"), hero.step("walk", 1).drawing]);
    assert.equal(hero.sprite(hero.drawingCount - 1).layer(book), undefined);
});

test("a weapon's pixels touch, and Node says when it has none", async () => {
    const swing = hero.step("attack", 2), other = hero.step("idle");
    const touches = (outfit) => swing.touches({ facing: "right", outfit }, other, { x: 27 });
    assert.deepEqual([touches({}), touches({ weapon: "sword" })], [false, true]);
    const packed = (await load(packVillage())).sprite(0);
    assert.throws(() => packed.touches({}, packed, {}), /pack the book with --raw/);
});

test("after `rewind`, a clip that does not loop plays all the way backwards, and ends", (t) => {
    const warn = t.mock.method(console, "warn");
    for (const clip of ["open", "swing"]) {
        const player = book.player(clip);
        player.speed = -1;
        assert.equal(player.ended, true, "at its start, it has nowhere to go");
        player.rewind();
        assert.deepEqual([player.step, player.ended], [2, false]);
        const steps = [...player.advance(299)].filter(({ kind }) => kind === "step").map(({ step }) => step);
        assert.deepEqual([steps, player.ended], [[1, 0], false]);
        player.advance(2);
        assert.deepEqual([player.clip, player.time, player.ended], [clip, 0, true]);
        player.speed = 1;
        player.rewind("open");
        player.advance(300);
        assert.equal(player.ended, true);
    }
    const loop = Object.assign(book.player("spin"), { speed: -1 });
    loop.rewind();
    loop.advance(350);
    assert.deepEqual([loop.time, loop.ended], [250, false]);
    assert.equal(warn.mock.callCount(), 0);
});

test("without `rewind` it stays at its start, and the console says why, once for the book", (t) => {
    const warn = t.mock.method(console, "warn", () => {}), turned = book.player("open");
    turned.advance(50);
    turned.speed = -1;
    for (const milliseconds of [60, 10]) turned.advance(milliseconds);
    assert.equal(warn.mock.callCount(), 0, "a player that had somewhere to go");
    for (const first of ["spin", "open"]) {
        const player = Object.assign(book.player(first), { speed: -1 });
        player.play("open");
        player.advance(100);
        assert.deepEqual([player.time, player.ended, warn.mock.callCount()], [0, true, 1]);
    }
    assert.match(warn.mock.calls[0].arguments[0], /^clip 'open' is at its start.*rewind\(\)/);
});

test("an actor walks by its rules only when it is asked to", () => {
    const actor = hero.actor("walk");
    actor.set("moving", false);
    actor.set("strike");
    actor.walk(1);
    assert.equal(actor.clip, "walk");
    actor.walk(1, { rules: true });
    assert.equal(actor.clip, "attack");
});

test("a part keeps its whole book alive", async () => {
    const part = (await load(villageBytes)).part("villager");
    for (let round = 0; round < 3; round++) {
        globalThis.gc();
        await setImmediate();
        await load(packLines("clip a row 0", "other.fkb"));
    }
    assert.deepEqual(part.bounds("walk"), village.part("villager").bounds("walk"));
});

test("`skip` is `advance`, and a crowd in a batch makes no garbage", () => {
    const crowd = Array.from({ length: 1000 }, (_, n) => ({
        player: hero.actor("walk"),
        place: { x: n + 0.5, y: n / 3, facing: n % 2 ? "up" : { x: 0.3, y: n }, tint: "#fed", outfit: { hat: "straw" } },
    }));
    const batch = new Batch(), alone = hero.actor("walk");
    const add = ({ player, place }) => {
        player.skip(16.7);
        batch.add(player, place);
    };
    // Code allocates until it is optimised, and a collection shrinks the heap, so it takes the best frame.
    let least = Infinity;
    for (let frame = 0; frame < 3000 && least >= 4; frame++) {
        const before = process.memoryUsage().heapUsed;
        batch.clear();
        crowd.forEach(add);
        const grown = process.memoryUsage().heapUsed - before;
        if (grown >= 0) least = Math.min(least, grown / crowd.length);
        alone.advance(16.7);
    }
    assert.ok(least < 4, `${least} bytes for each sprite, where the smallest object has 12`);
    assert.deepEqual(crowd[0].player.save(), alone.save());
});
