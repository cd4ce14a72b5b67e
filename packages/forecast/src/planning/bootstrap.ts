/** The estimate before calibration, from a step's open tasks and the files that they name. */
import type { Tariff } from "@outturn/accounting/listed-prices";
import type { OpenTask } from "@outturn/contracts/queries/planning";
import type { SessionRow } from "@outturn/contracts/queries/rows";
import { MEASURES, type Estimate, type Measure } from "@outturn/contracts/values";
import { ASSUMED_HABITS, type Habits } from "./habits.ts";
import { JOINED_ORIENTATION_SHARE, runStep, type Work } from "./session.ts";
import { clamp, quantileOf, sumOf } from "./statistics.ts";

const BYTES_PER_TOKEN = 4;
const TASK_TOKENS = 5000;
/** A task that takes more words to state takes more work. */
const WORK_TOKENS_PER_TASK_CHAR = 8;
const MAX_TOKENS_FOR_WORDS = 20_000;
/** Agents read a long file in parts. */
const MAX_FILE_TOKENS = 25_000;
const NEW_FILE_TOKENS = 1500;

const P80_OVER_P50: Record<Measure, number> = {
  peakContextTokens: 1.5,
  totalTokens: 2,
  costUsd: 1.9,
  wallSeconds: 1.9,
};

export interface Sizing {
  readonly habits: Habits;
  /** Multiplies the tokens that tasks and files add. */
  readonly workScale: number;
}

export const BOOTSTRAP_SIZING: Sizing = { habits: ASSUMED_HABITS, workScale: 1 };

/** The open tasks that one step does, a list for each of its groups. */
export type Load = readonly (readonly OpenTask[])[];

const taskTokens = ({ textChars }: OpenTask): number =>
  TASK_TOKENS + textChars / BYTES_PER_TOKEN + Math.min(MAX_TOKENS_FOR_WORDS, textChars * WORK_TOKENS_PER_TASK_CHAR);

/** A file is read once in a step, however many of its tasks name it. */
export function worksOf(load: Load, { habits, workScale }: Sizing): Work[] {
  const read = new Set<string>();
  const fileTokens = ({ path, bytes }: OpenTask["files"][number]): number => {
    if (read.has(path)) return 0;
    read.add(path);
    return bytes === null ? NEW_FILE_TOKENS : Math.min(MAX_FILE_TOKENS, bytes / BYTES_PER_TOKEN);
  };
  return load.map((tasks) => {
    const tokens = workScale * sumOf(tasks, (task) => taskTokens(task) + sumOf(task.files, fileTokens));
    return { opening: habits, tokens, calls: tokens / habits.growthTokensPerCall };
  });
}

export const rounded = (measure: Measure, value: number): number =>
  Math.min(1e15, measure === "costUsd" ? Math.round(value * 1e6) / 1e6 : Math.round(value));

/** One attempt that is neither cut short nor repeated. An unpriced model has no `costUsd`. */
export function bootstrapOf(load: Load, sizing: Sizing, tariff: Tariff | undefined): Estimate {
  const outcome = runStep(worksOf(load, sizing), {
    habits: { ...sizing.habits, failureRate: 0 },
    tariff,
    checkpointAtTokens: Infinity,
    joinedOrientationShare: JOINED_ORIENTATION_SHARE,
  });
  return Object.fromEntries(
    MEASURES.filter((measure) => measure !== "costUsd" || tariff).map((measure) => [
      measure,
      { p50: rounded(measure, outcome[measure]), p80: rounded(measure, outcome[measure] * P80_OVER_P50[measure]) },
    ]),
  );
}

const TYPICAL_GROUP_TOKENS = 40_000;
const BOOTSTRAP_WEIGHT_SESSIONS = 10;

/** Stands for work of which nothing is known. */
export const TYPICAL_TASKS: readonly OpenTask[] = Array.from({ length: TYPICAL_GROUP_TOKENS / TASK_TOKENS }, () => ({
  line: 0,
  label: "",
  textChars: 0,
  files: [],
}));

/** A session is not a group of tasks, so the sessions' size moves the work only half-way, on a log scale. */
export function workScaleFrom(sessions: readonly SessionRow[]): number {
  const growths = sessions.map(
    (row) => row.peakContextTokens - (row.orientation?.contextTokens ?? row.firstPromptTokens),
  );
  const weight = sessions.length / (sessions.length + BOOTSTRAP_WEIGHT_SESSIONS) / 2;
  return clamp(quantileOf(growths, 0.5) / TYPICAL_GROUP_TOKENS, 1 / 4, 4) ** weight;
}
