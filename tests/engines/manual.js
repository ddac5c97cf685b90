// Cuts the commands and the lines of code from docs/engines.md, so that the tests run just those.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

const page = readFileSync(new URL("../../docs/engines.md", import.meta.url), "utf8");

function block(heading, language) {
  const section = page.split(/^## /m).find((text) => text.startsWith(`${heading}\n`));
  const found = section?.match(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "ms"));
  assert.ok(found, `the manual should have a ${language} block under "${heading}"`);
  return found[1];
}

export function replaceOnce(text, old, replacement) {
  const parts = text.split(old);
  assert.equal(parts.length, 2, `the manual should have ${old} once in:\n${text}`);
  return parts.join(replacement);
}

// The arguments of the section's command, with other inputs.
export function command(heading, inputs) {
  const [program, ...words] = block(heading, "sh").trim().split(" ");
  assert.equal(program, "flickbook");
  return words.flatMap((word) => (word === "hero.aseprite" ? inputs : word));
}

// The section's code, with an expression in place of the clip's name.
export const lines = (heading, language, clip) => replaceOnce(block(heading, language), '"walk"', clip);
