import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const BINARY = process.env.PATIENCE ?? fileURLToPath(new URL("../../../target/debug/patience", import.meta.url));

/** Runs the command with `--json`, and gives its first line. */
export function patience(args, input) {
  const output = execFileSync(BINARY, [...args, "--json"], { input: input && JSON.stringify(input), encoding: "utf8" });
  return JSON.parse(output.split("\n")[0]);
}

/** The real `patience serve`, on a data folder of its own. */
export class Server {
  data = mkdtempSync(join(tmpdir(), "patience-"));
  /** The address that it printed, with the host's key. */
  address;
  #child;

  get origin() {
    return new URL(this.address).origin;
  }

  /** Starts it: after a `stop`, on the same port and data. */
  async start(...args) {
    const port = this.address ? new URL(this.address).port : "0";
    const options = ["--no-open", "--data", this.data, "--port", port, ...args];
    this.#child = spawn(BINARY, ["serve", ...options], { stdio: ["ignore", "pipe", "inherit"] });
    for await (const line of createInterface(this.#child.stdout)) {
      const [address] = line.match(/http:\/\/\S+/) ?? [];
      if (!address) continue;
      this.address = address;
      break;
    }
    if (this.#child.stdout.readableEnded) throw new Error("The server stopped before it was ready.");
    this.#child.stdout.resume();
    return this;
  }

  /** Kills it outright, as a power cut would. */
  async stop() {
    if (this.#child.kill("SIGKILL")) await once(this.#child, "exit");
  }

  async dispose() {
    await this.stop();
    rmSync(this.data, { recursive: true });
  }
}
