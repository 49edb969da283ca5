import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { env } from "node:process";
import { defineConfig } from "@playwright/test";

const PORT = 8123;
const onPath = env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));

export default defineConfig({
  testDir: "tests",
  reporter: "list",
  // The page is served from a subfolder, as a host may do.
  webServer: { command: `python3 -m http.server ${PORT} --bind 127.0.0.1`, port: PORT, stderr: "ignore" },
  use: {
    baseURL: `http://127.0.0.1:${PORT}/dist/`,
    permissions: ["clipboard-read", "clipboard-write"],
    launchOptions: { executablePath: env.CHROMIUM ?? onPath.find(existsSync) },
  },
});
