// What is shipped: its size, and the tarball as users install it.
/* global lab */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { build } from "esbuild";
import { assertSamePixels, heard, put, visit } from "./browser.js";
import { inProject, pack, scratch, tool } from "./support.js";

const read = (path) => readFileSync(inProject(path));
const run = (cwd, command, ...words) => execFileSync(command, words, { cwd, encoding: "utf8" });

test("the WebAssembly has no imports", () => {
    assert.deepEqual(WebAssembly.Module.imports(new WebAssembly.Module(read("web/dist/flickbook.wasm"))), []);
});

test("each bundle, with the WebAssembly in it, is at most 50 KB gzipped", (t) => {
    for (const name of ["flickbook.js", "flickbook.global.js"]) {
        const size = execFileSync("gzip", { input: read(`web/dist/${name}`) }).length;
        t.diagnostic(`${name}: ${size} bytes`);
        assert.ok(size <= 50_000);
    }
});

test("the core's messages use only the conversions that libc.c knows", () => {
    const texts = read("web/dist/flickbook.wasm").toString("latin1").match(/(?<=\0)[ -~]*[a-z]{2} [ -~]*(?=\0)/g);
    const conversions = texts.flatMap((text) => text.match(/%[^a-km-z%]*./g) ?? []);
    assert.ok(conversions.length > 50);
    assert.deepEqual(conversions.filter((one) => !/^%(%|c|(\.\d+)?s|(0\d)?(ll)?[dux])$/.test(one)), []);
});

test("it has the library's version, no dependency, and no registry in its lock file", () => {
    const { version, dependencies } = JSON.parse(read("web/package.json"));
    assert.ok(read("include/flickbook/base.h").includes(`FK_VERSION "${version}"`));
    assert.equal(dependencies, undefined);
    assert.ok(!read("web/package-lock.json").includes('"resolved"'));
});

test("the tarball, installed in an empty folder", async (t) => {
    const app = join(scratch, "app");
    mkdirSync(app);
    const tarball = run(inProject("web"), "npm", "pack", "--ignore-scripts", "--silent", "--pack-destination", scratch);
    run(app, "npm", "install", "--offline", "--prefix", app, join(scratch, tarball.trim()));
    pack(inProject("art/hero.flick"), "app/hero.fkb");
    tool("unpack", inProject("art/hero.flick"), "-o", join(app, "hero"));

    await t.test("plays a clip in Node", () => {
        put("app/play.mjs", `import { readFileSync } from "node:fs"; import { load } from "flickbook";
            const events = (await load(readFileSync("hero.fkb"))).player("walk").advance(140);
            console.log([...events].map((event) => event.name || event.drawing).join())`);
        assert.equal(run(app, "node", "play.mjs"), "8,foot,9,10\n");
    });

    await t.test("has types", () => {
        put("app/typed.mts", `import { load, type PlayerEvent } from "flickbook";
            const hero = (await load("hero.png", { cell: [32, 32], rows: ["idle"] })).actor();
            export const events: PlayerEvent[] = [...hero.advance(16)];
            document.createElement("flick-book").addEventListener("event", (event) => event.detail.name);
            // @ts-expect-error
            hero.advance("16");`);
        const flags = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", "--skipDefaultLibCheck"];
        run(app, inProject("web/node_modules/.bin/tsc"), ...flags, "typed.mts");
    });

    put("app/main.js", 'import "flickbook"');
    await build({ absWorkingDir: app, entryPoints: ["main.js"], bundle: true, outfile: "bundled.js" });
    for (const script of [
        'src="bundled.js"',
        'src="node_modules/flickbook/dist/flickbook.js" type="module"',
        'src="node_modules/flickbook/dist/flickbook.global.js"',
    ]) await t.test(`plays a clip from <script ${script}>`, async (inner) => {
        put("app/index.html", `<script ${script}></script><flick-book src="hero.fkb" clip="walk"></flick-book>`);
        const page = await visit(inner, "app/index.html");
        await heard(page, "load");
        assertSamePixels(...await page.evaluate(async () => {
            lab.frames(2, 140);
            const canvas = document.querySelector("flick-book").shadowRoot.firstChild;
            return [lab.pixels(canvas), await lab.reference("hero/10.png")];
        }), script);
    });
});
