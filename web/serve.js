// Serves the built page on this computer only, until it is interrupted.
import { env, stdout } from "node:process";
import { context } from "esbuild";

const server = await context({});
const { port } = await server.serve({ servedir: "dist", host: "127.0.0.1", port: Number(env.PORT ?? 8000) });
stdout.write(`The page is at http://127.0.0.1:${port}/\n`);
