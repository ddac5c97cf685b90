// Makes a sprite for each shot, advances it by hand, and draws them all at once.
import * as PIXI from "/node_modules/pixi.js/dist/pixi.mjs";

const { AnimatedSprite, Assets, Container, Ticker } = PIXI;
const AsyncFunction = (async () => {}).constructor;
const TICK_MS = 0.5;

Ticker.shared.autoStart = false;
const renderer = await PIXI.autoDetectRenderer({ preference: "webgl", background: 0x607080 });

// Every case has the same file names, so Pixi must forget them afterwards.
function finish(stage, { width, height }) {
  renderer.resize(width, height);
  renderer.render(stage);
  const png = renderer.canvas.toDataURL();
  stage.destroy({ children: true });
  Assets.reset();
  return png;
}

export async function play(sample) {
  const code = sample.code.replace(/import (.*) from "pixi.js"/, "const $1 = PIXI");
  const manual = new AsyncFunction("PIXI", "app", "clipName", `${code}; return clips;`);
  const stage = new Container();
  const steps = [];
  for (const { clip, ms, x, y } of sample.shots) {
    const clips = await manual(PIXI, { stage }, clip);
    const sprite = stage.children.at(-1);
    sprite.position.set(x, y);
    for (let now = 0; now < ms; now += TICK_MS) sprite.update({ deltaTime: TICK_MS * Ticker.targetFPMS });
    const all = Object.values(clips).flatMap((each) => each.steps);
    steps.push(all.find(({ frame }) => frame === sprite.texture.label));
  }
  return { png: finish(stage, sample), steps };
}

// Shows each step of the atlas that has no format.
export async function list(sample) {
  const first = await Assets.load("hero.json");
  const sheets = [first, ...first.linkedSheets];
  const stage = new Container();
  for (const { name, shots } of sample.clips) {
    const sheet = sheets.find(({ data }) => Object.hasOwn(data.animations, name));
    const textures = sheet.animations[name];
    const split = textures.includes(undefined);
    for (const [i, { x, y }] of shots.entries()) {
      const sprite = split ? AnimatedSprite.fromFrames(sheet.data.animations[name]) : new AnimatedSprite(textures);
      if (sprite.totalFrames !== shots.length) throw new Error(`${name} has ${sprite.totalFrames} frames`);
      sprite.gotoAndStop(i);
      sprite.anchor.copyFrom(sprite.texture.defaultAnchor ?? { x: 0, y: 0 });
      stage.addChild(sprite).position.set(x, y);
    }
  }
  return { png: finish(stage, sample) };
}
