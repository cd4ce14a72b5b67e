/** The record of forecasts against the actuals that followed them. */
import type { Coverage } from "@outturn/contracts/queries/calibrator";
import type { Quantiles } from "@outturn/contracts/values";

export interface Score {
  n: number;
  lowerBounds: number;
  lossSum: number;
  readonly held: { p50: number; p80: number };
  readonly missed: { p50: number; p80: number };
}

const LEVELS = [
  ["p50", 0.5],
  ["p80", 0.8],
] as const;

/** A forecast that equals its actual held, whichever way the logarithms were rounded. */
const ROUNDING = 1e-9;

export const emptyScore = (): Score => ({
  n: 0,
  lowerBounds: 0,
  lossSum: 0,
  held: { p50: 0, p80: 0 },
  missed: { p50: 0, p80: 0 },
});

/** A lower bound above a quantile is a miss. One below it settles nothing, and costs nothing. */
export function addToScore(score: Score, forecast: Quantiles, actual: number, lowerBound: boolean): void {
  score.n += 1;
  if (lowerBound) score.lowerBounds += 1;
  for (const [quantile, level] of LEVELS) {
    const error = Math.log(actual) - Math.log(forecast[quantile]);
    if (error > ROUNDING) {
      score.missed[quantile] += 1;
      score.lossSum += (level * error) / LEVELS.length;
    } else if (!lowerBound) {
      score.held[quantile] += 1;
      score.lossSum += ((1 - level) * Math.abs(error)) / LEVELS.length;
    }
  }
}

const share = (held: number, missed: number): number | null => (held + missed > 0 ? held / (held + missed) : null);

export const coverageOf = ({ held, missed }: Score): Coverage => ({
  p50: share(held.p50, missed.p50),
  p80: share(held.p80, missed.p80),
});

export const scoredOf = ({ held, missed }: Score): number => held.p80 + missed.p80;
