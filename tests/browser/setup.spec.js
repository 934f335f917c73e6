/** scripts/setup.sh, on a machine whose programs are stand-ins that only tell their versions. */

import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "@playwright/test";

const ROOT = fileURLToPath(new URL("../../", import.meta.url));

function runWith(programs, script) {
  const home = test.info().outputPath();
  for (const [path, body] of Object.entries(programs)) {
    mkdirSync(dirname(`${home}/${path}`), { recursive: true });
    writeFileSync(`${home}/${path}`, `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  }
  const env = { ROOT, HOME: home, PATH: `${home}/bin:/usr/bin:/bin` };
  const options = { cwd: home, env, encoding: "utf8", stdio: "pipe" };
  return execFileSync("sh", ["-euc", `. "$ROOT/scripts/setup.sh"; ${script}`], options).trim();
}

test("rustup's cargo is preferred to an old one of the system's", () => {
  const programs = { "bin/cc": "", "bin/curl": "exit 1", "bin/cargo": "echo cargo 1.65.0" };
  const withRustup = { ...programs, ".cargo/bin/cargo": "echo cargo 1.200.0" };
  expect(runWith(withRustup, 'need_rust "$ROOT"; cargo --version')).toBe("cargo 1.200.0");
});

test("a Node that Playwright would refuse gives way to a newer one, which is fetched once", () => {
  const programs = {
    "bin/node": "echo v18.19.0",
    "bin/npm": "",
    "bin/curl": "echo fetched >> log; tar -czf - download",
    "download/bin/node": "echo v22.0.0",
  };
  expect(runWith(programs, "(need_node); need_node; node --version; cat log")).toBe("v22.0.0\nfetched");
});
