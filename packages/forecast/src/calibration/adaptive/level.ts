/**
 * An arm's level, which may jump at any sample (Adams and MacKay's online change-point detection).
 * Each regime is one account of when the level last jumped, with the level and the scatter seen since.
 */
import type { LevelChange } from "@outturn/contracts/queries/calibrator";
import { shareAbove } from "../normal.ts";
import {
  addToMean,
  type Belief,
  type Evidence,
  evidenceOf,
  type FadingMean,
  likelihood,
  type Reading,
  squareOf,
  tamed,
  towardsMedian,
} from "./evidence.ts";

const MAX_REGIMES = 16;
const MAX_JUMPS_KEPT = 10;
const MEMORY_SAMPLES = 200;

/** Until changes have been seen, one is expected in this many samples. */
const SAMPLES_BETWEEN_CHANGES = 200;
const CHANGE_RATE_MEMORY_SAMPLES = 1000;

/** On the log scale: a typical jump is by a factor of two or three. */
const JUMP_VARIANCE = 1;

/** The samples that a scatter taken from elsewhere is worth. */
export const BORROWED_SAMPLES = 3;
export const MIN_VARIANCE = 1e-4;

/** Lower bounds alone would raise a level without end. Work that was cut short is taken to be at least half done. */
const MAX_LOG_RISE_OVER_BOUND = Math.LN2;

const CONFIRMING_SAMPLES = 3;
const ONE_CHANGE_SAMPLES = 10;
const NOTABLE_FACTOR = 1.25;

/** The first sample at a new level, and the level until then. */
interface Jump {
  readonly sample: number;
  readonly from: number;
}

interface Regime {
  chance: number;
  mean: number;
  variance: number;
  readonly scatter: FadingMean;
  /** Null for a regime that has held from the start. */
  readonly jump: Jump | null;
  readonly earlierJumps: readonly LevelChange[];
}

export interface Level {
  samples: number;
  /** The likeliest first. */
  regimes: Regime[];
}

export interface LevelSummary extends Belief {
  /** The variance of samples about the level. */
  readonly scatter: number;
}

export interface Guess extends LevelSummary {
  readonly chance: number;
}

export function startLevel(guesses: readonly Guess[]): Level {
  const regimes = guesses.map(({ chance, mean, variance, scatter }) => ({
    chance,
    mean,
    variance,
    scatter: { mean: scatter, weight: BORROWED_SAMPLES },
    jump: null,
    earlierJumps: [],
  }));
  return { samples: 0, regimes };
}

export function summarise({ regimes }: Level): LevelSummary {
  let [mean, variance, sd] = [0, 0, 0];
  for (const regime of regimes) mean += regime.chance * regime.mean;
  for (const regime of regimes) {
    variance += regime.chance * (regime.variance + (regime.mean - mean) ** 2);
    sd += regime.chance * Math.sqrt(regime.scatter.mean);
  }
  return { mean, variance, scatter: sd * sd };
}

export const hasJumpedSince = ({ regimes: [likeliest] }: Level, sample: number): boolean =>
  (likeliest?.jump?.sample ?? 0) > sample;

/** A large change is climbed in several jumps, and a blip is undone by one. Jumps close together are told as one. */
function jumpsOf({ regimes: [likeliest] }: Level): readonly LevelChange[] {
  if (!likeliest?.jump) return [];
  const { jump, mean, earlierJumps } = likeliest;
  const factor = Math.exp(mean - jump.from);
  const last = earlierJumps.at(-1);
  return last && jump.sample - last.sample <= ONE_CHANGE_SAMPLES
    ? [...earlierJumps.slice(0, -1), { sample: last.sample, factor: last.factor * factor }]
    : [...earlierJumps, { sample: jump.sample, factor }].slice(-MAX_JUMPS_KEPT);
}

/** The jumps in the likeliest account that are large enough, and have lasted long enough, to tell a person of. */
export const changesOf = (level: Level): readonly LevelChange[] =>
  jumpsOf(level).filter(
    ({ sample, factor }) =>
      level.samples - sample + 1 >= CONFIRMING_SAMPLES && Math.max(factor, 1 / factor) >= NOTABLE_FACTOR,
  );

function allowForJump(level: Level): void {
  const { mean, variance, scatter } = summarise(level);
  const earlierJumps = jumpsOf(level);
  const chance =
    (1 + earlierJumps.length) / (SAMPLES_BETWEEN_CHANGES + Math.min(level.samples, CHANGE_RATE_MEMORY_SAMPLES));
  for (const regime of level.regimes) regime.chance *= 1 - chance;
  level.regimes.push({
    chance,
    mean,
    variance: variance + JUMP_VARIANCE,
    scatter: { mean: scatter, weight: BORROWED_SAMPLES },
    jump: { sample: level.samples + 1, from: mean },
    earlierJumps,
  });
}

/** What is left of a sample's variance about the level: `share` of the scatter, and `extra` beside it. */
interface Noise {
  readonly share: number;
  readonly extra: number;
}

function move(regime: Regime, step: number, { value, weight }: Evidence, variance: number, share: number): void {
  const own = regime.scatter.mean * share;
  const gain = (weight * regime.variance) / variance;
  const scatter = (regime.scatter.mean * squareOf(tamed(value - regime.mean, variance), weight)) / variance;
  regime.mean += gain * step;
  regime.variance = Math.max(regime.variance * (1 - gain), own / MEMORY_SAMPLES);
  addToMean(regime.scatter, Math.max(scatter, MIN_VARIANCE), (weight * own) / variance, MEMORY_SAMPLES);
}

function update(regime: Regime, reading: Reading, noise: Noise): void {
  const variance = regime.variance + regime.scatter.mean * noise.share + noise.extra;
  const error = reading.value - regime.mean;
  if (reading.lowerBound) {
    const evidence = evidenceOf(reading, { mean: regime.mean, variance });
    regime.chance *= shareAbove(tamed(error, variance) / Math.sqrt(variance)) ** reading.weight;
    const ceiling = Math.max(regime.mean, reading.value + MAX_LOG_RISE_OVER_BOUND);
    move(regime, tamed(evidence.value - regime.mean, variance), evidence, variance, noise.share);
    regime.mean = Math.min(regime.mean, ceiling);
  } else {
    // While the level is in doubt an error is mostly news of it. Later it is mostly noise, which may be skewed.
    const doubt = regime.variance / variance;
    const step = doubt * tamed(error, variance) + (1 - doubt) * towardsMedian(error, variance);
    regime.chance *= likelihood(error, variance) ** reading.weight;
    move(regime, step, reading, variance, noise.share);
  }
}

export function learnLevel(level: Level, reading: Reading, noise: Noise): void {
  for (const regime of level.regimes) update(regime, reading, noise);
  const regimes = level.regimes.toSorted((a, b) => b.chance - a.chance).slice(0, MAX_REGIMES);
  const total = regimes.reduce((sum, regime) => sum + regime.chance, 0);
  for (const regime of regimes) regime.chance /= total;
  level.regimes = regimes;
  level.samples += 1;
  allowForJump(level);
}
