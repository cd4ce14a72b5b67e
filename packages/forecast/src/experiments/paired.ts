/**
 * Intervals for the mean of paired differences, with no assumption but that equal arms are as likely to differ one way
 * as the other. The means of all subsets of n such differences cut the line into 2^n equally likely parts (Hartigan,
 * 1969), which is the exact sign-flip test turned into an interval.
 */
import type { Difference } from "@outturn/contracts/experiments/results";
import { seededNormals, sumOf } from "../planning/statistics.ts";

/** Beyond this, a random sample of the subsets has the same property. */
const MAX_ENUMERATED = 11;

/** The fewest pairs that can give an interval whose each end is wrong at most `tail` of the time. */
export const fewestPairs = (tail: number): number => Math.ceil(-Math.log2(tail));

function subsetMeans(values: readonly number[]): number[] {
  const normal = seededNormals();
  const enumerated = values.length <= MAX_ENUMERATED;
  const means: number[] = [];
  for (let mask = 1; means.length < 2 ** Math.min(values.length, MAX_ENUMERATED) - 1; mask++) {
    const subset = values.filter((_, at) => (enumerated ? (mask >> at) & 1 : normal() > 0));
    if (subset.length > 0) means.push(sumOf(subset, (value) => value) / subset.length);
  }
  return means.toSorted((a, b) => a - b);
}

export function meanWithInterval(values: readonly number[], tail: number): Difference {
  const means = subsetMeans(values);
  const outside = Math.floor(tail * (means.length + 1));
  return {
    n: values.length,
    mean: sumOf(values, (value) => value) / (values.length || 1),
    low: outside > 0 ? (means[outside - 1] ?? null) : null,
    high: outside > 0 ? (means.at(-outside) ?? null) : null,
  };
}
