/** Takes turns with other Outturn processes in one repository. A holder keeps its lock fresh, so a dead one's expires. */
import { mkdirSync, rmSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import * as Effect from "effect/Effect";
import { codeOf } from "@outturn/contracts/errors";
import { io } from "../io.ts";

const REFRESH_MS = 1000;
const STALE_MS = 10_000;
const POLL_MS = 15;

function take(lock: string): boolean {
  const refreshedMs = statSync(lock, { throwIfNoEntry: false })?.mtimeMs;
  if (refreshedMs !== undefined && Math.abs(Date.now() - refreshedMs) > STALE_MS) release(lock);
  try {
    mkdirSync(lock);
    return true;
  } catch (cause) {
    if (codeOf(cause) === "EEXIST") return false;
    throw cause;
  }
}

const release = (lock: string) => rmSync(lock, { recursive: true, force: true });

/** Holds the lock of that name, in the repository's common folder, until the scope closes. */
export const holdLock = Effect.fnUntraced(function* (common: string, name: string) {
  const lock = join(common, `outturn-${name}.lock`);
  const tryToTake = Effect.acquireRelease(
    io(`lock ${lock}`, () => take(lock)),
    (taken) => Effect.sync(() => taken && release(lock)),
  );
  while (!(yield* tryToTake)) yield* Effect.sleep(POLL_MS);
  yield* io(`refresh ${lock}`, () => utimesSync(lock, new Date(), new Date())).pipe(
    Effect.ignore,
    Effect.delay(REFRESH_MS),
    Effect.forever,
    Effect.forkScoped,
  );
});
