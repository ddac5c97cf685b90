// The API in Node, which has no DOM.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { load } from "../dist/flickbook.js";
import { packLines, writeFkb } from "./support.js";

let memory;
const { instantiate } = WebAssembly;
WebAssembly.instantiate = async (...given) => {
    const made = await instantiate(...given);
    memory ??= Object.values(made.instance?.exports ?? {}).find((item) => item instanceof WebAssembly.Memory);
    return made;
};

const bytes = packLines(`
clip idle  row 0  frames 0-1  hold 100ms
clip walk  row 1  frames 0-3  hold 100ms  move 2 0
  step 0 event foot
clip run   row 2  frames 0-3  hold 50ms
clip hit   row 4  frames 2  hold 100ms  once  point tip 30 11
  step 0 box fist 22 4 9 21  box fist 0 0 2 2
input pace number
input strike trigger
rule any -> hit if strike
rule idle -> run if pace > 5
`, "player.fkb");
const book = await load(bytes);

test("a book lists what it has", () => {
    assert.deepEqual(book.clips[1], { name: "walk", steps: 4, length: 400, loops: true });
    assert.deepEqual(book.inputs, [{ name: "pace", kind: "number" }, { name: "strike", kind: "trigger" }]);
    assert.equal(book.drawingCount, 48);
    assert.equal(book.sprite("9").drawing, 9);
    assert.deepEqual(book.bounds("walk", { scale: 2 }), { x: -32, y: -62, width: 64, height: 64 });
});

test("play, switch, restart and seek", () => {
    const player = book.player("walk"), state = () => [player.clip, player.step, player.time];
    player.advance(250);
    player.play("walk");
    assert.deepEqual(state(), ["walk", 2, 250]);
    player.switch("run");
    assert.deepEqual(state(), ["run", 2, 125]);
    player.restart();
    assert.deepEqual(state(), ["run", 0, 0]);
    player.seek(260);
    assert.deepEqual(state(), ["run", 1, 60]);
    player.play("idle");
    assert.deepEqual(state(), ["idle", 0, 0]);
});

test("speed, pause and stopping at the end", () => {
    const player = book.player("walk");
    player.speed = 0.5;
    player.advance(100);
    player.paused = true;
    player.advance(100);
    assert.deepEqual([player.speed, player.paused, player.time, player.finished], [0.5, true, 50, false]);
    player.paused = false;
    player.stopAtEnd();
    assert.equal([...player.advance(1000)].at(-1).kind, "finish");
    assert.ok(player.finished);
});

test("events outlast changes to the player, and other advances", () => {
    const player = book.player("walk"), events = player.advance(400), seen = [];
    for (const event of events) {
        seen.push(event);
        player.restart("run");
        assert.equal([...player.advance(50)].length, 2);
    }
    assert.deepEqual(seen.map(({ kind }) => kind).join(), "step,event,step,step,step,loop,step,event");
    assert.deepEqual(seen.at(-1), { kind: "event", at: 400, clip: "walk", step: 0, drawing: 8, name: "foot" });
    assert.deepEqual([...events], seen);
});

test("movement follows the place, and walking follows distance", () => {
    const player = book.player("walk");
    assert.equal(player.advance(300).move({ flipX: true, scale: 2 }).x, -12);
    assert.deepEqual(player.advance(1).move(), { x: 0, y: 0 });
    player.restart();
    player.walk(5);
    assert.equal(player.step, 2);
});

test("boxes and points follow the place", () => {
    const { sprite } = book.player("hit"), place = { x: 100, y: 50, flipX: true };
    assert.deepEqual(sprite.boxes("fist", place), [
        { x: 85, y: 23, width: 9, height: 21 }, { x: 114, y: 19, width: 2, height: 2 },
    ]);
    assert.deepEqual(sprite.point("tip", { rotation: 90 }), { x: 20, y: 14 });
    assert.deepEqual([sprite.boxes("none"), sprite.point("none")], [[], undefined]);
    assert.ok(sprite.meets("fist", { x: 71, y: 50 }, sprite, "fist", place));
    assert.ok(!sprite.meets("fist", { x: 70, y: 50 }, sprite, "fist", place));
});

test("an actor follows rules, with its inputs held to their range", () => {
    const actor = book.actor();
    actor.set("pace", 2 ** 32);
    actor.advance(0);
    assert.deepEqual([actor.get("pace"), actor.clip], [2 ** 31 - 1, "run"]);
    actor.set("strike");
    actor.advance(0);
    assert.equal(actor.clip, "hit");
});

test("a saved state is restored, and a false one refused", () => {
    const player = book.player("walk"), other = book.player();
    player.advance(130);
    other.restore(player.save());
    for (const bad of [new Uint8Array(64).fill(7), new Uint8Array(3), new Uint8Array(100_000)])
        assert.throws(() => other.restore(bad), RangeError);
    assert.deepEqual([other.clip, other.time], ["walk", 130]);
});

test("a name that the book lacks throws, and changes nothing", () => {
    const player = book.actor("run");
    assert.throws(() => player.play("wlak"), /no clip named 'wlak'; the book has idle, walk, run, hit/);
    assert.throws(() => player.set("jump"), /no input named 'jump'/);
    assert.throws(() => book.sprite(48), /no drawing '48'/);
    assert.equal(player.clip, "run");
});

test("a bad file rejects with the core's own message", async () => {
    await assert.rejects(load(bytes.subarray(0, 100)), new RegExp(`cut short at 100 bytes, not ${bytes.length}`));
    await assert.rejects(load(new URL(import.meta.url)), /a file: URL cannot be fetched/);
    await assert.rejects(load(new ArrayBuffer(0)), /it is empty/);
    const outside = writeFkb({ width: 4, height: 4 }, [{ area: [3, 0, 2, 2], size: [2, 2] }]);
    await assert.rejects(load(outside), /\(2x2 at 3,0\) is outside its page of 4x4/);
    await assert.rejects(load(bytes, { cell: 8 }), /only a browser can decode an image/);
});

test("a game's state can hold players and sprites, and still be written as JSON", async () => {
    const player = (await load(bytes)).player("walk");
    const copy = JSON.parse(JSON.stringify({ score: 3, player, sprite: player.sprite }));
    assert.deepEqual([copy.score, copy.sprite.drawing, copy.player.book.clips[1].name], [3, 8, "walk"]);
});

test("books, failed loads and players leave no memory behind", async () => {
    const large = writeFkb({ width: 256, height: 256, raw: new Uint8Array(2 ** 18) }, []);
    const round = async () => {
        for (let n = 0; n < 4; n++) await load(large);
        await assert.rejects(load(large.subarray(0, -1)));
        for (let n = 0; n < 2000; n++) book.actor("hit").sprite.boxes("x".repeat(100));
        globalThis.gc();
        await setImmediate();
    };
    for (let n = 0; n < 30; n++) await round();
    assert.ok(memory.buffer.byteLength < 4 * 2 ** 20, `${memory.buffer.byteLength} bytes, after 30 MiB of books`);
    assert.equal(book.player("walk").sprite.drawing, 8, "a book in use is kept");
});
