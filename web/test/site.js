// A server for source files, which behaves as real ones do. It is not at the page's origin.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { after } from "node:test";
import { inProject } from "./support.js";

/** From a path to its contents, or to a function that answers. The project is under /project/. */
export const site = new Map();

/** The decoded paths that have been asked for. */
export const asked = [];

function answer(path, response) {
    const found = site.get(path) ?? site.get("*");
    if (typeof found === "function") return found(response);
    if (path.endsWith(".js")) response.setHeader("content-type", "text/javascript");
    try {
        response.end(found ?? readFileSync(inProject(/^\/project\/(.*)/.exec(path)[1])));
    } catch {
        response.writeHead(404).end();
    }
}

const server = createServer((request, response) => {
    const path = decodeURIComponent(new URL(request.url, "http://127.0.0.1").pathname);
    asked.push(path);
    response.setHeader("access-control-allow-origin", "*").setHeader("cache-control", "no-store");
    answer(path, response);
}).listen(0, "127.0.0.1");
await once(server, "listening");
after(() => server.close().closeAllConnections());

export const origin = `http://127.0.0.1:${server.address().port}`;

/** Replaces all that the site has, and forgets what was asked for. */
export function serve(files) {
    site.clear();
    asked.length = 0;
    for (const [path, contents] of Object.entries(files)) site.set(path, contents);
}
