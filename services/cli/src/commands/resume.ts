import * as Effect from "effect/Effect";
import { putArtifact } from "@outturn/bus/artifacts";
import { BadInput, toFailure } from "@outturn/contracts/errors";
import { ResumeRun } from "@outturn/contracts/queries/executor";
import { attemptBranch, EXPERIMENT_PREFIX } from "@outturn/contracts/runs/names";
import { isDone, type RunRecord } from "@outturn/contracts/runs/record";
import type { RunSpec } from "@outturn/contracts/runs/spec";
import type { RunBudget } from "@outturn/contracts/runs/values";
import { openRepository, resolve } from "@outturn/workspace/git/repository";
import { readSpec } from "@outturn/bus/run-spec";
import { ask, SessionHome, withSession } from "../client/session.ts";
import { loadProject } from "../config/load-config.ts";
import { Environment } from "../home.ts";
import { type OutputOptions, warn } from "../output/print.ts";
import type { Command } from "../run-command.ts";
import { followUnlessDetached } from "../runs/follow-run.ts";
import { findRun } from "../runs/find-run.ts";
import { saveEnvironment, wakeServices } from "../runs/start-run.ts";

interface Options extends OutputOptions {
  readonly run: string;
  readonly note?: string;
  readonly merge?: boolean;
  readonly detach?: boolean;
  readonly cost?: number;
  readonly tokens?: number;
  readonly attempts?: number;
  readonly minutes?: number;
  readonly context?: number;
}

const FLAGS = {
  costUsd: "cost",
  totalTokens: "tokens",
  attempts: "attempts",
  attemptMinutes: "minutes",
  contextTokens: "context",
} as const;
const LIMITS = Object.keys(FLAGS) as (keyof RunBudget)[];

/** The limits that a flag sets, or that have been raised in the operator's `outturn.yaml` since the run started. */
function changedLimits(run: RunRecord, spec: RunSpec, options: Options): Partial<RunBudget> {
  const now = run.status === "running" ? run.budget : loadProject(spec.root, spec.root).config.budget;
  const raised = (limit: keyof RunBudget) =>
    now[limit] > run.budget[limit] && now[limit] !== spec.config.budget?.[limit] ? now[limit] : undefined;
  const limits = LIMITS.map((limit) => [limit, options[FLAGS[limit]] ?? raised(limit) ?? run.budget[limit]] as const);
  return Object.fromEntries(limits.filter(([limit, value]) => value !== run.budget[limit]));
}

/** The open steps whose branch is no longer where their last attempt left it. */
const editedSteps = Effect.fnUntraced(function* (run: RunRecord, spec: RunSpec) {
  const repository = yield* openRepository(spec.root, yield* Environment);
  const edited: string[] = [];
  for (const step of run.steps.filter((open) => !isDone(open))) {
    const saved = step.attempts.findLast(({ result }) => result?.commit !== undefined);
    const tip =
      saved &&
      (yield* resolve(
        repository,
        `refs/heads/${attemptBranch({ run: run.run, step: step.id, attempt: saved.number })}`,
      ));
    if (tip !== undefined && tip !== saved?.result?.commit) edited.push(step.id);
  }
  return edited;
});

/** Gives what it changed, in sentences. */
const reopen = Effect.fnUntraced(function* (options: Options, command: string) {
  const { run, note, merge } = options;
  const { record } = yield* findRun(run);
  const ended = record.status !== "running";
  if (record.status === "merged" || (record.status === "approved" && !record.merge && !merge && note === undefined))
    return [];
  if (record.operator !== (yield* SessionHome).publisher) {
    if (!ended) return [];
    return yield* new BadInput({ message: `Run ${run} needs the repository of ${record.operator}. Resume it there.` });
  }
  const spec = yield* readSpec(run);
  const limits = yield* Effect.try({ try: () => changedLimits(record, spec, options), catch: toFailure });
  const edited = ended ? yield* editedSteps(record, spec) : [];
  const budget = Object.keys(limits).length > 0 ? { ...record.budget, ...limits } : undefined;
  const artifact = note === undefined ? undefined : `${run}/notes/${command.slice(0, 8)}`;
  if (artifact !== undefined) yield* putArtifact(artifact, note ?? "");
  if (ended) yield* saveEnvironment(run, record.round + 1, record.items);
  yield* wakeServices;
  if (ended || budget || artifact !== undefined || merge)
    yield* ask(ResumeRun, { run, command, changes: { budget, note: artifact, merge, edited } });
  return [
    ...Object.entries(limits).map(([limit, value]) => `budget.${limit} is now ${value}.`),
    ...edited.map((step) => `Taking up your edits to step ${step}.`),
  ];
});

export const run: Command<Options> = Effect.fnUntraced(function* (options) {
  (yield* withSession(reopen(options, crypto.randomUUID()))).forEach(warn);
  if (options.detach || !options.run.startsWith(EXPERIMENT_PREFIX))
    return yield* followUnlessDetached(options, options.run);
  const { finishExperiment } = yield* Effect.promise(() => import("./experiment/results.ts"));
  return yield* finishExperiment(options);
});
