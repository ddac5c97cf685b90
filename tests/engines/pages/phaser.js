// Makes a sprite for each shot, advances it by hand, and draws them all at once.
const TICK_MS = 0.5;
let Phaser, game;

// The game's own loop is stopped, so that only this file passes time.
async function boot(version) {
  await new Promise((onload, onerror) => {
    const src = `/node_modules/${version}/dist/phaser.min.js`;
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  });
  Phaser = window.Phaser;
  await new Promise((postBoot) => {
    const settings = { type: Phaser.WEBGL, backgroundColor: 0x607080, banner: false, audio: { noAudio: true } };
    game = new Phaser.Game({ ...settings, callbacks: { postBoot } });
  });
  game.loop.stop();
}

async function start(Scene, { width, height }) {
  game.scale.resize(width, height);
  const scene = game.scene.add("test", Scene, true);
  while (!game.scene.isActive("test")) {
    await new Promise((resume) => setTimeout(resume, 5));
    game.headlessStep(0, 0);
  }
  scene.children.removeAll();
  return scene;
}

// Every case has the same keys, so Phaser must forget them afterwards.
function finish() {
  game.step(0, 0);
  const png = game.canvas.toDataURL();
  game.scene.remove("test");
  for (const key of game.anims.anims.keys()) game.anims.remove(key);
  for (const key of game.cache.json.getKeys()) game.cache.json.remove(key);
  for (const key of game.textures.getTextureKeys()) if (key.startsWith("hero")) game.textures.remove(key);
  return png;
}

export async function play(sample) {
  if (!game) await boot(sample.version);
  let name = sample.shots[0].clip;
  const scene = await start(new Function("Phaser", "clipName", `return ${sample.code}`)(Phaser, () => name), sample);
  const { clips } = game.cache.json.get("hero-clips");
  const steps = sample.shots.map(({ clip, ms, x, y }) => {
    name = clip;
    scene.create();
    const hero = scene.children.list.at(-1).setPosition(x, y);
    for (let now = 0; now < ms; now += TICK_MS) hero.preUpdate(now, TICK_MS);
    return clips[hero.anims.getName()].steps[hero.anims.currentFrame.index - 1];
  });
  return { png: finish(), steps };
}

// Phaser reads only the tags, and a clip that is not one run of frames on one page has none.
function createFromNames(scene, keys, name) {
  const files = keys.map((key) => scene.cache.json.get(key));
  const names = files.find(({ animations }) => name in animations).animations[name];
  const frames = names.map((frame) => ({ key: keys[files.findIndex((file) => frame in file.frames)], frame }));
  scene.anims.create({ key: name, frames });
}

// Shows each step of the atlas that has no format.
export async function list(sample) {
  if (!game) await boot(sample.version);
  const keys = Array.from({ length: sample.pages }, (_, page) => (page ? `hero-${page}` : "hero"));
  class Loader extends Phaser.Scene {
    preload() {
      for (const key of keys) this.load.aseprite(key, `${key}.png`, `${key}.json`);
    }
  }
  const scene = await start(Loader, sample);
  for (const key of keys) scene.anims.createFromAseprite(key);
  const untagged = sample.clips.filter(({ name }) => !scene.anims.exists(name));
  const warning = sample.warnings.match(/entry for frames.*: clip '.*'(?: and (\d+) more)?/);
  if (untagged.length !== (warning ? 1 + Number(warning[1] ?? 0) : 0)) {
    throw new Error(`${untagged.length} clips have no tag, but the warnings were: ${sample.warnings}`);
  }
  for (const { name } of untagged) createFromNames(scene, keys, name);
  for (const { name, shots } of sample.clips) {
    for (const [startFrame, { x, y }] of shots.entries()) {
      scene.add.sprite(x, y, "hero").setOrigin(0).play({ key: name, startFrame });
    }
  }
  return { png: finish() };
}
