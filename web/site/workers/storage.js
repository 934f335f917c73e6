/**
 * Takes turns with other tabs at the stored databases, which only one Worker can have open. A tab keeps them until
 * another asks or it is hidden, since a phone may freeze a hidden tab.
 */

import { Files } from "patience:table";
import { STORE_NAME } from "../place.js";
import { StandIn } from "./stand-in.js";

/** @import { Engine } from "patience:table" */
/** @import { Trouble } from "../messages.js" */

const ASK_EVERY_MS = 50;
/** After this long, the player is told what the wait is for. */
const LONG_WAIT_MS = 4000;
/** A hidden tab's last requests come within this. */
const LINGER_MS = 50;
/** A tab that has been closed gives up its lock a moment before its files. */
const TRIES_FOR_FILES = 100;

export class Storage {
  #others = new BroadcastChannel(STORE_NAME);
  /** @type {Promise<void> | null} */
  #opening = null;
  /** @type {(() => void) | null} set while the stored databases are open */
  #giveUp = null;
  /** @type {StandIn | null | undefined} */
  #standIn;
  /** @type {Promise<unknown>} each of the stand-in's commits builds on the last, so none follows one that failed */
  #committed = Promise.resolve();
  /** Requests that wait for such a commit. */
  #unsettled = 0;
  #isHidden = false;
  #lingering = 0;
  #engine;
  #report;

  /**
   * @param {Engine} engine
   * @param {(trouble: Trouble | null, cause?: string) => void} report
   */
  constructor(engine, report) {
    this.#engine = engine;
    this.#report = report;
    this.#others.onmessage = () => this.close();
  }

  /**
   * Runs `work` with the databases open: the stored ones, or failing that some in memory.
   * @template T
   * @param {() => T} work
   */
  async use(work) {
    for (let opened; !opened || opened !== this.#opening; await opened) opened = this.#opening ??= this.#open();
    const result = work();
    if (this.#giveUp && this.#standIn) {
      this.#unsettled++;
      await this.#commit().catch(() => this.leave());
      this.#unsettled--;
    }
    this.setHidden(this.#isHidden);
    return result;
  }

  /** @param {boolean} isHidden */
  setHidden(isHidden) {
    this.#isHidden = isHidden;
    clearTimeout(this.#lingering);
    if (isHidden) this.#lingering = setTimeout(() => this.close(), LINGER_MS);
  }

  close() {
    if (!this.#giveUp || this.#unsettled) return;
    this.#engine.close();
    this.#giveUp();
    this.#giveUp = this.#opening = null;
  }

  /** Goes on in memory, from what is stored, for as long as this tab lasts. */
  leave() {
    const giveUp = this.#giveUp;
    if (!giveUp) return;
    this.#giveUp = null;
    try {
      this.#engine.openCopy();
      this.#report("full");
    } catch (cause) {
      this.#openEmpty("unreadable", cause);
    }
    giveUp();
  }

  async #open() {
    let unlock = () => {};
    try {
      unlock = await this.#lock();
      if (this.#standIn === undefined) this.#standIn = await StandIn.ifNeeded();
      await this.#standIn?.load();
      this.#committed = Promise.resolve();
      const files = await takeFiles();
      this.#giveUp = () => {
        files.release();
        this.#commit().then(unlock, unlock);
      };
    } catch (cause) {
      unlock();
      return this.#openEmpty(String(cause).includes("QuotaExceeded") ? "full" : "refused", cause);
    }
    try {
      this.#engine.open();
    } catch {
      this.leave();
    }
  }

  #commit() {
    this.#committed = this.#committed.then(() => this.#standIn?.commit());
    return this.#committed;
  }

  /**
   * @param {Trouble} trouble
   * @param {unknown} cause
   */
  #openEmpty(trouble, cause) {
    this.#engine.openEmpty();
    this.#report(trouble, String(cause));
  }

  /** @returns {Promise<() => void>} what unlocks it */
  async #lock() {
    const ask = () => this.#others.postMessage(null);
    const asking = setInterval(ask, ASK_EVERY_MS);
    let hasComplained = false;
    const complaining = setTimeout(() => {
      hasComplained = true;
      this.#report("other-tab");
    }, LONG_WAIT_MS);
    ask();
    try {
      return await new Promise((granted, refused) => {
        navigator.locks.request(STORE_NAME, () => new Promise((unlock) => granted(() => unlock(null)))).catch(refused);
      });
    } finally {
      clearInterval(asking);
      clearTimeout(complaining);
      if (hasComplained) this.#report(null);
    }
  }
}

async function takeFiles() {
  for (let tries = 1; ; tries++) {
    try {
      return await Files.take(STORE_NAME);
    } catch (cause) {
      if (tries === TRIES_FOR_FILES || !/NoModificationAllowed|InvalidState/.test(String(cause))) throw cause;
      await new Promise((resume) => setTimeout(resume, ASK_EVERY_MS));
    }
  }
}
