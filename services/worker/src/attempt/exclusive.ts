import { hash } from "node:crypto";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import * as Effect from "effect/Effect";
import * as Option from "effect/Option";
import * as Scope from "effect/Scope";
import { tryLock } from "@outturn/projection/lock";
import type { Worker } from "./attempt.ts";

const RETRY_MS = 40;

/** Runs `work` once nothing else of this name is running, in any of this home's workers. */
export const exclusively = Effect.fnUntraced(function* <Value, Fault, Needs>(
  { workFolder }: Worker,
  name: string,
  work: Effect.Effect<Value, Fault, Needs>,
) {
  const folder = join(workFolder, "locks");
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const file = join(folder, hash("sha256", name).slice(0, 24));
  for (;;) {
    const done = yield* Effect.scopedWith((scope) =>
      tryLock(file, 0).pipe(
        Scope.provide(scope),
        Effect.flatMap((held) => (held ? Effect.asSome(work) : Effect.succeedNone)),
      ),
    );
    if (Option.isSome(done)) return done.value;
    yield* Effect.sleep(RETRY_MS * (1 + Math.random()));
  }
});
