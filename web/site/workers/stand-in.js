/**
 * Stands in for the private file system where a browser has none, as WebKitGTK does not. It has just what SQLite's
 * pool of files calls. The files are in memory, and `commit` stores what has changed in IndexedDB, all or nothing.
 */

import { isInIndexedDB, STORE_NAME } from "../place.js";

const BLOCK = 4096;
/** The number under which a file's size is stored, before its blocks. */
const SIZE = -1;
const BLOCKS = "blocks";

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

class KeptFile {
  kind = "file";
  size = 0;
  /** @type {Map<number, Uint8Array>} a block that is missing is all zeros */
  blocks = new Map();
  /** @type {Set<number>} */
  changed = new Set();

  async createSyncAccessHandle() {
    return this;
  }

  getSize() {
    return this.size;
  }

  /**
   * @param {Uint8Array} buffer
   * @param {{at: number}} place
   */
  read(buffer, { at }) {
    const length = Math.max(0, Math.min(buffer.length, this.size - at));
    for (const [number, start, part] of byBlock(buffer.subarray(0, length), at)) {
      part.fill(0).set(this.blocks.get(number)?.subarray(start, start + part.length) ?? []);
    }
    return length;
  }

  /**
   * @param {Uint8Array} bytes
   * @param {{at: number}} place
   */
  write(bytes, { at }) {
    for (const [number, start, part] of byBlock(bytes, at)) {
      const block = this.blocks.get(number) ?? new Uint8Array(BLOCK);
      block.set(part, start);
      this.blocks.set(number, block);
      this.changed.add(number);
    }
    this.size = Math.max(this.size, at + bytes.length);
    return bytes.length;
  }

  /** @param {number} size */
  truncate(size) {
    if (size === this.size) return;
    for (const [number, block] of this.blocks) {
      if (number * BLOCK >= size) this.blocks.delete(number);
      else block.fill(0, size - number * BLOCK);
      if ((number + 1) * BLOCK > size) this.changed.add(number);
    }
    this.size = size;
    this.changed.add(SIZE);
  }

  flush() {}

  close() {}
}

/**
 * Cuts bytes that lie at a place in a file where its blocks meet.
 * @param {Uint8Array} bytes
 * @param {number} at
 * @returns {Generator<[block: number, start: number, part: Uint8Array]>}
 */
function* byBlock(bytes, at) {
  for (let done = 0; done < bytes.length; done += BLOCK - ((at + done) % BLOCK)) {
    const start = (at + done) % BLOCK;
    yield [Math.floor((at + done) / BLOCK), start, bytes.subarray(done, done + BLOCK - start)];
  }
}

/** Every folder is this one. */
export class StandIn {
  /** @type {Map<string, KeptFile>} */
  #files = new Map();
  #database;

  /** Puts one in place if it is needed, or was once: the games stay where they are if the browser gains the real thing. */
  static async ifNeeded() {
    if (navigator.storage?.getDirectory !== undefined && !(await isInIndexedDB())) return null;
    const opening = indexedDB.open(STORE_NAME);
    opening.onupgradeneeded = () => opening.result.createObjectStore(BLOCKS);
    const folder = new StandIn(await resultOf(opening));
    Object.defineProperty(navigator, "storage", { value: { getDirectory: async () => folder } });
    Object.assign(self, { FileSystemFileHandle: KeptFile, FileSystemSyncAccessHandle: KeptFile });
    return folder;
  }

  /** @param {IDBDatabase} database */
  constructor(database) {
    this.#database = database;
  }

  /** Reads the files as the last tab to have them left them. */
  async load() {
    const store = this.#database.transaction(BLOCKS).objectStore(BLOCKS);
    const [keys, values] = await Promise.all([resultOf(store.getAllKeys()), resultOf(store.getAll())]);
    this.#files.clear();
    for (const [index, [name, number]] of /** @type {[string, number][]} */ (keys).entries()) {
      if (number === SIZE) this.#file(name).size = values[index];
      else this.#file(name).blocks.set(number, values[index]);
    }
  }

  async commit() {
    const changed = [...this.#files].filter(([, file]) => file.changed.size);
    if (!changed.length) return;
    const transaction = this.#database.transaction(BLOCKS, "readwrite", { durability: "strict" });
    const store = transaction.objectStore(BLOCKS);
    for (const [name, file] of changed) {
      for (const number of file.changed.add(SIZE)) {
        const value = number === SIZE ? file.size : file.blocks.get(number);
        if (value === undefined) store.delete([name, number]);
        else store.put(value, [name, number]);
      }
      file.changed.clear();
    }
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
  }

  async getDirectoryHandle() {
    return this;
  }

  /** @param {string} name */
  async getFileHandle(name) {
    // The pool's own lock is no slot, and lies in another folder.
    return name === ".lock" ? new KeptFile() : this.#file(name);
  }

  async *entries() {
    yield* this.#files;
  }

  /** @param {string} name */
  #file(name) {
    const file = this.#files.get(name) ?? new KeptFile();
    this.#files.set(name, file);
    return file;
  }
}
