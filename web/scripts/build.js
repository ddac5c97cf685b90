// Compiles the core to WebAssembly, and bundles it with src/ into dist/.
// WASI_CC names the compiler, and WASI_SYSROOT its libc, where `clang` alone will not do.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const { WASI_CC = "clang", WASI_SYSROOT } = process.env;

function sourcesIn(folder) {
    return readdirSync(folder).filter((name) => name.endsWith(".c")).sort()
        .map((name) => `${folder}/${name}`);
}

/** The linker keeps only what these reach. */
function declaredCalls() {
    const [calls] = /^interface Calls \{.*?^\}/ms.exec(readFileSync("src/core.ts", "utf8"));
    return calls.match(/(?<=^ {4})\w+(?=\()/gm);
}

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
copyFileSync("../LICENSE", "LICENSE");

execFileSync(WASI_CC, [
    "--target=wasm32-wasi", ...(WASI_SYSROOT ? [`--sysroot=${WASI_SYSROOT}`] : []), "-nostartfiles",
    "-std=c11", "-Oz", "-flto", "-mbulk-memory", "-ffp-contract=off", "-Wall", "-Wextra",
    "-I../include", "-I../src", "glue.c",
    ...["base", "book", "draw", "play"].flatMap((name) => sourcesIn(`../src/${name}`)),
    "-lc-printscan-no-floating-point", // the core's messages have only text and whole numbers
    // Under 2 GiB, no address is negative in JavaScript. clang runs wasm-opt if it is installed,
    // and that fails without the list of features, which --strip-all would remove.
    `-Wl,--no-entry,--strip-debug,--stack-first,--max-memory=${2 ** 31}`,
    ...declaredCalls().map((name) => `-Wl,--export=${name}`), "-o", "dist/flickbook.wasm",
], { stdio: "inherit" });

writeFileSync("dist/flickbook.wasm.gz", gzipSync(readFileSync("dist/flickbook.wasm"), { level: 9 }));

const bundle = {
    entryPoints: ["src/index.ts"],
    alias: { "flickbook.wasm.gz": "./dist/flickbook.wasm.gz" },
    loader: { ".gz": "binary" },
    bundle: true,
    minify: true,
    sourcemap: true,
    target: "es2022",
};
await build({ ...bundle, format: "esm", outfile: "dist/flickbook.js" });
await build({ ...bundle, globalName: "Flickbook", outfile: "dist/flickbook.global.js" });
