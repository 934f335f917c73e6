import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { launchOptions } from "./chromium.js";

/** A browser with a profile on disk, which outlasts it. */
export class Device {
  profile = mkdtempSync(join(tmpdir(), "patience-profile-"));
  context;
  #site;
  #options;

  constructor(site, options = { reducedMotion: "reduce" }) {
    this.#site = site;
    this.#options = options;
  }

  /** Chooses the setting that lets no site store anything. */
  blockSiteData() {
    const preferences = { profile: { default_content_setting_values: { cookies: 2 } } };
    mkdirSync(join(this.profile, "Default"));
    writeFileSync(join(this.profile, "Default/Preferences"), JSON.stringify(preferences));
  }

  /** Starts the browser, and gives its first tab. */
  async start(options) {
    const all = { ...launchOptions, baseURL: this.#site.address, ...this.#options, ...options };
    this.context = this.#site.receive(await chromium.launchPersistentContext(this.profile, all));
    return this.context.pages()[0];
  }

  /** The ids of the browser's processes. */
  async processes() {
    const devtools = await this.context.browser().newBrowserCDPSession();
    return (await devtools.send("SystemInfo.getProcessInfo")).processInfo;
  }

  /** Ends the browser with no warning, as a phone does. */
  async kill() {
    const closed = this.context.waitForEvent("close");
    for (const { id } of await this.processes()) {
      try {
        process.kill(id, "SIGKILL");
      } catch {
        // It ended with its parent.
      }
    }
    await closed;
  }

  async dispose() {
    await this.context?.close();
    rmSync(this.profile, { recursive: true, maxRetries: 5 });
  }
}

/** Waits until the whole site is kept for use with no network. */
export function installed(page) {
  return page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");
}
