// Source files in a browser, against the native tool, and the fetching of the second module.
/* global Flickbook, lab */
import assert from "node:assert/strict";
import { cpSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { test } from "node:test";
import { build } from "esbuild";
import { assertSamePixels, heard, open, put, requests, visit } from "./browser.js";
import { asked, origin, serve } from "./site.js";
import { inProject, pack, scratch, tool, unpacked } from "./support.js";

const filesIn = (folder, pattern) => readdirSync(inProject(folder), { recursive: true })
    .filter((name) => pattern.test(name)).map((name) => `${folder}/${name}`);

/** A canvas would round the pixels, so they are taken from the second module's own result. */
async function assertReadsAsNative(page, url, path) {
    const fkb = await page.evaluate(async (first) => {
        const { read } = await import("./flickbook-readers.js");
        const get = async (from) => {
            const response = await fetch(from);
            if (!response.ok) throw Object.assign(new Error("it is absent"), { absent: true });
            return { file: await response.blob(), url: from };
        };
        const reader = new FileReader();
        reader.readAsDataURL((await read(await get(first), get)).fkb);
        await new Promise((resolve) => (reader.onload = resolve));
        return reader.result.split(",")[1];
    }, url);
    put("read.fkb", Buffer.from(fkb, "base64"));
    const flags = /\.(flick|ase\w*|json|xml|plist|atlas|t\w+)$/.test(path) ? [] : ["--cell", "whole"];
    assert.deepEqual(unpacked(join(scratch, "read.fkb")), unpacked(path, ...flags), path);
}

const assertSameFromScratch = (page, name) => assertReadsAsNative(page, new URL(name, page.url()).href, join(scratch, name));

test("each fixture, and each .flick of the art, gives the native tool's pixels and clips", async (t) => {
    const page = await open(t), paths = [
        ...filesIn("tests/fixtures", /^(aseprite|atlas|image|tiled)\/|\.(flick|tres|tscn)$/),
        ...filesIn("art", /\.flick$/),
    ].filter((path) => !/(sources|shared)\.flick$/.test(path)); // One names a folder, and one is only for including.
    assert.ok(new Set(paths.map(extname)).size >= 15);
    for (const path of paths) await assertReadsAsNative(page, `${origin}/project/${path}`, inProject(path));
});

test("frames keep the file's order, and names their letters, whatever JSON.parse and DOMParser would do", async (t) => {
    const page = await open(t), frame = (x) => `{"frame": {"x": ${x}, "y": 0, "w": 32, "h": 32}}`;
    cpSync(inProject("art/hero.png"), join(scratch, "order.png"));
    const names = ["10", "2", "__proto__", "2", String.raw`a\": \u00e9\\`];
    put("order.json", `\uFEFF{"frames": {${names.map((name, n) => `"${name}" : ${frame(32 * n)}`).join(",\r\n")}}}`);
    put("latin.xml", Buffer.from(`<?xml version="1.0" encoding="ISO-8859-1"?><!-- é --><TextureAtlas imagePath="order.png">
        <SubTexture name="été &amp; 1" x="0" y="0" width="32" height="32"/>
        <SubTexture name="été &amp; 2" x="32" y="0" width="32" height="32"/></TextureAtlas>`, "latin1"));
    for (const name of ["order.json", "latin.xml"]) await assertSameFromScratch(page, name);
});

for (const path of [
    "art/hero.flick", "tests/fixtures/aseprite/layers.aseprite", "tests/fixtures/atlas/aseprite.json",
    "tests/fixtures/atlas/sparrow.xml",
]) test(`load("${path}") plays and draws as the native tool does`, async (t) => {
    const page = await open(t), folder = `drawn${extname(path)}`;
    tool("unpack", inProject(path), "-o", join(scratch, folder));
    const { traces, pictures } = await page.evaluate(async (url, references) => {
        const book = await Flickbook.load(url, { onWarning() {} }), drawn = [];
        for (let number = 0; number < Math.min(book.drawingCount, 6); number++) {
            const sprite = book.sprite(number), { x, y, width, height } = sprite.bounds();
            const got = lab.paint(width, height, (context) => sprite.draw(context, { x: -x, y: -y }));
            drawn.push([got, await lab.reference(`${references}/${number}.png`)]);
        }
        const trace = (name) => [...book.actor(name).advance(2000)].map((event) => (
            [+event.at.toFixed(3), event.kind, event.clip, ...{ step: [event.drawing], event: [event.name] }[event.kind] ?? []]
        ).join("\t"));
        return { pictures: drawn, traces: book.clips.map(({ name }) => [name, trace(name)]) };
    }, `${origin}/project/${path}`, folder);
    assert.ok(traces.length);
    for (const [name, lines] of traces)
        assert.deepEqual(lines, tool("trace", inProject(path), "--clip", name, "--for", "2s").trimEnd().split("\n"));
    assertSamePixels(pictures.flatMap(([got]) => got), pictures.flatMap(([, wanted]) => wanted), path);
});

test("errors that only a browser can have", async (t) => {
    const gif = readFileSync(inProject("tests/fixtures/image/blink.gif")), huge = Buffer.from(gif);
    huge.writeUInt32LE(0x7000_7000, 6);
    serve({
        "/private.flick": (response) => {
            response.removeHeader("access-control-allow-origin");
            response.end("source a.png");
        },
        "/cut.xml": "<TextureAtlas imagePath='a.png'>\n<SubTexture",
        "/entities.xml": "<!DOCTYPE a [<!ENTITY b 'c'>]><TextureAtlas/>",
        "/huge.gif": huge,
        "/cut.gif": gif.subarray(0, 14),
    });
    const page = await open(t);
    page.removeAllListeners("pageerror"); // Firefox reports what it logs about CORS and XML as thrown.
    for (const [name, message] of [
        ["private.flick", /private\.flick: .*\(CORS\)$/],
        ["cut.xml", /cut\.xml: the XML is damaged: .*line.* 2/i],
        ["entities.xml", /remove the <!DOCTYPE>/],
        ["huge.gif", /huge\.gif: .*past the limit of \d+ decoded pixels/],
        ["cut.gif", /cut\.gif: the browser finds it damaged/],
    ]) assert.match(await page.evaluate((url) => Flickbook.load(url).catch(String), `${origin}/${name}`), message);
});

test("a worker reads an Aseprite file, and says why it cannot read XML", async (t) => {
    put("worker.js", `import { load } from "./flickbook.js";
        const outcome = (path) => load("${origin}/project/tests/fixtures/" + path, { onWarning() {} })
            .then((book) => book.drawingCount > 0, String);
        postMessage([await outcome("aseprite/tiles.aseprite"), await outcome("atlas/sparrow.xml")]);`);
    const [aseprite, xml] = await (await open(t)).evaluate(() => new Promise((resolve) => {
        new Worker("worker.js", { type: "module" }).onmessage = ({ data }) => resolve(data);
    }));
    assert.equal(aseprite, true);
    assert.match(xml, /sparrow\.xml: XML needs DOMParser/);
});

test("the second module is fetched only for a source file", async (t) => {
    const app = join(scratch, "lazy");
    mkdirSync(app);
    for (const name of ["hero.png", "hero.flick"]) cpSync(inProject(`art/${name}`), join(app, name));
    pack(inProject("art/hero.flick"), "lazy/hero.fkb");
    put("lazy/main.js", ["flickbook.js", "readers.js"].map((name) => `import ${JSON.stringify(inProject(`web/dist/${name}`))};`).join(""));
    await build({ entryPoints: [join(app, "main.js")], bundle: true, splitting: true, format: "esm", outdir: join(app, "out") });
    serve({});
    for (const script of [
        'type="module" src="../flickbook.js"', 'type="module" src="out/main.js"',
        `src="${origin}/project/web/dist/flickbook.global.js"`,
    ]) await t.test(script.replace(origin, "another origin"), async (inner) => {
        put("lazy/index.html", `<script ${script}></script>
            <flick-book src="hero.fkb"></flick-book><flick-book src="hero.png" cell="32x32"></flick-book>`);
        const page = await visit(inner, "lazy/index.html");
        const fetches = () => [...requests, ...asked].filter((path) => path.includes("flickbook-readers")).length;
        await heard(page, "load", 2);
        assert.equal(fetches(), 0);
        await page.$eval("flick-book", (element) => void (element.src = "hero.flick"));
        await heard(page, "load", 3);
        assert.equal(fetches(), 1);
    });
});
