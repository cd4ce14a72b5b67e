/** A new home's first import can start reading before there is a log to write to, since no file has a cursor yet. */
import type { Job } from "./read-job.ts";
import { survey } from "./survey.ts";
import { paysForThreads, ThreadPool } from "./thread-pool.ts";

/** The command that was expected may have been interrupted. */
const UNCLAIMED_FOR_MS = 30_000;

let started: ThreadPool | undefined;

function giveUp(): void {
  void started?.stop();
  started = undefined;
}

export function readAhead(paths: readonly string[]): void {
  const { jobs } = survey(paths, new Map());
  if (!paysForThreads(jobs)) return;
  started = new ThreadPool(jobs);
  setTimeout(giveUp, UNCLAIMED_FOR_MS).unref();
}

/** A file that has changed since may have been read without its latest lines, so then all are read again. */
const isSame = (early: Job | undefined, job: Job): boolean =>
  early?.file === job.file && early.stamp === job.stamp && job.previous === undefined;

/** The threads that were started for just these jobs, or else new ones. */
export function threadsFor(jobs: readonly Job[]): ThreadPool {
  const early = started;
  if (early?.jobs.length === jobs.length && jobs.every((job, index) => isSame(early.jobs[index], job))) {
    started = undefined;
    return early;
  }
  giveUp();
  return new ThreadPool(jobs);
}
