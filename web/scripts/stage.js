import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { fileURLToPath } from "node:url";

export const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** Gathers the demo page, the module and the packed art in one folder, and gives its path. */
export function stageDemo() {
    const site = inProject("build/web");
    cpSync(inProject("web/demo"), site, { recursive: true });
    for (const file of ["web/dist/flickbook.js", "web/dist/flickbook.js.map", "art/slime.png"])
        cpSync(inProject(file), `${site}/${file.split("/").at(-1)}`);
    for (const [book, path] of [["hero", "hero"], ["scene", "scene"], ["village", "village/hero"]]) {
        const [source, packed] = [inProject(`art/${path}.flick`), `${site}/${book}.fkb`];
        execFileSync(inProject("build/flickbook"), ["pack", source, "-o", packed]);
    }
    return site;
}
