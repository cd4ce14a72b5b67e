/**
 * An arm's level, which may jump at any sample (Adams and MacKay's online change-point detection).
 * Each regime is one account of when the level last jumped, with the level and the scatter seen since.
 */
import type { LevelChange } from "@outturn/contracts/queries/calibrator";
import { addToMean, type Belief, type Evidence, type FadingMean, likelihood, squareOf, tamed } from "./evidence.ts";

const MAX_REGIMES = 12;
const MAX_JUMPS_KEPT = 10;
const MEMORY_SAMPLES = 200;

/** Until changes have been seen, one is expected in this many samples. */
const SAMPLES_BETWEEN_CHANGES = 200;
const CHANGE_RATE_MEMORY_SAMPLES = 1000;

/** On the log scale: a typical jump is by a factor of two or three. */
const JUMP_VARIANCE = 1;

/** The samples that a scatter taken from elsewhere is worth. */
export const BORROWED_SAMPLES = 5;
export const MIN_VARIANCE = 1e-4;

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

export interface Guess extends Belief {
  readonly chance: number;
}

export interface LevelSummary extends Belief {
  /** The variance of samples about the level. */
  readonly scatter: number;
}

export function startLevel(guesses: readonly Guess[], scatter: number): Level {
  const regimes = guesses.map(({ chance, mean, variance }) => ({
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
  let [mean, variance, scatter] = [0, 0, 0];
  for (const regime of regimes) mean += regime.chance * regime.mean;
  for (const regime of regimes) {
    variance += regime.chance * (regime.variance + (regime.mean - mean) ** 2);
    scatter += regime.chance * regime.scatter.mean;
  }
  return { mean, variance, scatter };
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

function update(regime: Regime, { value, weight }: Evidence, noise: Noise): void {
  const own = regime.scatter.mean * noise.share;
  const variance = regime.variance + own + noise.extra;
  const error = value - regime.mean;
  regime.chance *= likelihood(error, variance) ** weight;
  const believed = tamed(error, variance);
  const gain = (weight * regime.variance) / variance;
  regime.mean += gain * believed;
  regime.variance = Math.max(regime.variance * (1 - gain), own / MEMORY_SAMPLES);
  const scatter = (regime.scatter.mean * squareOf(believed, weight)) / variance;
  addToMean(regime.scatter, Math.max(scatter, MIN_VARIANCE), (weight * own) / variance, MEMORY_SAMPLES);
}

export function learnLevel(level: Level, evidence: Evidence, noise: Noise): void {
  for (const regime of level.regimes) update(regime, evidence, noise);
  const regimes = level.regimes.toSorted((a, b) => b.chance - a.chance).slice(0, MAX_REGIMES);
  const total = regimes.reduce((sum, regime) => sum + regime.chance, 0);
  for (const regime of regimes) regime.chance /= total;
  level.regimes = regimes;
  level.samples += 1;
  allowForJump(level);
}
