// Times one of the npm packers, and prints its best nanoseconds and the area of its pages. If it
// writes an atlas, the bytes of the pages and of the JSON follow.
//   peers.cjs place SIZES       SIZES holds a width and a height on each line
//   peers.cjs whole FOLDER OUT  from the folder's PNGs to an atlas in OUT
// Starting Node and loading the packer are not timed. It counts the lesser of wall and processor
// time, so that neither a busy machine nor Node's own threads count against the packer.
const fs = require("node:fs");
const path = require("node:path");
const process = require("node:process");

const SIDE = 4096;
const ROUNDS = 3;

async function place(file) {
  const { MaxRectsPacker } = await import(require.resolve("maxrects-packer/dist/maxrects-packer.mjs"));
  const lines = fs.readFileSync(file, "utf8").trim().split("\n");
  const sizes = lines.map((line) => line.split(" ").map(Number));
  return () => {
    const packer = new MaxRectsPacker(SIDE, SIDE, 0, { smart: true, pot: false });
    packer.addArray(sizes.map(([width, height]) => ({ width, height })));
    return [packer.bins.reduce((area, bin) => area + bin.width * bin.height, 0)];
  };
}

function whole(folder, out) {
  const { packAsync } = require("free-tex-packer-core");
  const options = { width: SIDE, height: SIDE, allowRotation: false, exporter: "JsonHash" };
  return async () => {
    const names = fs.readdirSync(folder).filter((name) => name.endsWith(".png"));
    const images = names.map((name) => ({
      path: name,
      contents: fs.readFileSync(path.join(folder, name)),
    }));
    let area = 0;
    let pageBytes = 0;
    let jsonBytes = 0;
    for (const { name, buffer } of await packAsync(images, options)) {
      fs.writeFileSync(path.join(out, name), buffer);
      if (name.endsWith(".png")) {
        area += buffer.readUInt32BE(16) * buffer.readUInt32BE(20);
        pageBytes += buffer.length;
      } else {
        jsonBytes += buffer.length;
      }
    }
    return [area, pageBytes, jsonBytes];
  };
}

async function main(mode, ...paths) {
  const run = await { place, whole }[mode](...paths);
  let best = Infinity;
  let sizes = [];
  for (let round = 0; round < ROUNDS; round++) {
    const start = process.hrtime.bigint();
    const before = process.cpuUsage();
    sizes = await run();
    const { user, system } = process.cpuUsage(before);
    best = Math.min(best, Number(process.hrtime.bigint() - start), (user + system) * 1000);
  }
  process.stdout.write(`${best} ${sizes.join(" ")}\n`);
}

main(...process.argv.slice(2));
