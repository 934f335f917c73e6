/** Stock Firefox and WebKitGTK. Playwright drives only its own builds of them, so these take WebDriver's commands. */

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { onPath } from "./chromium.js";

const START_MS = 60_000;

/** Each command's name in Marionette, and its path in WebDriver. */
const GO = ["Navigate", "url"];
const RUN = ["ExecuteScript", "execute/sync"];
const ACT = ["PerformActions", "actions"];

async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  await once(listener.close(), "close");
  return port;
}

/** Marionette's messages are JSON, each after its length and a colon. */
async function openFirefox(launch, program, port, home) {
  writeFileSync(join(home, "user.js"), `user_pref("marionette.port", ${port});`);
  launch(program, "--headless", "--marionette", "--profile", home);
  let socket;
  await expect(() => {
    socket = connect(port, "127.0.0.1").setEncoding("latin1");
    return once(socket, "data");
  }).toPass({ timeout: START_MS });
  async function send([name], body) {
    const message = JSON.stringify([0, 1, `WebDriver:${name}`, body]);
    socket.write(`${Buffer.byteLength(message)}:${message}`);
    let reply = "";
    while (!(reply.length - reply.indexOf(":") > Number.parseInt(reply, 10))) reply += await once(socket, "data");
    const [, , error, result] = JSON.parse(reply.slice(reply.indexOf(":") + 1));
    if (error) throw new Error(`${name}: ${error.message}`);
    return result.value;
  }
  await send(["NewSession"], {});
  return send;
}

async function openWebKit(launch, program, port) {
  launch("xvfb-run", "-a", program, `--port=${port}`);
  async function call(path, body) {
    const reply = await fetch(
      `http://127.0.0.1:${port}/${path}`,
      body && { method: "POST", body: JSON.stringify(body) },
    );
    const { value } = await reply.json();
    if (!reply.ok) throw new Error(`${path}: ${value.error} ${value.message}`);
    return value;
  }
  await expect(() => call("status")).toPass({ timeout: START_MS });
  const { sessionId } = await call("session", { capabilities: {} });
  return ([, path], body) => call(`session/${sessionId}/${path}`, body);
}

class Engine {
  #open;
  #send;
  #child;

  constructor(name, programs, open) {
    this.name = name;
    /** Undefined if it is not installed. */
    this.program = onPath(...programs);
    this.#open = open;
  }

  /** `home` is a new folder for its files. */
  async start(home) {
    mkdirSync(home, { recursive: true });
    const launch = (program, ...args) => {
      this.#child = spawn(program, args, { detached: true, stdio: "ignore", env: { ...process.env, HOME: home } });
    };
    this.#send = await this.#open(launch, this.program, await freePort(), home);
  }

  stop() {
    if (this.#child) process.kill(-this.#child.pid);
  }

  goto(url) {
    return this.#send(GO, { url });
  }

  /** Firefox's own command is a hard reload, which passes the service worker by. */
  async reload() {
    const loadedAt = () => this.evaluate(() => Math.round(performance.timeOrigin));
    const before = await loadedAt();
    await this.evaluate(() => void setTimeout(() => location.reload()));
    await expect(async () => expect(await loadedAt()).toBeGreaterThan(before)).toPass({ timeout: START_MS });
  }

  evaluate(script) {
    return this.#send(RUN, { script: `return (${script})()`, args: [] });
  }

  click(x, y) {
    const press = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));
    const actions = [{ type: "pointerMove", x, y }, ...press];
    return this.#send(ACT, { actions: [{ type: "pointer", id: "mouse", actions }] });
  }
}

export const ENGINES = [
  new Engine("Firefox", ["firefox-esr", "firefox"], openFirefox),
  new Engine("WebKit", ["WebKitWebDriver"], openWebKit),
];
