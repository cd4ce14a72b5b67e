/** What a run is waiting for. Every effect comes from here, and only once the view has caught up with the log. */
import {
  isDone,
  isLive,
  isSpent,
  latestAttempt,
  type RunRecord,
  type StepRecord,
} from "@outturn/contracts/runs/record";
import type { AttemptKey } from "@outturn/contracts/runs/values";
import { hasAttemptsLeft, notBeforeMs } from "./retries.ts";

export type Pending =
  | {
      readonly kind: "schedule";
      readonly key: AttemptKey;
      readonly step: StepRecord;
      readonly notBeforeMs: number;
      readonly withAgent: boolean;
    }
  | { readonly kind: "claim" | "result"; readonly key: AttemptKey; readonly step: StepRecord };

function toSchedule(run: RunRecord, nowMs: number): Pending[] {
  const done = new Set(run.steps.filter(isDone).map(({ id }) => id));
  const spent = new Set(run.steps.filter(isSpent).map(({ id }) => id));
  const ready = run.steps.filter(
    (step) =>
      !done.has(step.id) &&
      !isLive(step) &&
      step.failure === null &&
      step.after.every((id) => done.has(id) || (step.evenIfSpent && spent.has(id))),
  );
  return ready
    .map((step) => ({
      kind: "schedule" as const,
      key: { run: run.run, step: step.id, attempt: step.attempts.length + 1 },
      step,
      notBeforeMs: notBeforeMs(run, step, nowMs),
      // A step with no attempts left is only ready once a person has edited it, and then only its check runs.
      withAgent: step.agent !== undefined && hasAttemptsLeft(run, step),
    }))
    .toSorted((a, b) => a.notBeforeMs - b.notBeforeMs)
    .slice(0, Math.max(0, run.parallel - run.steps.filter(isLive).length));
}

/** `nowMs` bears only on when attempts are due. */
export function pending(run: RunRecord, nowMs = Number.POSITIVE_INFINITY): Pending[] {
  if (run.status !== "running") return [];
  const live = run.steps.filter(isLive).map((step): Pending => ({
    kind: latestAttempt(step)?.claim ? "result" : "claim",
    key: { run: run.run, step: step.id, attempt: step.attempts.length },
    step,
  }));
  return run.conclusion ? live : [...live, ...toSchedule(run, nowMs)];
}
