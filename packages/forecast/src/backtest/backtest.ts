/** Forecasts each sample from the earlier ones of its history, by the code that makes live estimates, and scores it. */
import type { Coverage } from "@outturn/contracts/queries/calibrator";
import type { Measure, Method, Quantiles } from "@outturn/contracts/values";
import { type Calibration, createCalibration, givesRatio, type Sample } from "../calibration/calibration.ts";
import { addToScore, coverageOf, emptyScore, scoredOf } from "../calibration/score.ts";

export interface PastRun extends Sample {
  /** Each history is a separate log that starts empty. */
  readonly history?: string;
}

interface Summary {
  readonly n: number;
  /** The mean pinball loss of p50 and p80 on the log scale. Null where nothing was scored. */
  readonly loss: number | null;
  readonly coverage: Coverage;
  /** The runs that `coverage.p80` rests on. */
  readonly scored: number;
}

/** Both methods, and the bootstrap left as it was. */
export type Scores = Record<Method | "bootstrap", Summary>;

export interface Backtest {
  /** The chosen method's forecasts, a row a run. */
  readonly rows: readonly Quantiles[];
  readonly summary: Summary;
  readonly methods: Scores;
  readonly measures: Partial<Record<Measure, Scores>>;
}

function forecastInTurn(runs: readonly PastRun[], method: Method): Quantiles[] {
  const lastOf = new Map(runs.map((run) => [run.history, run]));
  const calibrations = new Map<string | undefined, Calibration>();
  return runs.map((run) => {
    const calibration = calibrations.get(run.history) ?? createCalibration(method);
    const { p50, p80 } = calibration.forecast(run);
    calibration.learn(run);
    if (lastOf.get(run.history) === run) calibrations.delete(run.history);
    else calibrations.set(run.history, calibration);
    return { p50, p80 };
  });
}

function summarise(runs: readonly PastRun[], forecasts: readonly Quantiles[], measure?: Measure): Summary {
  const score = emptyScore();
  for (const [index, forecast] of forecasts.entries()) {
    const run = runs[index];
    if (!run || !givesRatio(run) || (measure && run.measure !== measure)) continue;
    addToScore(score, forecast, run.actual, run.lowerBound);
  }
  return {
    n: score.n,
    loss: score.n > 0 ? score.lossSum / score.n : null,
    coverage: coverageOf(score),
    scored: scoredOf(score),
  };
}

/** A run whose actual is not above zero gets a forecast, but is neither scored nor learned from. */
export function backtest(runs: readonly PastRun[], method: Method): Backtest {
  const forecasts = { adaptive: forecastInTurn(runs, "adaptive"), shrink: forecastInTurn(runs, "shrink") };
  const bootstraps = runs.map((run) => run.bootstrap);
  const scoresOf = (measure?: Measure): Scores => ({
    adaptive: summarise(runs, forecasts.adaptive, measure),
    shrink: summarise(runs, forecasts.shrink, measure),
    bootstrap: summarise(runs, bootstraps, measure),
  });
  const methods = scoresOf();
  const seen = [...new Set(runs.map(({ measure }) => measure))];
  const measures = Object.fromEntries(seen.map((measure) => [measure, scoresOf(measure)]));
  return { rows: forecasts[method], summary: methods[method], methods, measures };
}
