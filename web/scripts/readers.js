// Builds the second module: the C readers, with readers/ in place of the libraries that they use.
import { execFile } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const { WASI_CC = "clang", WASI_SYSROOT } = process.env;
const TARGET = ["--target=wasm32-wasi", ...(WASI_SYSROOT ? [`--sysroot=${WASI_SYSROOT}`] : [])];

const sourcesUnder = (folder) => readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith(".c")).sort().map((name) => `${folder}/${name}`);

/** The linker would drop what a load does not reach, but leaving it out saves compiling it. */
const UNUSED = /\/import\/(draft\/|\w*assets\.c|watcher\.c)|\/flick\/(write\.c|edit\/)/;

const sources = () => [
    ...sourcesUnder("readers"),
    ...["base", "book", "document", "flick", "import"].flatMap((name) => sourcesUnder(`../src/${name}`)),
    ...["image", "bmp_decode", "png_decode", "png_chunks", "webp_decode"].map((name) => `../src/codecs/${name}.c`),
    "../src/system/path.c", "../src/export/fkb_write.c",
].filter((path) => !UNUSED.test(path));

/** These are linked to, but a load through callbacks that writes raw pages never calls them. */
const NEVER_CALLED = /^(fk_disk_\w+|fk_png_encode)$/;

async function clang(...words) {
    process.stderr.write((await promisify(execFile)(WASI_CC, [...TARGET, ...words])).stderr);
}

async function compile(folder) {
    const waiting = sources(), objects = waiting.map((_, number) => join(folder, `${number}.o`));
    let next = 0;
    await Promise.all(Array.from({ length: availableParallelism() }, async () => {
        for (let number; (number = next++) < waiting.length;) {
            await clang(
                "-std=c11", "-Oz", "-mbulk-memory", "-ffp-contract=off", "-Wall", "-Wextra", "-DFK_WITH_WEBP=1",
                "-ftls-model=local-exec", // for errno, on which clang 14 otherwise fails
                "-I../include", "-I../src", "-Ireaders/include", "-c", waiting[number], "-o", objects[number],
            );
        }
    }));
    return objects;
}

async function link(objects, output) {
    await clang(
        "-nostartfiles", ...objects, "-o", output, "-Wl,--export=malloc,--export=free,--export=strlen",
        "-Wl,--wrap=fk_path_beside,--allow-undefined", `-Wl,-z,stack-size=${2 ** 20}`,
        `-Wl,--no-entry,--strip-all,--stack-first,--max-memory=${2 ** 31}`,
    );
    const lacking = WebAssembly.Module.imports(new WebAssembly.Module(readFileSync(output)))
        .filter(({ module, name }) => module === "env" && !NEVER_CALLED.test(name));
    if (lacking.length) throw new Error(`The readers lack ${lacking.map(({ name }) => name).join(", ")}.`);
}

/** An esbuild plugin for "flickbook/readers", which names the second module and does not contain it. */
const leaveReadersOut = {
    name: "leave-readers-out",
    setup: ({ onResolve }) => onResolve(
        { filter: /\/readers\/index\.js$/ }, () => ({ path: "./flickbook-readers.js", external: true }),
    ),
};

/** Runs in web/. `bundle` has the settings that all the bundles share. */
export async function buildReaders(bundle) {
    const folder = mkdtempSync(join(tmpdir(), "flickbook-readers-")), wasm = "dist/flickbook-readers.wasm";
    try {
        await link(await compile(folder), wasm);
    } finally {
        rmSync(folder, { recursive: true });
    }
    writeFileSync(`${wasm}.gz`, gzipSync(readFileSync(wasm), { level: 9 }));
    await build({
        ...bundle,
        entryPoints: ["src/readers/index.ts"],
        alias: { "flickbook-readers.wasm.gz": `./${wasm}.gz` },
        format: "esm",
        outfile: "dist/flickbook-readers.js",
    });
    await build({
        entryPoints: ["src/readers.ts"], bundle: true, plugins: [leaveReadersOut], format: "esm", outfile: "dist/readers.js",
    });
}
