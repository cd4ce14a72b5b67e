/** Forecasts any set of tasks under one arm, from the best source that each measure has. */
import type { PlanSettings, Source } from "@outturn/contracts/queries/planning";
import type { AgentPlan } from "@outturn/contracts/runs/values";
import { DEFAULT_ESTIMATOR, MEASURES } from "@outturn/contracts/values";
import type { Arm, Estimate, Measure, Quantiles, Task } from "@outturn/contracts/values";
import { BOOTSTRAP_SIZING, bootstrapOf, rounded, workScaleFrom, type Load } from "./bootstrap.ts";
import type { Evidence } from "./evidence.ts";
import { measureHabits, similarSessions, type MeasuredHabits } from "./habits.ts";
import { resolveModel, type ResolvedModel } from "./model.ts";
import { sumOf } from "./statistics.ts";

export const PLAN_SHAPE = "impl";

export const MIN_ATTEMPTS = 5;
/** Before calibration, half of the variance is taken to be an error in the level, which all steps share. */
const UNCALIBRATED_SHARED_PART = 0.5;

export interface LoadForecast {
  readonly task: Task;
  readonly bootstrap: Estimate;
  readonly estimate: Estimate;
  /** By measure: the part of the variance that a plan's steps share. */
  readonly sharedPart: Partial<Record<Measure, number>>;
}

export interface Forecaster extends ResolvedModel {
  readonly arm: Arm;
  readonly attempts: number;
  /** The best that any measure has. */
  readonly source: Source;
  readonly sources: Partial<Record<Measure, Source>>;
  readonly history: MeasuredHabits & { readonly sessions: number };
  readonly forecast: (load: Load, key?: string, grades?: Task["grades"]) => LoadForecast;
}

export function createForecaster(
  settings: Pick<PlanSettings, "harness" | "model" | "effort" | "project">,
  evidence: Evidence,
  shape = PLAN_SHAPE,
): Forecaster {
  const { harness, effort, project } = settings;
  const resolved = resolveModel(settings.model, harness, evidence);
  const arm = { harness, model: resolved.model, ...(effort !== undefined && { effort }) };
  const imported = similarSessions(
    evidence.sessions.filter(({ attempt }) => attempt === null),
    settings,
  );
  const history = { ...measureHabits(imported, []), sessions: imported.length };
  const historySizing = { habits: history.habits, workScale: workScaleFrom(imported) };

  const calibrate = (measure: Measure, bootstrap: Quantiles, task?: Task) =>
    evidence.calibration.forecast({ estimator: DEFAULT_ESTIMATOR, shape, measure, arm, task, bootstrap });
  const counts = new Map(MEASURES.map((measure) => [measure, calibrate(measure, { p50: 1, p80: 2 }).n]));
  const uncalibrated: Source = imported.length > 0 ? "history" : "bootstrap";
  const sourceOf = (measure: Measure): Source => ((counts.get(measure) ?? 0) >= MIN_ATTEMPTS ? "ledger" : uncalibrated);
  const measures = MEASURES.filter((measure) => measure !== "costUsd" || resolved.tariff);

  function forecast(load: Load, key?: string, grades?: Task["grades"]): LoadForecast {
    const briefChars = sumOf(load.flat(), ({ textChars }) => textChars);
    const task = {
      ...(key !== undefined && { key: key.slice(-1024) }),
      ...(project !== undefined && { project }),
      briefChars,
      ...(grades && { grades }),
    };
    const bootstrap = bootstrapOf(load, BOOTSTRAP_SIZING, resolved.tariff);
    const estimate = { ...bootstrapOf(load, historySizing, resolved.tariff) };
    const sharedPart: LoadForecast["sharedPart"] = {};
    for (const measure of measures) {
      const base = bootstrap[measure];
      sharedPart[measure] = UNCALIBRATED_SHARED_PART;
      if (sourceOf(measure) !== "ledger" || !base?.p50) continue;
      const { p50, p80, sharedLogSd, ownLogSd } = calibrate(measure, base, task);
      estimate[measure] = { p50: rounded(measure, p50), p80: rounded(measure, p80) };
      sharedPart[measure] = sharedLogSd ** 2 / (sharedLogSd ** 2 + ownLogSd ** 2) || 0;
    }
    return { task, bootstrap, estimate, sharedPart };
  }

  return {
    ...resolved,
    arm,
    attempts: Math.max(...counts.values()),
    source: measures.map(sourceOf).includes("ledger") ? "ledger" : uncalibrated,
    sources: Object.fromEntries(measures.map((measure) => [measure, sourceOf(measure)])),
    history,
    forecast,
  };
}

/** A planned estimate brought up to date. A measure with too few attempts keeps the figure that it was planned with. */
export function recalibrated(
  { bootstrap, estimate, ...work }: AgentPlan,
  calibration: Evidence["calibration"],
): Estimate {
  const latest = { ...estimate };
  for (const measure of MEASURES) {
    const base = bootstrap[measure];
    const learned = base?.p50 ? calibration.forecast({ ...work, measure, bootstrap: base }) : undefined;
    if (learned && learned.n >= MIN_ATTEMPTS)
      latest[measure] = { p50: rounded(measure, learned.p50), p80: rounded(measure, learned.p80) };
  }
  return latest;
}
