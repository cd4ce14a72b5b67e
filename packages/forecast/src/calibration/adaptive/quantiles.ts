/**
 * Where p50 and p80 lie, in standard deviations. They start at the normal's, and each sample nudges them towards
 * holding as often as they claim (Robbins and Monro), which takes up skew and whatever else the model lacks.
 */
import { density, shareAbove, Z80 } from "../normal.ts";

/** The samples that the starting position is worth. */
const PRIOR_SAMPLES = 400;
const MEMORY_SAMPLES = 1000;

const UNTELLING_BOUND_DEVIATE = -1;

export interface Deviates {
  p50: number;
  p80: number;
}

export interface Nudges extends Deviates {
  samples: number;
}

const LEVELS = [
  ["p50", 0.5, density(0)],
  ["p80", 0.8, density(Z80)],
] as const;

export const noNudges = (): Nudges => ({ p50: 0, p80: 0, samples: 0 });

export function deviatesOf(pool: Nudges, arm: Nudges): Deviates {
  const p50 = pool.p50 + arm.p50;
  return { p50, p80: Math.max(p50, Z80 + pool.p80 + arm.p80) };
}

function chanceHeld(deviate: number, z: number, lowerBound: boolean): number {
  if (z > deviate) return 0;
  return lowerBound ? 1 - shareAbove(deviate) / shareAbove(z) : 1;
}

export function nudge(nudges: Nudges, used: Deviates, z: number, lowerBound: boolean): void {
  // A bound far below the forecast could nudge them upwards only, however high they stood.
  if (lowerBound && z < UNTELLING_BOUND_DEVIATE) return;
  nudges.samples = Math.min(MEMORY_SAMPLES, nudges.samples + 1);
  for (const [quantile, level, slope] of LEVELS) {
    nudges[quantile] +=
      (level - chanceHeld(used[quantile], z, lowerBound)) / (slope * (PRIOR_SAMPLES + nudges.samples));
  }
}
