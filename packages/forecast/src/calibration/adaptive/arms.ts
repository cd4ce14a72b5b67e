/** What is known of one arm, and what a new arm borrows from the others. */
import type { Measure } from "@outturn/contracts/values";
import type { Question } from "../learner.ts";
import { Z80 } from "../normal.ts";
import type { Belief, Evidence, FadingMean, Streak } from "./evidence.ts";
import { BORROWED_SAMPLES, type Guess, type Level, type LevelSummary, startLevel, summarise } from "./level.ts";
import { noNudges, type Nudges } from "./quantiles.ts";
import type { Residual } from "./random-effect.ts";

export interface ArmState {
  readonly model: string | undefined;
  readonly level: Level;
  /** The variance of its samples within a project, before earlier runs of a task explain any of it. */
  readonly spread: FadingMean;
  readonly streak: Streak;
  readonly nudges: Nudges;
}

/** A starting level is about right, or off by a small multiple, or now and then in other units altogether. */
const ABOUT_RIGHT_VARIANCE = 0.1 ** 2;
const OFF_VARIANCE = 1;
const FAR_OFF_MULTIPLE = 4 ** 2;

/** How far models lie apart until that has been seen. Prices differ most, and a window bounds the context. */
const MODEL_LOG_SDS: Record<Measure, number> = {
  costUsd: 1,
  totalTokens: 0.7,
  wallSeconds: 0.7,
  peakContextTokens: 0.35,
};

/** One model under another harness or effort lies half as far off as another model does. */
const SAME_MODEL_PART = 0.5;

/** A bootstrap whose p80 equals its p50 states no spread. */
const UNSTATED_LOG_SD = 0.5;
const MIN_STATED_LOG_SD = 0.1;

/** A bootstrap's own spread is a guess too, and may be half or twice the real one. */
const STATED_SD_ERRORS = [
  { chance: 0.25, factor: 0.5 },
  { chance: 0.5, factor: 1 },
  { chance: 0.25, factor: 2 },
];

const guessesAround = (mean: number, aboutRight: number, off: number, scatter: number): Guess[] => [
  { chance: 0.65, mean, variance: off, scatter },
  { chance: 0.33, mean, variance: aboutRight, scatter },
  { chance: 0.02, mean, variance: FAR_OFF_MULTIPLE * off, scatter },
];

const start = ({ model }: Question, guesses: readonly Guess[], scatter: number): ArmState => ({
  model,
  level: startLevel(guesses),
  spread: { mean: scatter, weight: BORROWED_SAMPLES },
  nudges: noNudges(),
  streak: { wildSamples: 0 },
});

function startFromBootstrap(question: Question): ArmState {
  const { logSpread } = question;
  const sd = logSpread > 0 ? Math.max(MIN_STATED_LOG_SD, logSpread / Z80) : UNSTATED_LOG_SD;
  const guesses = STATED_SD_ERRORS.flatMap(({ chance, factor }) =>
    guessesAround(0, ABOUT_RIGHT_VARIANCE, OFF_VARIANCE, (factor * sd) ** 2).map(
      ({ chance: own, mean, variance, scatter }) => ({ chance: chance * own, mean, variance, scatter }),
    ),
  );
  return start(question, guesses, sd ** 2);
}

function average(levels: readonly LevelSummary[], of: (level: LevelSummary) => number): number {
  const weightOf = ({ variance }: LevelSummary) => 1 / (variance + OFF_VARIANCE);
  const total = levels.reduce((sum, level) => sum + weightOf(level), 0);
  return levels.reduce((sum, level) => sum + weightOf(level) * of(level), 0) / total;
}

/** From the arms of the same model where there are any, and otherwise from all the others. */
export function startArm(others: readonly ArmState[], question: Question, measure: Measure): ArmState {
  if (others.length === 0) return startFromBootstrap(question);
  const kin = others.filter(({ model }) => model === question.model);
  const levels = (kin.length > 0 ? kin : others).map(({ level }) => summarise(level));
  const assumedSd = MODEL_LOG_SDS[measure] * (kin.length > 0 ? SAME_MODEL_PART : 1);
  const mean = average(levels, (level) => level.mean);
  const doubt = average(levels, (level) => level.variance) / levels.length;
  const seen = levels.length * average(levels, (level) => (level.mean - mean) ** 2);
  const between = (seen + assumedSd ** 2) / levels.length;
  const scatter = average(levels, (level) => Math.sqrt(level.scatter)) ** 2;
  const aboutRight = doubt + seen / levels.length + ABOUT_RIGHT_VARIANCE;
  return start(question, guessesAround(mean, aboutRight, doubt + between, scatter), scatter);
}

export function usualSpread(arms: readonly ArmState[]): number {
  let [sum, weight] = [0, 0];
  for (const { spread } of arms) {
    sum += spread.weight * spread.mean;
    weight += spread.weight;
  }
  return sum / weight;
}

/** A hard task stretches some arms more than others. Shared effects are stated for an arm with the `usual` spread. */
export const stretchOf = (arm: ArmState, usual: number): number => Math.sqrt(arm.spread.mean / usual);

export function residualOf(arm: ArmState, { value, weight }: Evidence, level: Belief, usual: number): Residual {
  const stretch = stretchOf(arm, usual);
  return { value: (value - level.mean) / stretch, weight, doubt: level.variance / stretch ** 2 };
}
