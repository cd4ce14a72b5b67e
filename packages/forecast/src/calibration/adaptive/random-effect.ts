/**
 * The effect of a group of samples, such as a project's or a task's. How much such groups differ is learned too:
 * each candidate answer is weighed by how well it has predicted.
 */
import { addToMean, type Belief, type Evidence, type FadingMean, likelihood, tamed } from "./evidence.ts";

const MEMORY_SAMPLES = 50;

/** No candidate is ruled out for good, because the work changes. */
const MIN_CHANCE = 1e-4;

/** One account of the variance between groups and within one. */
interface Split {
  chance: number;
  readonly between: number;
  readonly within: number;
}

export type Splits = readonly Split[];

/** A sample less its arm's level, of which `doubt` is the variance. */
export interface Residual extends Evidence {
  readonly doubt: number;
}

export function withOdds(splits: Splits): Splits {
  const total = splits.reduce((sum, { chance }) => sum + chance, 0);
  return splits.map(({ between, within, chance }) => ({ between, within, chance: chance / total }));
}

export const emptyGroup = (): FadingMean => ({ mean: 0, weight: 0 });

function nextUnder({ between, within }: Split, group: FadingMean, spread: number): Belief {
  const trust = (between * group.weight) / (between * group.weight + within);
  return { mean: trust * group.mean, variance: spread * (between * (1 - trust) + within) };
}

/** The group's next sample. Splits are in units of `spread`. */
export function nextOf(splits: Splits, group: FadingMean, spread: number): Belief {
  let [mean, square] = [0, 0];
  for (const split of splits) {
    const next = nextUnder(split, group, spread);
    mean += split.chance * next.mean;
    square += split.chance * (next.variance + next.mean ** 2);
  }
  return { mean, variance: square - mean ** 2 };
}

export function weighSplits(splits: Splits, group: FadingMean, residual: Residual, spread: number): void {
  let total = 0;
  for (const split of splits) {
    const next = nextUnder(split, group, spread);
    split.chance *= likelihood(residual.value - next.mean, next.variance + residual.doubt) ** residual.weight;
    total += split.chance;
  }
  for (const split of splits) split.chance = MIN_CHANCE + ((1 - MIN_CHANCE * splits.length) * split.chance) / total;
}

export function groupWith(splits: Splits, group: FadingMean, residual: Residual, spread: number): FadingMean {
  const { value, weight, doubt } = residual;
  const next = nextOf(splits, group, spread);
  const believed = next.mean + tamed(value - next.mean, next.variance + doubt);
  const larger = { mean: group.mean, weight: group.weight };
  addToMean(larger, believed, (weight * spread) / (spread + doubt), MEMORY_SAMPLES);
  return larger;
}
