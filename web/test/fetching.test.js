// How a source file's references are fetched, and what is said when they do not come. In Node.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { load, unload } from "../dist/flickbook.js";
import { asked, origin, serve } from "./site.js";
import { inProject } from "./support.js";

const fixture = (path) => readFileSync(inProject(`tests/fixtures/${path}`));
const png = fixture("atlas/page.png");
const upTo = (length) => Array.from({ length }, (_, number) => number);
const atlasOf = (image, more = {}) => JSON.stringify({
    frames: { [image]: { frame: { x: 0, y: 0, w: 1, h: 1 } } }, meta: { image, ...more },
});
const redirect = (location) => (response) => response.writeHead(302, { location }).end();
const status = (code) => (response) => response.writeHead(code).end();
const html = (body) => (response) => response.writeHead(200, { "content-type": "text/html" }).end(body);

function loadAfresh(path, options = { onWarning() {} }) {
    unload(origin + path);
    return load(origin + path, options);
}

/** How many requests had to wait for one another: each is one deeper than the last that was answered. */
async function roundTripsOf(t, path) {
    const real = fetch;
    let deepest = 0;
    t.mock.method(globalThis, "fetch", async (...given) => {
        const depth = deepest + 1, response = await real(...given);
        deepest = Math.max(deepest, depth);
        return response;
    });
    const book = await loadAfresh(path);
    return { trips: deepest, drawings: book.drawingCount };
}

test("fifty atlases, with their images and layers, take as many round trips as one", async (t) => {
    serve({
        "/all.flick": `${upTo(50).map((n) => `source a${n}.json prefix a${n}`).join("\n")}\ninclude more.inc`,
        "/more.inc": "source body.png\nlayer hat cap cap.png recolour from.png to.png",
        ...Object.fromEntries(upTo(50).flatMap((n) => [[`/a${n}.json`, atlasOf(`p${n}.png`)], [`/p${n}.png`, png]])),
        ...Object.fromEntries(["body", "cap", "from", "to"].map((name) => [`/${name}.png`, png])),
    });
    assert.deepEqual(await roundTripsOf(t, "/all.flick"), { trips: 3, drawings: 52 });
    assert.equal(asked.length, 106, "each file is asked for once, and no other");
});

test("the packs of one atlas are fetched together", async (t) => {
    const related = { related_multi_packs: upTo(9).map((n) => `a${n + 1}.json`) };
    serve(Object.fromEntries(upTo(10).flatMap((n) => [[`/a${n}.json`, atlasOf(`p${n}.png`, n ? {} : related)], [`/p${n}.png`, png]])));
    assert.deepEqual(await roundTripsOf(t, "/a0.json"), { trips: 3, drawings: 10 });
    assert.equal(asked.length, 20);
});

test("numbered frames are counted in strides that double", async (t) => {
    serve({ "/walk.flick": "source walk%d.png", ...Object.fromEntries(upTo(50).map((n) => [`/walk${n + 1}.png`, png])) });
    const { trips, drawings } = await roundTripsOf(t, "/walk.flick");
    assert.equal(drawings, 50);
    assert.ok(trips <= 9, `${trips} round trips`);
});

test("a reference is a file's name, and never URL syntax", async () => {
    const names = ["my art #1.png", "100%.png", "a%20b.png", "why?.png", "狐 é.png", "a+b&c.png", "http:x.png"];
    serve({
        "/my #game/all.flick": [...names, "sub\\a.png", "../up.png", "/top/a.png", "//top/b.png"].map((name) => `source "${name}"`).join("\n"),
        ...Object.fromEntries([...names, "sub/a.png"].map((name) => [`/my #game/${name}`, png])),
        "/up.png": png, "/top/a.png": png, "/top/b.png": png,
    });
    assert.equal((await loadAfresh("/my%20%23game/all.flick?v=2")).drawingCount, 11);

    serve({ "/a.flick": `source "${origin}/b.png"`, "/b.png": png });
    await assert.rejects(loadAfresh("/a.flick"), /a reference must be a path, not a URL/);
    assert.ok(!asked.includes("/b.png"));
});

test("references start from where each file was redirected to", async () => {
    serve({
        "/latest": redirect("/v2/hero.flick"),
        "/v2/hero.flick": "source atlas.json\ninclude moves.flick\nsource last.png",
        "/v2/atlas.json": redirect("/store%201/atlas.json"),
        "/store 1/atlas.json": atlasOf("page.png"),
        "/v2/moves.flick": redirect("/shared/deep/moves.flick"),
        "/shared/deep/moves.flick": "source ../page.png",
        "/store 1/page.png": png, "/shared/page.png": png, "/v2/last.png": png,
    });
    assert.equal((await loadAfresh("/latest")).drawingCount, 3);
});

test("an error names the file and the cause", async () => {
    const huge = Buffer.from(fixture("image/rle8.bmp"));
    huge.writeInt32LE(40_000, 18);
    const index = html("<!-- built -->\n<!DOCTYPE html><title>App</title>");
    for (const [files, message] of [
        [{}, "the server answered 404"],
        [{ "*": index }, "the server sent a web page instead; check the path"],
        [{ "/a.flick": "<html></html>" }, "the server sent a web page instead; check the path"],
        [{ "/a.flick": "\nsource art/b.png" }, "line 2: art/b.png: the server answered 404"],
        [{ "/a.flick": "source b.png", "*": index }, "line 1: b.png: the server sent a web page instead; check the path"],
        [{ "/a.flick": "include b.flick", "*": index }, /line 1: b\.flick: the server sent a web page/],
        [{ "/a.flick": "source b.json", "/b.json": atlasOf("c.png"), "*": index }, /b\.json.*'c\.png' is not there \(the server sent a web page/],
        [{ "/a.flick": "source b%d.png", "*": index }, /no file matches the pattern \(the server sent a web page/],
        [{ "/a.flick": "source b.json", "/b.json": atlasOf("c.png"), "/b.png": png, "/c.png": status(500) }, "c.png: the server answered 500"],
        [{ "/a.flick": "source b%d.png", "/b0.png": png, "/b1.png": (response) => response.destroy() }, /b1\.png: the network failed/],
        [{ "/a.flick": "source frames", "/frames": html("<h1>Index of /frames</h1>") }, /frames: .*HTTP cannot list a folder/],
        [{ "/a.flick": "source frames/*.png" }, /HTTP cannot list a folder/],
        [{ "/a.flick": "include b.flick", "/b.flick": "include ./a.flick" }, /'\.\/a\.flick' includes itself/],
        [{ "/a.flick": "include d/a.flick", "*": "include d/a.flick" }, /past the limit of 32 includes/],
        [{ "/a.flick": "source b.bmp", "/b.bmp": huge }, /b\.bmp: .*40000.*limit/],
        [{ "/a.flick": "source b.png", "/b.png": png.subarray(0, 50) }, /b\.png: damaged PNG: the file is cut short/],
        [{ "/a.flick": "source b.json", "/b.json": '{"frames": {,}}' }, /b\.json: the JSON is damaged: \w/],
        [{ "/a.flick": "source b.json", "/b.json": `{"frames": ${"[".repeat(3000)}${"]".repeat(3000)}}` }, /limit of 2048 levels/],
        [{ "/a.flick": "source b.xml", "/b.xml": fixture("atlas/sparrow.xml") }, /line 1: b\.xml: XML needs DOMParser/],
        [{ "/a.flick": "source b.webp", "/b.webp": fixture("image/still.webp") }, /b\.webp: only a browser can decode/],
        [{ "/a.flick": "source b.gif", "/b.gif": fixture("image/blink.gif") }, /b\.gif: only a browser can decode/],
    ]) {
        serve(files);
        await assert.rejects(loadAfresh("/a.flick"), { message: typeof message === "string" ? `${origin}/a.flick: ${message}` : message });
    }
});

test("a file that the server wrongly calls HTML still loads", async () => {
    serve({ "/a.flick": html("source b.png"), "/b.png": html(png) });
    assert.equal((await loadAfresh("/a.flick")).drawingCount, 1);
});

test("bytes load if they need no other file", async () => {
    const aseprite = fixture("aseprite/layers.aseprite"), damaged = Buffer.from(aseprite);
    assert.ok((await load(aseprite, { onWarning() {} })).clips.length);
    await assert.rejects(load(Buffer.from("source b.png")), /b\.png: only a file that is loaded from an HTTP URL/);
    for (let at = 0; (at = damaged.indexOf("7801", at + 1, "hex")) > 0;) damaged[at + 4] ^= 0xFF;
    await assert.rejects(load(damaged), /compressed pixels of layer .* are damaged/);
});

test("each load hears the warnings once, and the console hears them only once in all", async (t) => {
    serve({ "/a.json": atlasOf("gone.png"), "/a.png": png });
    const warn = t.mock.method(console, "warn", () => {}), heard = [];
    const warning = "a.json: its image 'gone.png' is not there, so 'a.png' is used";
    await loadAfresh("/a.json", {});
    await load(`${origin}/a.json`);
    await load(`${origin}/a.json`, { onWarning: (message) => heard.push(message) });
    assert.deepEqual([warn.mock.calls.flatMap((call) => call.arguments), heard], [[warning], [warning]]);
});

test("a signal stops its own load, and the fetching once no other load waits", async () => {
    const heldImage = () => new Promise((resolve) => serve({ "/a.flick": "source b.png", "/b.png": resolve }));
    const [first, second] = [new AbortController(), new AbortController()], reason = new Error("not wanted");

    let held = heldImage();
    const stopped = loadAfresh("/a.flick", { signal: first.signal }), other = load(`${origin}/a.flick`);
    const response = await held;
    first.abort(reason);
    await assert.rejects(stopped, (error) => error === reason);
    response.end(png);
    assert.equal((await other).drawingCount, 1);
    await assert.rejects(load(`${origin}/a.flick`, { signal: first.signal }), (error) => error === reason);

    held = heldImage();
    const alone = loadAfresh("/a.flick", { signal: second.signal }), abandoned = await held;
    const closed = new Promise((resolve) => abandoned.on("close", resolve));
    second.abort();
    await Promise.all([assert.rejects(alone, { name: "AbortError" }), closed]);
    serve({ "/a.flick": "source b.png", "/b.png": png });
    assert.equal((await load(`${origin}/a.flick`)).drawingCount, 1);
});
