/** Reads changed files, on every core where there is enough to pay for starting threads. */
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import * as Effect from "effect/Effect";
import * as Latch from "effect/Latch";
import type * as Scope from "effect/Scope";
import { CouldNotRun, messageOf } from "@outturn/contracts/errors";
import { type Job, readJob, type Reading } from "./read-job.ts";
import type { ThreadData } from "./reader-thread.ts";

const THREADS_FROM_BYTES = 8 << 20;
const MAX_THREADS = 4;
const MAX_UNTAKEN_READINGS = 256;

/** Gives the next readings, each file's in order, and an empty list at the end. */
export type Readers = Effect.Effect<Reading[], CouldNotRun>;

function inPlace(jobs: readonly Job[]): Readers {
  const readings = jobs.values().flatMap(readJob);
  return Effect.sync(() => Array.from({ length: 32 }).flatMap(() => readings.next().value ?? []));
}

const sharedCounter = (value: number) => new Int32Array(new SharedArrayBuffer(4)).fill(value);

const onThreads = Effect.fnUntraced(function* (jobs: readonly Job[]) {
  const workerData: ThreadData = { jobs, nextJob: sharedCounter(0), credit: sharedCounter(MAX_UNTAKEN_READINGS) };
  const changed = Latch.makeUnsafe();
  let running = Math.min(availableParallelism(), MAX_THREADS, jobs.length);
  let arrived: Reading[] = [];
  let crash: unknown;

  const start = () =>
    new Worker(new URL("./reader-thread.js", import.meta.url), { workerData })
      .on("message", (reading: Reading) => {
        arrived.push(reading);
        changed.openUnsafe();
      })
      .on("error", (error: unknown) => (crash = error))
      .on("exit", () => {
        running--;
        changed.openUnsafe();
      });
  yield* Effect.acquireRelease(
    Effect.sync(() => Array.from({ length: running }, start)),
    (threads) => Effect.promise(() => Promise.all(threads.map((thread) => thread.terminate()))),
  );

  const next: Readers = Effect.suspend(() => {
    if (crash !== undefined) return Effect.fail(new CouldNotRun({ message: `A reader stopped: ${messageOf(crash)}.` }));
    changed.closeUnsafe();
    if (arrived.length === 0 && running > 0) return Effect.andThen(changed.await, next);
    const taken = arrived;
    arrived = [];
    Atomics.add(workerData.credit, 0, taken.length);
    Atomics.notify(workerData.credit, 0);
    return Effect.succeed(taken);
  });
  return next;
});

export const startReaders = (jobs: readonly Job[]): Effect.Effect<Readers, never, Scope.Scope> =>
  jobs.reduce((sum, job) => sum + job.bytes, 0) < THREADS_FROM_BYTES ? Effect.succeed(inPlace(jobs)) : onThreads(jobs);
