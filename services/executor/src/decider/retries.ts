/** Whether and when a step is tried again. Every kind of retry has a bound. */
import { latestAttempt, type RunRecord, type StepRecord } from "@outturn/contracts/runs/record";
import { type AttemptResult, type Ending, USES_AN_ATTEMPT } from "@outturn/contracts/runs/values";

/** These cost no attempt, so they have bounds of their own, which a resume lifts. */
const MAX_LOST = 8;
const MAX_LIMITED = 24;

const FIRST_BACKOFF_MS = 1000;
const MAX_BACKOFF_MS = 300_000;
const UNSTATED_LIMIT_MS = 30_000;
const MAX_UNSTATED_LIMIT_MS = 1_800_000;
/** Weekly limits are the longest. */
const MAX_PAUSE_MS = 8 * 86_400_000;

export const attemptsUsed = (step: StepRecord): number =>
  step.attempts.filter(({ estimate, result }) => estimate && result && USES_AN_ATTEMPT.has(result.ending)).length;

export const hasAttemptsLeft = (run: RunRecord, step: StepRecord): boolean => attemptsUsed(step) < run.budget.attempts;

const inThisRound = (run: RunRecord, step: StepRecord, ending: Ending): number =>
  step.attempts.filter(({ round, result }) => round === run.round && result?.ending === ending).length;

/** Why an open step that has no live attempt gets no other, if it does not. */
export function reasonToGiveUp(run: RunRecord, step: StepRecord): string | undefined {
  const latest = latestAttempt(step);
  if (!latest?.result) return undefined;
  const { ending, reason = "" } = latest.result;
  const broken = ending === "blocked" || (!step.agent && USES_AN_ATTEMPT.has(ending));
  if (broken && latest.round === run.round) return reason;
  if (inThisRound(run, step, "lost") >= MAX_LOST) return `Its worker was lost ${MAX_LOST} times.`;
  if (inThisRound(run, step, "limited") >= MAX_LIMITED) return `It met a rate or usage limit ${MAX_LIMITED} times.`;
  if (!step.agent || step.edited || hasAttemptsLeft(run, step)) return undefined;
  const used = attemptsUsed(step);
  return `${reason} It has used ${used === 1 ? "its one attempt" : `all ${used} of its attempts`}.`.trim();
}

/** The time before which a step's next attempt does not start. A clock that was set back past a failure ends its wait. */
export function notBeforeMs(run: RunRecord, step: StepRecord, nowMs: number): number {
  const latest = latestAttempt(step);
  const backsOff =
    latest?.round === run.round && (latest.result?.ending === "failed" || latest.result?.ending === "timed-out");
  const backoffMs = Math.min(MAX_BACKOFF_MS, FIRST_BACKOFF_MS * 4 ** Math.max(0, attemptsUsed(step) - 1));
  const failedAtMs = backsOff ? (latest.endedAtMs ?? 0) : 0;
  return Math.max(step.agent ? run.pausedUntilMs : 0, backsOff && failedAtMs <= nowMs ? failedAtMs + backoffMs : 0);
}

/** Until when a limit pauses the run. A reset that is not stated, or is already past, is waited for ever longer. */
export function pausedUntilMs(run: RunRecord, step: StepRecord, { resetsAtMs }: AttemptResult, timeMs: number): number {
  const doubling = 2 ** inThisRound(run, step, "limited");
  if (resetsAtMs === undefined) return timeMs + Math.min(MAX_UNSTATED_LIMIT_MS, UNSTATED_LIMIT_MS * doubling);
  if (resetsAtMs > timeMs) return Math.min(resetsAtMs, timeMs + MAX_PAUSE_MS);
  return timeMs + Math.min(MAX_UNSTATED_LIMIT_MS, FIRST_BACKOFF_MS * doubling);
}
