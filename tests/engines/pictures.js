// Compares what an engine has shown with Flickbook's own sheet of shots.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { PNG } from "pngjs";

const BACKGROUND = Buffer.from([0x60, 0x70, 0x80, 255]);

// Engines round soft edges in their own ways.
const TOLERANCE = 2;

export const decode = (bytes) => PNG.sync.read(bytes);
export const load = (path) => decode(readFileSync(path));
export const save = (path, picture) => writeFileSync(path, PNG.sync.write(picture));

export function blank({ width, height }) {
  return { width, height, data: Buffer.alloc(width * height * 4, BACKGROUND) };
}

// Draws a part of a picture, for an engine that only says what it would draw.
export function draw(sheet, x, y, picture, [left, top, width, height]) {
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      const from = ((top + row) * picture.width + left + column) * 4;
      const to = ((y + row) * sheet.width + x + column) * 4;
      const alpha = picture.data[from + 3] / 255;
      for (let i = 0; i < 3; i++) {
        sheet.data[to + i] = Math.round(picture.data[from + i] * alpha + sheet.data[to + i] * (1 - alpha));
      }
    }
  }
}

function differs(a, b, [left, top, width, height]) {
  for (let y = top; y < top + height; y++) {
    const start = (y * a.width + left) * 4;
    for (let i = start; i < start + width * 4; i++) {
      if (Math.abs(a.data[i] - b.data[i]) > TOLERANCE) return true;
    }
  }
  return false;
}

export function comparePictures(shown, { plan, expected, shots }) {
  assert.deepEqual([shown.width, shown.height], [plan.width, plan.height]);
  const wrong = shots.filter(({ cell }) => differs(shown, expected, cell));
  const where = wrong.slice(0, 4).map(({ clip, ms, cell }) => `${clip} at ${ms} ms (${cell})`);
  assert.equal(wrong.length, 0, `${wrong.length} of ${shots.length} shots differ: ${where.join(", ")}`);
  assert.ok(!differs(shown, expected, [0, 0, plan.width, plan.height]), "something lies between the shots");
  const nothing = blank(plan);
  const visible = shots.filter(({ cell }) => differs(nothing, expected, cell));
  assert.ok(visible.length > shots.length / 2, "most shots should show something");
}
