/** Reads changed files, on every core where there is enough to pay for starting threads. */
import * as Effect from "effect/Effect";
import * as Latch from "effect/Latch";
import type * as Scope from "effect/Scope";
import { CouldNotRun, messageOf } from "@outturn/contracts/errors";
import { threadsFor } from "./read-ahead.ts";
import { type Job, readJob, type Reading } from "./read-job.ts";
import { paysForThreads } from "./thread-pool.ts";

/** Gives the next readings, each file's in order, and an empty list at the end. */
export type Readers = Effect.Effect<Reading[], CouldNotRun>;

function inPlace(jobs: readonly Job[]): Readers {
  const readings = jobs.values().flatMap(readJob);
  return Effect.sync(() => Array.from({ length: 32 }).flatMap(() => readings.next().value ?? []));
}

const onThreads = Effect.fnUntraced(function* (jobs: readonly Job[]) {
  const pool = yield* Effect.acquireRelease(
    Effect.sync(() => threadsFor(jobs)),
    (threads) => Effect.promise(() => threads.stop()),
  );
  const changed = Latch.makeUnsafe();
  pool.onChange = () => changed.openUnsafe();
  const next: Readers = Effect.suspend(() => {
    if (pool.crash !== undefined)
      return Effect.fail(new CouldNotRun({ message: `A reader stopped: ${messageOf(pool.crash)}.` }));
    changed.closeUnsafe();
    const taken = pool.take();
    return taken.length === 0 && pool.running > 0 ? Effect.andThen(changed.await, next) : Effect.succeed(taken);
  });
  return next;
});

export const startReaders = (jobs: readonly Job[]): Effect.Effect<Readers, never, Scope.Scope> =>
  paysForThreads(jobs) ? onThreads(jobs) : Effect.succeed(inPlace(jobs));
