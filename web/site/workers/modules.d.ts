/** What `bindings/wasm` exports, and what `scripts/build-site.js` fills in. */

declare module "patience:table" {
  export default function load(options: { module_or_path: Promise<Response> }): Promise<unknown>;

  export class Files {
    static take(directory: string): Promise<Files>;
    release(): void;
  }

  export interface Answer {
    status: number;
    kind: string;
    file?: string;
    job?: number;
    body: Uint8Array<ArrayBuffer>;
    free(): void;
  }

  export class Engine {
    constructor(address: string);
    open(): void;
    openCopy(): void;
    openEmpty(): void;
    close(): void;
    ask(method: string, address: string, body: Uint8Array, isJson: boolean): Answer;
    resume(job: number, outcome: string): Answer;
    forget(job: number): void;
    backgroundJob(): Answer | undefined;
  }
}

declare module "patience:solver" {
  export default function load(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;

  export class JobRunner {
    submit(job: number, text: Uint8Array): void;
    abandon(job: number): void;
    choose(): number | undefined;
    work(): void;
    ended(): { job: number; outcome: string } | undefined;
  }
}

/** The address of the Worker's own WebAssembly. */
declare const MODULE: string;
/** The whole site: the text of its index, and the hash of each other file. */
declare const RELEASE: { version: string; index: string; files: Record<string, string> };
