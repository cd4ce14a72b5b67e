/** Where a step stands in its experiment. */
import * as Effect from "effect/Effect";
import { CouldNotRun } from "@outturn/contracts/errors";
import type { Entry } from "@outturn/contracts/experiments/spec";
import { latestAttempt, type RunRecord, stepOf } from "@outturn/contracts/runs/record";
import type { Attempt } from "../../attempt/attempt.ts";

/** The arms' commits are kept here until the experiment ends. They are no branches, since nothing is to be merged. */
export const keptRefs = (run: string): string => `refs/outturn/experiments/${run}/`;

export const entryOf = Effect.fnUntraced(function* ({ spec: { experiment }, step }: Attempt) {
  const entry = experiment?.entries.find(
    ({ builds, grade, verdicts }) => grade === step.id || [...builds, ...verdicts].some((own) => own.step === step.id),
  );
  const change = entry && experiment?.changes[entry.change];
  if (experiment && entry && change) return { experiment, entry, change };
  return yield* new CouldNotRun({ message: `The experiment has no step ${step.id}.` });
});

export function commitOf(run: RunRecord, id: string): string | undefined {
  const step = stepOf(run, id);
  return step && latestAttempt(step)?.result?.commit;
}

/** What the last of these steps to save anything left. */
export const builtBy = (run: RunRecord, builds: Entry["builds"]): string | undefined =>
  builds.map(({ step }) => commitOf(run, step)).findLast((commit) => commit !== undefined);
