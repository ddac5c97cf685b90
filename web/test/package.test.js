// What is shipped. readme.browser.js installs it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { build } from "esbuild";
import { inProject, scratch } from "./support.js";

const read = (path) => readFileSync(inProject(path));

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

test("a bundle of the first module is one file without the readers, as Rollup needs for `output.file`", async () => {
    const { outputFiles } = await build({
        entryPoints: [inProject("web/dist/flickbook.js")], bundle: true, splitting: true, format: "esm",
        outdir: scratch, write: false,
    });
    assert.equal(outputFiles.length, 1);
    const imports = read("web/dist/flickbook.js").toString().match(/\bimport\(.*?\)/g);
    assert.deepEqual(imports, ["import(/*webpackIgnore:true*//*@vite-ignore*/path)"]);
});
