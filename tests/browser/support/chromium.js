import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];
const ON_A_MAC = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";

/** The first of these programs that is installed. */
export function onPath(...names) {
  return names
    .flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)))
    .find(existsSync);
}

/** How to launch the system's Chromium, or the browser that $CHROMIUM names. */
export const launchOptions = {
  executablePath: process.env.CHROMIUM ?? onPath(...NAMES) ?? [ON_A_MAC].find(existsSync),
  args: ["--disable-gpu", "--disable-quic"],
};

// Run by itself, it tells by its exit status whether there is one.
if (process.argv[1] === fileURLToPath(import.meta.url) && !launchOptions.executablePath) process.exitCode = 1;
