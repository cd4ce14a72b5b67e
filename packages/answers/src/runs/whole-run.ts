import * as Effect from "effect/Effect";
import { readSpec } from "@outturn/bus/run-spec";
import { GetRun } from "@outturn/contracts/queries/executor";
import { Attempts, Runs } from "@outturn/contracts/queries/ledger";
import type { Ask } from "../ask.ts";
import { runReport } from "./run-report.ts";

/** A record outlives the artifacts that give its titles. */
export const specOf = (run: string) => Effect.catchTag(readSpec(run), "CouldNotRun", () => Effect.undefined);

/** The record of a run that Outturn started, or the steps of one that an agent published. Undefined for neither. */
export const wholeRun = Effect.fnUntraced(function* <Needs>(ask: Ask<Needs>, run: string) {
  const { rows, position } = yield* ask(Runs, { run });
  const [row] = rows;
  if (!row) return undefined;
  const { record } = row.workflow === null ? { record: null } : yield* ask(GetRun, { run });
  const ledger = (yield* ask(Attempts, { run })).rows;
  if (record) return { ...runReport(record, yield* specOf(run), ledger), ledger, rows, position };
  const steps = [...Map.groupBy(ledger, ({ step, attempt }) => step ?? attempt)].map(([id, attempts]) => ({
    id,
    outcome: attempts.at(-1)?.outcome ?? null,
    attempts,
  }));
  return { ...row, workflow: null, steps, ledger, rows, position };
});

/** `name` may leave the run out. */
export const artifactOf = (run: string, name: string): string => (name.startsWith(`${run}/`) ? name : `${run}/${name}`);
