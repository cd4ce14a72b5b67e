/** Forecasts each sample from the earlier ones of its history, by the code that makes live estimates, and scores it. */
import type { BacktestSummary } from "@outturn/contracts/queries/calibrator";
import type { Method, Quantiles } from "@outturn/contracts/values";
import { type Calibration, createCalibration, givesRatio, type Sample } from "../calibration/calibration.ts";
import { addToScore, coverageOf, emptyScore } from "../calibration/score.ts";

export interface PastRun extends Sample {
  /** Each history is a separate log that starts empty. */
  readonly history: string;
}

export interface Backtest {
  /** The chosen method's forecasts, a row a run. */
  readonly rows: readonly Quantiles[];
  readonly summary: BacktestSummary;
  /** Both methods, and the bootstrap left as it was. */
  readonly methods: Record<Method | "bootstrap", BacktestSummary>;
}

function forecastInTurn(runs: readonly PastRun[], method: Method): Quantiles[] {
  const lastOf = new Map(runs.map((run) => [run.history, run]));
  const calibrations = new Map<string, Calibration>();
  return runs.map((run) => {
    const calibration = calibrations.get(run.history) ?? createCalibration(method);
    const { p50, p80 } = calibration.forecast(run);
    calibration.learn(run);
    if (lastOf.get(run.history) === run) calibrations.delete(run.history);
    else calibrations.set(run.history, calibration);
    return { p50, p80 };
  });
}

function summarise(runs: readonly PastRun[], forecasts: readonly Quantiles[]): BacktestSummary {
  const score = emptyScore();
  for (const [index, forecast] of forecasts.entries()) {
    const run = runs[index];
    if (run && givesRatio(run)) addToScore(score, forecast, run.actual, run.lowerBound);
  }
  return { n: score.n, loss: score.n > 0 ? score.lossSum / score.n : null, coverage: coverageOf(score) };
}

/** A run whose actual is not above zero gets a forecast, but is neither scored nor learned from. */
export function backtest(runs: readonly PastRun[], method: Method): Backtest {
  const forecasts = { adaptive: forecastInTurn(runs, "adaptive"), shrink: forecastInTurn(runs, "shrink") };
  const bootstraps = runs.map((run) => run.bootstrap);
  const methods = {
    adaptive: summarise(runs, forecasts.adaptive),
    shrink: summarise(runs, forecasts.shrink),
    bootstrap: summarise(runs, bootstraps),
  };
  return { rows: forecasts[method], summary: methods[method], methods };
}
