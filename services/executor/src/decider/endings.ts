import type { RunEvent } from "@outturn/contracts/events/runs";
import { attemptName } from "@outturn/contracts/runs/names";
import { latestAttempt, type RunRecord, type StepRecord } from "@outturn/contracts/runs/record";
import type { AttemptResult, Ending } from "@outturn/contracts/runs/values";
import type { Outcome } from "@outturn/contracts/values";
import { pausedUntilMs } from "./retries.ts";

/** For the calibrator, all that was cut short is a lower bound. */
const OUTCOMES: Record<Ending, Outcome> = {
  succeeded: "succeeded",
  failed: "failed",
  blocked: "failed",
  checkpointed: "checkpointed",
  "timed-out": "stopped",
  limited: "stopped",
  lost: "stopped",
  stopped: "stopped",
};

/** The events with which a step's live attempt ends. */
export function endingEvents(run: RunRecord, step: StepRecord, result: AttemptResult, timeMs: number): RunEvent[] {
  const key = { run: run.run, step: step.id, attempt: step.attempts.length };
  const events: RunEvent[] = [
    { type: "outturn.attempt.finished.v1", data: { step: step.id, attempt: key.attempt, result } },
  ];
  if (latestAttempt(step)?.estimate) {
    const timed = result.agentSeconds !== undefined && result.ending !== "blocked";
    const actual = timed ? { wallSeconds: result.agentSeconds } : undefined;
    events.push({
      type: "outturn.attempt.ended.v1",
      data: { attempt: attemptName(key), outcome: OUTCOMES[result.ending], error: result.reason, actual },
    });
  }
  if (result.ending === "limited")
    events.push({ type: "outturn.run.paused.v1", data: { untilMs: pausedUntilMs(run, step, result, timeMs) } });
  return events;
}
