/** The Worker that searches. It hears of new jobs between slices. */

import load, { JobRunner } from "patience:solver";
import { fetchModule } from "./module.js";

/** @import { FromSolver, ToSolver } from "../messages.js" */

/** @param {FromSolver} message */
const tell = (message) => postMessage(message);

const started = load({ module_or_path: fetchModule() }).then(() => new JobRunner());
let isWorking = false;

// The page answers an error by starting another Worker.
self.onmessage = ({ data }) => hear(data).catch(reportError);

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
