/** What the page and its Workers say to each other. */

export interface Question {
  method: string;
  /** A route's path and query. */
  address: string;
  /** A string is JSON. */
  body?: string | Blob;
}

export interface Reply {
  status: number;
  kind: string;
  /** The name to save the body under. */
  file?: string;
  body: Uint8Array<ArrayBuffer>;
}

/** Why moves are not being stored. */
export type Trouble = "refused" | "full" | "unreadable" | "other-tab";

export type ToTable =
  | ({ type: "ask"; id: number } & Question)
  | { type: "abort"; id: number }
  | { type: "visibility"; isHidden: boolean }
  | Outcome;

export type FromTable =
  ({ type: "reply"; id: number } & Reply) | { type: "trouble"; trouble: Trouble | null; cause?: string } | ToSolver;

export type ToSolver = { type: "job"; job: number; text: Uint8Array } | { type: "abandon"; job: number };

/** `working` comes before each slice, during which the Worker hears nothing. */
export type FromSolver =
  { type: "working"; job: number | undefined } | { type: "compiled"; module: WebAssembly.Module } | Outcome;

export interface Outcome {
  type: "outcome";
  job: number;
  /** A Rust `Result` as JSON. */
  outcome: string;
}
