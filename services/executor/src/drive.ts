/** Does what the runs are waiting for: schedules the attempts that are due, and gives up those whose lease ran out. */
import * as Effect from "effect/Effect";
import { request } from "@outturn/bus/request";
import { Activity } from "@outturn/bus/serve";
import { Calibrate } from "@outturn/contracts/queries/calibrator";
import { attemptName } from "@outturn/contracts/runs/names";
import type { AttemptKey } from "@outturn/contracts/runs/values";
import type { Projection } from "@outturn/projection/projection";
import { type Pending, pending } from "./decider/pending.ts";
import type { Execute } from "./execute.ts";
import type { Leases } from "./leases.ts";
import { spendingOf } from "./spending.ts";
import type { Runs } from "./view.ts";

const BUSY_LOOK_MS = 1000;
const IDLE_LOOK_MS = 30_000;
const NOTHING_SPENT = { costUsd: 0, totalTokens: 0 };

type Due = Extract<Pending, { kind: "schedule" }>;

/** Without a calibrator the planned estimate stands. Without a ledger no agent starts, since its budget is unknown. */
const schedule = Effect.fnUntraced(function* (execute: Execute, { key, step: { agent }, withAgent }: Due) {
  const calibrated =
    agent && withAgent && !agent.stated
      ? yield* Effect.orElseSucceed(request(Calibrate, agent), () => undefined)
      : undefined;
  const spent = withAgent ? (yield* spendingOf(key.run)).spent : NOTHING_SPENT;
  const command = {
    type: "schedule",
    step: key.step,
    attempt: key.attempt,
    estimate: calibrated?.estimate,
    spent,
  } as const;
  yield* execute(key.run, crypto.randomUUID(), command);
});

const giveUp = (execute: Execute, { run, ...attempt }: AttemptKey) =>
  execute(run, crypto.randomUUID(), {
    type: "finish",
    ...attempt,
    result: { ending: "lost", reason: "Its worker stopped answering." },
  });

/** One run's trouble must not hold up the others. It is tried again at the next look. */
const reported = <Needs>(
  key: AttemptKey,
  effect: Effect.Effect<unknown, { readonly _tag: string; readonly message: string }, Needs>,
) =>
  Effect.catch(Effect.asVoid(effect), (fault) =>
    fault._tag === "Refused" ? Effect.void : Effect.logWarning(`${attemptName(key)}: ${fault.message}`),
  );

export const drive = Effect.fnUntraced(function* (projection: Projection<Runs>, execute: Execute, leases: Leases) {
  const activity = yield* Activity;
  const look = Effect.gen(function* () {
    const { runs, position } = yield* projection.read((view, at) => ({ runs: view.running(), position: at }));
    if (runs.length === 0) return yield* projection.passes(position, IDLE_LOOK_MS);
    const nowMs = Date.now();
    const waiting = runs.flatMap((run) => pending(run, nowMs));
    const toSchedule = waiting.filter((item) => item.kind === "schedule");
    const expired = leases.expired(waiting.filter(({ kind }) => kind === "result").map(({ key }) => key));
    const effects = [
      ...expired.map((key) => reported(key, giveUp(execute, key))),
      ...toSchedule.filter((due) => due.notBeforeMs <= nowMs).map((due) => reported(due.key, schedule(execute, due))),
    ];
    const waitMs = Math.min(BUSY_LOOK_MS, ...toSchedule.map((due) => due.notBeforeMs - nowMs).filter((ms) => ms > 0));
    return yield* activity(
      Effect.andThen(Effect.all(effects, { concurrency: 8 }), projection.passes(position, waitMs)),
    );
  });
  return yield* look.pipe(
    // A copy that was cut off has missed heartbeats that the others heard.
    Effect.tapError(() => Effect.sync(leases.forget)),
    Effect.catchCause((cause) =>
      Effect.andThen(Effect.logWarning("The executor will look again.", cause), Effect.sleep(BUSY_LOOK_MS)),
    ),
    Effect.forever,
  );
});
