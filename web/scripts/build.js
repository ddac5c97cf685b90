// Compiles the core to WebAssembly, and bundles it with src/ into dist/.
// WASI_CC names the compiler, and WASI_SYSROOT its libc, where `clang` alone will not do.
import { copyFileSync, mkdirSync, rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { buildCore } from "./core.js";
import { buildReaders } from "./readers.js";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
copyFileSync("../LICENSE", "LICENSE");

const shortNames = buildCore();

const bundle = {
    entryPoints: ["src/index.ts"],
    alias: { "flickbook.wasm.gz": "./dist/flickbook.wasm.gz" },
    loader: { ".gz": "base64" },
    bundle: true,
    minify: true,
    sourcemap: true,
    target: "es2022",
};

// The comments tell bundlers to leave the import alone. Minifying would remove them from src/.
const IMPORT_UNBUNDLED = "function importUnbundled(path){return import(/*webpackIgnore:true*//*@vite-ignore*/path)}";

await build({
    ...bundle, ...shortNames, format: "esm", outfile: "dist/flickbook.js",
    define: { IS_CLASSIC_SCRIPT: "false" }, footer: { js: IMPORT_UNBUNDLED },
});
await build({
    ...bundle, ...shortNames, globalName: "Flickbook", outfile: "dist/flickbook.global.js",
    define: { IS_CLASSIC_SCRIPT: "true" },
});
await buildReaders(bundle);
