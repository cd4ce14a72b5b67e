/** What a task's earlier runs, under any arm, say about its next. */
import type { Task } from "@outturn/contracts/values";
import { type ArmState, residualOf } from "./arms.ts";
import { addToMean, type Belief, type Evidence, type FadingMean } from "./evidence.ts";
import { hasJumpedSince, summarise } from "./level.ts";
import { emptyGroup, withOdds, groupWith, nextOf, type Residual, type Splits, weighSplits } from "./random-effect.ts";
import { setRecent } from "./recent.ts";
import { settingEffect, type Settings } from "./settings.ts";

/** The part of the spread that belongs to the task, and so comes again when it is run again. */
const TASK_SHARES = [0.02, 0.15, 0.3, 0.45, 0.6, 0.75, 0.9, 0.98];
const MEMORY_SAMPLES = 200;

export interface Run {
  readonly arm: ArmState;
  readonly task: Task;
  readonly evidence: Evidence;
  /** Its place among the arm's samples, and the level as it was known just after. */
  readonly sample: number;
  readonly level: Belief;
}

export interface Reruns {
  readonly splits: Splits;
  /** A task's latest run is kept whole, so that it is judged by all that has been learned since. */
  readonly tasks: Map<string, { readonly earlier: FadingMean; readonly latest: Run }>;
  /** The effect of the tasks seen, which stands in where none is named. */
  readonly usualTask: FadingMean;
}

export const startReruns = (): Reruns => ({
  splits: withOdds(TASK_SHARES.map((share) => ({ between: share, within: 1 - share, chance: 1 }))),
  tasks: new Map(),
  usualTask: emptyGroup(),
});

const keyOf = ({ project, key }: Task): string => `${project ?? ""}\n${key}`;

function unexplained(run: Run, settings: Settings, spread: number): Residual {
  const { arm, task, evidence, sample } = run;
  const level = hasJumpedSince(arm.level, sample) ? run.level : summarise(arm.level);
  const residual = residualOf(arm, evidence, level, spread);
  return { ...residual, value: residual.value - settingEffect(settings, task, spread).mean };
}

export function runsOf({ splits, tasks }: Reruns, task: Task, settings: Settings, spread: number): FadingMean {
  const runs = task.key === undefined ? undefined : tasks.get(keyOf(task));
  return runs ? groupWith(splits, runs.earlier, unexplained(runs.latest, settings, spread), spread) : emptyGroup();
}

export function rerunEffect({ splits, usualTask }: Reruns, task: Task, runs: FadingMean, spread: number): Belief {
  return task.key === undefined ? { mean: usualTask.mean, variance: spread } : nextOf(splits, runs, spread);
}

export function learnRun(reruns: Reruns, run: Run, earlier: FadingMean, settings: Settings, spread: number): void {
  addToMean(reruns.usualTask, nextOf(reruns.splits, earlier, spread).mean, 1, MEMORY_SAMPLES);
  if (run.task.key === undefined) return;
  if (earlier.weight > 0) weighSplits(reruns.splits, earlier, unexplained(run, settings, spread), spread);
  setRecent(reruns.tasks, keyOf(run.task), { earlier, latest: run });
}
