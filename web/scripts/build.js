// Compiles the core to WebAssembly, and bundles it with src/ into dist/.
// WASI_CC names the compiler, and WASI_SYSROOT its libc, where `clang` alone will not do.
import { copyFileSync, mkdirSync, rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { buildCore } from "./core.js";
import { buildReaders, leaveReadersOut } from "./readers.js";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
copyFileSync("../LICENSE", "LICENSE");

const shortNames = buildCore();

const bundle = {
    entryPoints: ["src/index.ts"],
    alias: { "flickbook.wasm.gz": "./dist/flickbook.wasm.gz" },
    loader: { ".gz": "binary" },
    bundle: true,
    minify: true,
    sourcemap: true,
    target: "es2022",
};
const first = (isClassic) => (
    { ...bundle, ...shortNames, plugins: [leaveReadersOut], define: { IS_CLASSIC_SCRIPT: String(isClassic) } }
);
await build({ ...first(false), format: "esm", outfile: "dist/flickbook.js" });
await build({ ...first(true), globalName: "Flickbook", outfile: "dist/flickbook.global.js" });
await buildReaders(bundle);
