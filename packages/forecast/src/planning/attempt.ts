/** The estimate that `begin` records. */
import type { AttemptEstimate, AttemptQuestion } from "@outturn/contracts/queries/planning";
import type { SessionRow } from "@outturn/contracts/queries/rows";
import { DEFAULT_ESTIMATOR } from "@outturn/contracts/values";
import { TYPICAL_TASKS } from "./bootstrap.ts";
import { allowanceOf } from "./estimate.ts";
import type { Evidence } from "./evidence.ts";
import { createForecaster } from "./forecaster.ts";

const AT_WORK_MS = 300_000;

/** The agent that asks has only just written to its transcript. Among several at work, it is the one in this project. */
function askingSession({ settings, arm }: AttemptQuestion, { sessions, nowMs }: Evidence): SessionRow | undefined {
  const possible = sessions.filter(({ harness, model }) => model !== null && harness === (arm.harness ?? harness));
  const isHere = (row: SessionRow) =>
    row.project === settings.project && nowMs - Date.parse(row.lastActiveAt) < AT_WORK_MS;
  return possible.find(isHere) ?? possible[0];
}

export function attemptEstimateOf(question: AttemptQuestion, evidence: Evidence): AttemptEstimate {
  const { settings, shape, arm, work } = question;
  const seen = askingSession(question, evidence) ?? settings;
  const forecaster = createForecaster(
    {
      ...settings,
      harness: seen.harness,
      model: arm.model ?? seen.model ?? undefined,
      effort: arm.effort ?? (arm.model === undefined ? seen.effort : undefined) ?? undefined,
    },
    evidence,
    shape,
  );
  const { task, bootstrap, estimate } = forecaster.forecast([work?.tasks ?? TYPICAL_TASKS], work?.key);
  return {
    arm: forecaster.arm,
    task: work ? task : { project: task.project },
    bootstrap,
    estimate,
    estimator: DEFAULT_ESTIMATOR,
    allowanceTokens: allowanceOf(settings),
    calibration: { source: forecaster.source, method: settings.method, n: forecaster.attempts },
  };
}
