/** A thread that takes files from a shared list until none is left. */
import { parentPort, workerData } from "node:worker_threads";
import { type Job, readJob } from "./read-job.ts";

export interface ThreadData {
  readonly jobs: readonly Job[];
  readonly nextJob: Int32Array;
  /** How many more readings the threads may send before the log has taken some. */
  readonly credit: Int32Array;
}

const { jobs, nextJob, credit } = workerData as ThreadData;

for (;;) {
  const index = Atomics.add(nextJob, 0, 1);
  const job = jobs[index];
  if (!job) break;
  for (const reading of readJob(job, index)) {
    for (let left = Atomics.load(credit, 0); left <= 0; left = Atomics.load(credit, 0)) Atomics.wait(credit, 0, left);
    Atomics.sub(credit, 0, 1);
    parentPort?.postMessage(reading, reading.kind === "batch" ? [reading.body.buffer] : []);
  }
}
