/** How much one sample is believed. Errors have heavy tails, so a wild one counts for little. */
import { meanAbove } from "../normal.ts";

export interface Belief {
  readonly mean: number;
  readonly variance: number;
}

/** A value, and the part of a whole sample that it is worth. */
export interface Evidence {
  readonly value: number;
  readonly weight: number;
}

/** A sample as it came. A lower bound becomes evidence only beside an expectation. */
export interface Reading extends Evidence {
  readonly lowerBound: boolean;
}

/** Student's t with five degrees of freedom, the fewest that leave its tails a finite kurtosis. */
const DEGREES = 5;
const SCALE = DEGREES - 2;

/** Errors count in full up to this many deviations, and no further. */
const FULL_DEVIATIONS = 2.5;

/** Past this many deviations a lone sample is more likely a mistake in the record than news. */
const WILD_DEVIATIONS = 4;

/** In proportion to the density of `error` under Student's t with that variance. */
export function likelihood(error: number, variance: number): number {
  const base = 1 + (error * error) / (SCALE * variance);
  return 1 / (Math.sqrt(variance) * base * base * base);
}

export function tamed(error: number, variance: number): number {
  const limit = FULL_DEVIATIONS * Math.sqrt(variance);
  return Math.max(-limit, Math.min(limit, error));
}

const WITHIN_ONE_DEVIATION = 0.6827;

/** Huber's step, cut off at one deviation. Such steps settle near the median of skewed errors, where plain ones find the mean. */
export function towardsMedian(error: number, variance: number): number {
  const sd = Math.sqrt(variance);
  return Math.max(-sd, Math.min(sd, error)) / WITHIN_ONE_DEVIATION;
}

/** For a lower bound, the exact sample that would move a normal belief as far, and sharpen it as much. */
export function evidenceOf({ value, weight, lowerBound }: Reading, expected: Belief): Evidence {
  if (!lowerBound) return { value, weight };
  const sd = Math.sqrt(expected.variance);
  const z = (value - expected.mean) / sd;
  const above = meanAbove(z);
  if (above <= z) return { value, weight };
  return { value: expected.mean + sd / (above - z), weight: weight * above * (above - z) };
}

/** The wild samples that have come in a row, counted below zero where they were too low. */
export interface Streak {
  wildSamples: number;
}

/** A wild sample is hardly believed. Each that follows it in the same direction is believed twice as far. */
export function credited(streak: Streak, value: number, lowerBound: boolean, expected: Belief): Reading {
  const error = lowerBound ? Math.max(0, value - expected.mean) : value - expected.mean;
  const side = Math.sign(error);
  const wild = WILD_DEVIATIONS * Math.sqrt(expected.variance);
  const before = Math.max(0, side * streak.wildSamples);
  streak.wildSamples = Math.abs(error) > wild ? side * (before + 1) : 0;
  const limit = wild * 2 ** before;
  if (Math.abs(error) <= limit) return { value, weight: 1, lowerBound };
  return { value: expected.mean + side * limit, weight: (limit / error) ** 2, lowerBound };
}

/** What a sample says the variance is. The error that stands for a lower bound overstates it by its weight's inverse. */
export const squareOf = (error: number, weight: number): number => weight * error ** 2;

/** A mean in which old values fade once it holds `memory` of them. */
export interface FadingMean {
  mean: number;
  weight: number;
}

export function addToMean(fading: FadingMean, value: number, weight: number, memory: number): void {
  if (weight <= 0) return;
  fading.mean += ((value - fading.mean) * weight) / (fading.weight + weight);
  fading.weight = Math.min(memory, fading.weight + weight);
}
