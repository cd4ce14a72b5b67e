/** The executor's side of a worker's life: waiting, claiming, heartbeats and results. */
import * as Effect from "effect/Effect";
import { serve } from "@outturn/bus/serve";
import {
  type Assignment,
  AwaitWork,
  ClaimAttempt,
  FinishAttempt,
  RenewLease,
} from "@outturn/contracts/queries/executor";
import { attemptName } from "@outturn/contracts/runs/names";
import { latestAttempt, type RunRecord } from "@outturn/contracts/runs/record";
import type { AttemptKey } from "@outturn/contracts/runs/values";
import type { Projection } from "@outturn/projection/projection";
import { haltOfAgent } from "./decider/budget.ts";
import { pending } from "./decider/pending.ts";
import type { Execute } from "./execute.ts";
import type { Leases } from "./leases.ts";
import { spendingOf } from "./spending.ts";
import type { Runs } from "./view.ts";

const AWAIT_WORK_MS = 5000;
const HEARTBEAT_MS = 1000;

interface Offer {
  readonly publisher: string;
  readonly lanes?: readonly string[] | undefined;
}

/** A step that needs the operator's repository is in no lane, since no other worker could take it. */
const claimable = (runs: readonly RunRecord[], { publisher, lanes = [] }: Offer): AttemptKey[] =>
  runs.flatMap((run) =>
    pending(run)
      .filter(({ kind, step }) => kind === "claim" && (run.operator === publisher || (run.portable && !step.atHome)))
      .filter(({ step }) => run.lane === undefined || step.atHome || lanes.includes(run.lane))
      .map(({ key }) => key),
  );

/** What an earlier sending of the same claim was given. */
const alreadyGiven = (runs: readonly RunRecord[], claim: string): Assignment | undefined =>
  runs.flatMap((record) =>
    pending(record).flatMap(({ key, step, kind }) =>
      kind === "result" && latestAttempt(step)?.claim?.id === claim ? [{ key, record }] : [],
    ),
  )[0];

export const serveWorkers = Effect.fnUntraced(function* (
  { read, passes }: Projection<Runs>,
  execute: Execute,
  leases: Leases,
) {
  const awaitWork = Effect.fnUntraced(function* (offer: Offer) {
    for (const deadline = performance.now() + AWAIT_WORK_MS; performance.now() < deadline;) {
      const { available, position } = yield* read((runs, at) => ({
        available: claimable(runs.running(), offer).length > 0,
        position: at,
      }));
      if (available) return { available };
      yield* passes(position, deadline - performance.now());
    }
    return { available: false };
  });

  const claim = Effect.fnUntraced(function* ({
    worker,
    command,
    ...offer
  }: Offer & { worker: string; command: string }) {
    const running = yield* read((runs) => runs.running());
    let assignment = alreadyGiven(running, command);
    for (const key of claimable(running, offer)) {
      assignment ??= yield* execute(key.run, command, {
        type: "claim",
        step: key.step,
        attempt: key.attempt,
        worker,
        claim: command,
      }).pipe(
        Effect.map(({ record }) => alreadyGiven([record], command)),
        Effect.catchTag("Refused", () => Effect.undefined),
      );
    }
    return { assignment: assignment ?? null };
  });

  const haltOf = Effect.fnUntraced(function* (run: RunRecord, key: AttemptKey, seconds: number | undefined) {
    if (run.conclusion?.status === "cancelled") return { by: "cancel", reason: "The run was cancelled." } as const;
    if (seconds === undefined) return undefined;
    const { spent, peakOf } = yield* spendingOf(run.run);
    const halt = haltOfAgent(run, spent, { seconds, peakContextTokens: peakOf(attemptName(key)) });
    if (halt?.by === "budget") yield* execute(run.run, crypto.randomUUID(), { type: "charge", spent });
    return halt;
  });

  yield* serve(AwaitWork, awaitWork, { passive: true });
  yield* serve(ClaimAttempt, claim);
  yield* serve(
    RenewLease,
    Effect.fnUntraced(function* ({ key, agentSeconds, after }) {
      leases.renew(key);
      const heardAtMs = performance.now();
      if (after !== undefined) yield* passes(after, HEARTBEAT_MS);
      const { run, position } = yield* read((runs, at) => ({ run: runs.get(key.run), position: at }));
      const held =
        run !== undefined &&
        pending(run).some((item) => item.kind === "result" && attemptName(item.key) === attemptName(key));
      const seconds = agentSeconds === undefined ? undefined : agentSeconds + (performance.now() - heardAtMs) / 1000;
      return { held, halt: (held ? yield* haltOf(run, key, seconds) : undefined) ?? null, position };
    }),
    // Each copy keeps its own leases, so each must hear every heartbeat.
    { everyCopy: true },
  );
  yield* serve(FinishAttempt, ({ key: { run, ...attempt }, result }) =>
    execute(run, `finish ${attempt.step}/${attempt.attempt}`.slice(-1024), { type: "finish", ...attempt, result }).pipe(
      Effect.as({ accepted: true }),
      Effect.catchTag("Refused", () => Effect.succeed({ accepted: false })),
    ),
  );
});
