/** The Worker that searches. Its first message starts it, and it hears of new jobs between slices. */

import load, { JobRunner } from "patience:solver";
import { unpacked } from "./module.js";

/** @import { FromSolver, ToSolver } from "../messages.js" */

/** @param {FromSolver} message */
const tell = (message) => postMessage(message);

/** @type {Promise<JobRunner>} */
let started;
let isWorking = false;

// The page answers an error by starting another Worker.
self.onmessage = ({ data: compiled }) => {
  started = start(compiled);
  self.onmessage = ({ data }) => hear(data).catch(reportError);
};

/** @param {WebAssembly.Module | null} compiled by the Worker before this one, if there was any */
async function start(compiled) {
  const module = compiled ?? (await WebAssembly.compileStreaming(fetch(MODULE).then(unpacked)));
  if (!compiled) tell({ type: "compiled", module });
  await load({ module_or_path: module });
  return new JobRunner();
}

/** @param {ToSolver} message */
async function hear(message) {
  const runner = await started;
  if (message.type === "job") runner.submit(message.job, message.text);
  else runner.abandon(message.job);
  if (isWorking) return;
  isWorking = true;
  while (isWorking) {
    await new Promise((resume) => setTimeout(resume));
    isWorking = workOneSlice(runner);
  }
}

/**
 * Says whether there was a job to work on.
 * @param {JobRunner} runner
 */
function workOneSlice(runner) {
  const job = runner.choose();
  tell({ type: "working", job });
  runner.work();
  for (let ended = runner.ended(); ended; ended = runner.ended()) {
    tell({ type: "outcome", job: ended.job, outcome: ended.outcome });
  }
  return job !== undefined;
}
