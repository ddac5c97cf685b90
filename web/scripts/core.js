// Compiles the core for the first module, as small as it will go.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";

const { WASI_CC = "clang", WASI_SYSROOT } = process.env;
const WASM = "dist/flickbook.wasm", LIBC = "dist/libc.o";
const FLAGS = [
    "--target=wasm32-wasi", ...(WASI_SYSROOT ? [`--sysroot=${WASI_SYSROOT}`] : []), "-std=c11", "-Oz",
    "-mbulk-memory", "-msign-ext", "-mnontrapping-fptoint", "-ffp-contract=off", "-Wall", "-Wextra",
];

function run(command, ...words) {
    return execFileSync(command, words, { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
}

function sourcesIn(folder) {
    return readdirSync(folder).filter((name) => name.endsWith(".c")).sort()
        .map((name) => `${folder}/${name}`);
}

/** The linker keeps only what these reach. */
function declaredCalls() {
    const [calls] = /^interface Calls \{.*?^\}/ms.exec(readFileSync("src/core.ts", "utf8"));
    return calls.match(/(?<=^ {4})\w+(?=\()/gm);
}

function exportedNames() {
    return WebAssembly.Module.exports(new WebAssembly.Module(readFileSync(WASM))).map(({ name }) => name);
}

/**
 * Runs in web/, and writes dist/flickbook.wasm and its gzip file. The exports get short names, so it
 * returns the settings with which esbuild gives the same names to the calls.
 */
export function buildCore() {
    run(WASI_CC, ...FLAGS, "-ffreestanding", "-c", "libc.c", "-o", LIBC);
    run(
        // The core's hints to inline trade size for speed, so the macro takes them away.
        WASI_CC, ...FLAGS, "-flto", "-nostartfiles", "-Dalways_inline=", "-I../include", "-I../src",
        "glue.c", LIBC, ...["base", "book", "draw", "play"].flatMap((name) => sourcesIn(`../src/${name}`)),
        // Under 2 GiB, no address is negative in JavaScript. wasm-opt reads the list of features,
        // which --strip-all would remove.
        `-Wl,--no-entry,--strip-debug,--stack-first,--max-memory=${2 ** 31}`,
        // Unless the constructors are exported, each call is wrapped in them and in libc's exit.
        ...["__wasm_call_ctors", ...declaredCalls()].map((name) => `-Wl,--export=${name}`), "-o", WASM,
    );
    const names = exportedNames();
    run(
        "wasm-opt", WASM, "-o", WASM, "--low-memory-unused", "--zero-filled-memory",
        "-Oz", "--flatten", "--rereloop", "-Oz", "-Oz", "--reorder-functions",
        "--strip-producers", "--strip-target-features", "--minify-imports-and-exports",
    );
    run("zopfli", WASM);
    return {
        mangleProps: new RegExp(`^(${names.join("|")})$`),
        mangleCache: Object.fromEntries(exportedNames().map((short, place) => [names[place], short])),
    };
}
