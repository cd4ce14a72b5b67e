/** How a session goes for this user: each figure from their own data, or else assumed and named as such. */
import { contextOf } from "@outturn/accounting/tokens";
import type { Quantity } from "@outturn/contracts/queries/planning";
import type { AttemptRow, SessionRow } from "@outturn/contracts/queries/rows";
import { measureSpeeds } from "./decoding.ts";
import { stepAttempts, workingSessions } from "./evidence.ts";
import { clamp, quantileOf, sumOf } from "./statistics.ts";

const FIGURES = {
  firstPromptTokens: { assumed: 18_000, unit: "tokens", label: "cold prefix" },
  orientationTokens: { assumed: 12_000, unit: "tokens", label: "context read before the first edit" },
  orientationCalls: { assumed: 8, unit: "calls", label: "calls before the first edit" },
  orientationSeconds: { assumed: 90, unit: "seconds", label: "time before the first edit" },
  growthTokensPerCall: { assumed: 1500, unit: "tokens", label: "context added by a call" },
  outputTokensPerCall: { assumed: 400, unit: "tokens", label: "output of a call" },
  secondsBetweenCalls: { assumed: 3, unit: "seconds", label: "tool time between calls" },
  cacheMissShare: { assumed: 0.02, unit: "share", label: "context that misses the cache" },
  plainInputShare: { assumed: 0, unit: "share", label: "new input that is not cached" },
  hourCacheShare: { assumed: 0, unit: "share", label: "new input cached for an hour" },
  checkpointShare: { assumed: 0.9, unit: "share", label: "allowance used at a checkpoint" },
  resumeTokens: { assumed: 12_000, unit: "tokens", label: "context read again after a checkpoint" },
  failureRate: { assumed: 0.05, unit: "share", label: "attempts dispatched again" },
} as const satisfies Record<string, Pick<Quantity, "unit" | "label"> & { assumed: number }>;

type Figure = keyof typeof FIGURES;

export type Habits = Readonly<Record<Figure, number>> & {
  /** By band of context. The last holds for all above it. */
  readonly tokensPerSecond: readonly number[];
};

export interface MeasuredHabits {
  readonly habits: Habits;
  readonly quantities: readonly Quantity[];
}

const ENOUGH = 5;
const MAX_FAILURE_RATE = 0.75;

/** The sessions most like the work at hand: each likeness narrows them only while enough are left. */
export function similarSessions(
  sessions: readonly SessionRow[],
  work: { readonly harness: string; readonly project?: string | undefined },
): SessionRow[] {
  const likenesses: ((session: SessionRow) => boolean)[] = [
    ({ harness }) => harness === work.harness,
    ({ orientation }) => orientation !== null,
    ({ project }) => project === work.project,
  ];
  return likenesses.reduce(
    (kept, isAlike) => (kept.filter(isAlike).length >= ENOUGH ? kept.filter(isAlike) : kept),
    workingSessions(sessions),
  );
}

const freshOf = ({ tokens }: SessionRow): number => contextOf(tokens) - tokens.cacheRead;

const orientationGrowth = (row: AttemptRow | SessionRow): number[] =>
  row.orientation ? [Math.max(0, row.orientation.contextTokens - (row.firstPromptTokens ?? 0))] : [];

function sessionSamples(sessions: readonly SessionRow[]) {
  const whole = sessions.filter(({ compactions }) => compactions === 0);
  const unattended = sessions.filter((row) => (row.attempt ?? row.parent) !== null && row.decode.length > 0);
  return {
    firstPromptTokens: sessions.map((row) => row.firstPromptTokens),
    orientationTokens: sessions.flatMap(orientationGrowth),
    orientationCalls: sessions.flatMap((row) => row.orientation?.calls ?? []),
    orientationSeconds: sessions.flatMap((row) =>
      row.orientationSeconds === null ? [] : Math.min(row.orientationSeconds, row.activeSeconds),
    ),
    growthTokensPerCall: whole
      .filter((row) => row.peakContextTokens > row.firstPromptTokens)
      .map((row) => clamp((row.peakContextTokens - row.firstPromptTokens) / (row.turns - 1), 100, 20_000)),
    outputTokensPerCall: sessions.map((row) => row.tokens.output / row.turns),
    secondsBetweenCalls: unattended.map(
      (row) => Math.max(0, row.activeSeconds - sumOf(row.decode, (band) => band.seconds)) / row.turns,
    ),
    cacheMissShare: whole.map((row) => {
      const carriedTokens = Math.max(1, contextOf(row.tokens) - row.peakContextTokens);
      return clamp((freshOf(row) - row.peakContextTokens) / carriedTokens, 0, 1);
    }),
    plainInputShare: sessions.map((row) => row.tokens.input / Math.max(1, freshOf(row))),
    hourCacheShare: sessions.map((row) => row.tokens.cacheWrite1h / Math.max(1, freshOf(row))),
  };
}

/** `attempts` are newest first, so the one that resumed a checkpoint stands before it. */
function attemptSamples(attempts: readonly AttemptRow[]) {
  const resumed = attempts.filter((attempt, at) => {
    const before = attempts.find(
      (other, place) => place > at && other.run === attempt.run && other.step === attempt.step,
    );
    return attempt.step !== null && before?.outcome === "checkpointed";
  });
  return {
    checkpointShare: attempts.flatMap(({ outcome, actual, allowanceTokens }) =>
      outcome === "checkpointed" && actual.peakContextTokens && allowanceTokens
        ? clamp(actual.peakContextTokens / allowanceTokens, 0.25, 1)
        : [],
    ),
    resumeTokens: resumed.flatMap(orientationGrowth),
    failureRate: attempts.length < ENOUGH ? [] : attempts.map(({ outcome }) => Number(outcome === "failed")),
  };
}

/** Medians, but for output and failures, whose rare large values are paid for too. */
export function measureHabits(sessions: readonly SessionRow[], attempts: readonly AttemptRow[]): MeasuredHabits {
  const samples: Record<Figure, number[]> = { ...sessionSamples(sessions), ...attemptSamples(stepAttempts(attempts)) };
  const valueOf = (name: Figure): number => {
    const values = samples[name];
    if (values.length === 0) return name === "resumeTokens" ? valueOf("orientationTokens") : FIGURES[name].assumed;
    const mean = sumOf(values, (value) => value) / values.length;
    if (name === "failureRate") return Math.min(MAX_FAILURE_RATE, mean);
    return name === "outputTokensPerCall" ? mean : quantileOf(values, 0.5);
  };
  const figures = (Object.keys(FIGURES) as Figure[]).map((name) => {
    const n = samples[name].length;
    return { ...FIGURES[name], name, value: valueOf(name), n, assumed: n === 0 };
  });
  const speeds = measureSpeeds(sessions);
  const values = Object.fromEntries(figures.map(({ name, value }) => [name, value])) as Record<Figure, number>;
  return {
    habits: { ...values, tokensPerSecond: speeds.map(({ value }) => value) },
    quantities: [...figures, ...speeds],
  };
}

export const ASSUMED_HABITS: Habits = measureHabits([], []).habits;
