/**
 * Import this in a bundled program that loads a .flick, an Aseprite file or an atlas. It shows the
 * bundler the second module, which is still fetched only when it is needed.
 */
Reflect.set(globalThis, Symbol.for("flickbook/readers"), () => import("./readers/index.js"));

export {};
