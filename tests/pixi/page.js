// Runs in the browser: loads an atlas with Pixi, and compares what it shows with whole pictures.
import { AnimatedSprite, Assets, autoDetectRenderer, Container, Sprite } from "/pixi.mjs";

// A WebGL texture is premultiplied, so soft edges come back rounded.
const TOLERANCE = 2;
const MARGIN = 4;

const renderer = await autoDetectRenderer({ preference: "webgl" });

// What a sprite shows when the top left of its untrimmed picture is put at the margin.
function shoot(sprite, pivot, { width, height }) {
  const stage = new Container();
  stage.addChild(sprite).position.set(MARGIN + pivot.x, MARGIN + pivot.y);
  const frame = renderer.screen.clone();
  frame.width = width + 2 * MARGIN;
  frame.height = height + 2 * MARGIN;
  return renderer.extract.pixels({ target: stage, frame }).pixels;
}

async function compare(label, sprite, whole, pivot) {
  const texture = await Assets.load(whole);
  const expected = shoot(new Sprite(texture), { x: 0, y: 0 }, texture);
  const shown = shoot(sprite, pivot ?? { x: 0, y: 0 }, texture);
  const wrong = shown.findIndex((value, i) => Math.abs(value - expected[i]) > TOLERANCE);
  if (wrong >= 0 || shown.length !== expected.length) {
    throw new Error(`${label}: pixel ${wrong >> 2} differs from ${whole}`);
  }
  return expected.some((value) => value) ? 1 : 0;
}

// `folder` holds atlas.json, and in whole/ each drawing of the book that `info` describes.
export async function check(folder, info) {
  const first = await Assets.load(`${folder}/atlas.json`);
  const sheets = [first, ...first.linkedSheets];
  let visible = 0;
  let steps = 0;
  const show = async (label, sprite, drawing) => {
    const whole = `${folder}/whole/${drawing}.png`;
    const [x, y] = info.drawings[drawing].pivot ?? [0, 0];
    visible += await compare(label, sprite, whole, { x, y });
  };

  for (const clip of info.clips) {
    const sheet = sheets.find(({ data }) => Object.hasOwn(data.animations, clip.name));
    const names = sheet.data.animations[clip.name];
    const split = sheet.animations[clip.name].includes(undefined);
    const sprite = split
      ? AnimatedSprite.fromFrames(names)
      : new AnimatedSprite(sheet.animations[clip.name], false);
    sprite.updateAnchor = true;
    if (sprite.totalFrames !== clip.steps.length) throw new Error(`${clip.name}: wrong length`);
    for (const [i, step] of clip.steps.entries()) {
      sprite.gotoAndStop(i);
      sprite.anchor.copyFrom(sprite.texture.defaultAnchor ?? { x: 0, y: 0 });
      await show(`${clip.name}, step ${i}`, sprite, step.drawing);
      steps++;
    }
  }
  const turned = sheets.flatMap(({ data }) => Object.values(data.frames)).filter((f) => f.rotated);
  return { pages: sheets.length, steps, visible, turned: turned.length };
}
