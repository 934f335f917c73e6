import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tests/browser/support/chromium.js";

export default defineConfig({
  testDir: "tests/browser",
  fullyParallel: true,
  workers: 2,
  forbidOnly: true,
  reporter: "list",
  // Tests wait on conditions, so these only bound a failure, and can be generous to a busy machine.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  projects: [
    { name: "server", testIgnore: "site/*" },
    // The site runs the tests of what a player does alone. Looks, gestures and source are the server's.
    {
      name: "site",
      use: { onSite: true },
      testIgnore: /\/(browsers|every-move|everyone|hosts|look|matches|schema|screens|setup|structure)\.spec/,
    },
  ],
  use: {
    launchOptions,
    viewport: { width: 1280, height: 800 },
    // Tests of motion turn it back on.
    reducedMotion: "reduce",
    screenshot: "only-on-failure",
  },
});
