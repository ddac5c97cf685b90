// Serves the demo page on loopback, at PORT or the first free port from 8000.
import { context } from "esbuild";
import { stageDemo } from "./stage.js";

const server = await context({});
const { port } = await server.serve({
    servedir: stageDemo(),
    host: "127.0.0.1",
    ...(process.env.PORT && { port: Number(process.env.PORT) }),
});
console.log(`The demo is at http://127.0.0.1:${port}/ until you press Ctrl-C.`);
