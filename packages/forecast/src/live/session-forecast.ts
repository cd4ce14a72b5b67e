/** From a session's turns so far: its final peak and cost, and the chance that it passes its allowance. */
import type { SessionForecast } from "@outturn/contracts/queries/calibrator";
import type { Quantiles } from "@outturn/contracts/values";
import { chanceAbove, type Outcome, outcomesOf, type Precedent, quantileOf } from "./outcomes.ts";

/** A finished session's peak and cost so far at each of its turns. The costs are empty where they are not known. */
export interface Trajectory {
  readonly peakContextTokens: readonly number[];
  readonly costUsd: readonly number[];
}

export interface SessionSoFar {
  readonly turns: number;
  readonly peakContextTokens: number;
  /** Null where a call is unpriced. */
  readonly costUsd: number | null;
  readonly allowanceTokens: number | null;
}

/** The prior: cost grows in step with the turns, and context, which is read most at the start, as their root. */
const PRIOR_EXPONENTS = { peakContextTokens: 0.5, costUsd: 1 };

const MIN_SESSIONS_FOR_HISTORY = 5;

function precedentsOf(others: readonly Trajectory[], measure: keyof Trajectory, turns: number): Precedent[] {
  return others
    .map((other) => ({ atTurn: other[measure][turns - 1] ?? 0, final: other[measure].at(-1) ?? 0 }))
    .filter(({ atTurn }) => atTurn > 0);
}

const quantilesOf = (outcomes: readonly Outcome[]): Quantiles => ({
  p50: quantileOf(outcomes, 0.5),
  p80: quantileOf(outcomes, 0.8),
});

/** Null until the session has a context to go by. Only others that lasted at least as many turns are precedents. */
export function forecastSession(soFar: SessionSoFar, others: readonly Trajectory[]): SessionForecast | null {
  const { turns, peakContextTokens, costUsd, allowanceTokens } = soFar;
  if (peakContextTokens <= 0) return null;
  const precedents = precedentsOf(others, "peakContextTokens", turns);
  const peaks = outcomesOf(peakContextTokens, precedents, PRIOR_EXPONENTS.peakContextTokens);
  const costs = costUsd ? outcomesOf(costUsd, precedentsOf(others, "costUsd", turns), PRIOR_EXPONENTS.costUsd) : null;
  const { p50, p80 } = quantilesOf(peaks);
  return {
    peakContextTokens: { p50: Math.round(p50), p80: Math.round(p80) },
    costUsd: costs && quantilesOf(costs),
    allowanceTokens,
    chanceOverAllowance:
      allowanceTokens === null ? null : Math.round(1000 * chanceAbove(peaks, allowanceTokens)) / 1000,
    source: precedents.length >= MIN_SESSIONS_FOR_HISTORY ? "history" : "prior",
    n: precedents.length,
  };
}
