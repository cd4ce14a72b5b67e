import * as Effect from "effect/Effect";
import { erasedAt } from "@outturn/bus/erase";
import { readSpec } from "@outturn/bus/run-spec";
import { GetRun } from "@outturn/contracts/queries/executor";
import { Attempts, Runs } from "@outturn/contracts/queries/ledger";
import { erasedNotice } from "@outturn/contracts/wording/erasure";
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
  if (record) {
    const spec = yield* specOf(run);
    const erasure = spec ? undefined : yield* Effect.catchTag(erasedAt(run), "CouldNotRun", () => Effect.undefined);
    return { ...runReport(record, spec, ledger), erasedAt: erasure, ledger, rows, position };
  }
  const steps = [...Map.groupBy(ledger, ({ step, attempt }) => step ?? attempt)].map(([id, attempts]) => ({
    id,
    outcome: attempts.at(-1)?.outcome ?? null,
    attempts,
  }));
  return { ...row, workflow: null, steps, ledger, rows, position };
});

/** `name` may leave the run out. */
export const artifactOf = (run: string, name: string): string => (name.startsWith(`${run}/`) ? name : `${run}/${name}`);

/** Why an artifact cannot be shown. */
export const absenceOf = (run: string, artifact: string) =>
  Effect.map(erasedAt(run), (erased) =>
    erased === undefined
      ? `There is no artifact ${artifact}. \`outturn runs ${run}\` names those that there are.`
      : erasedNotice(run, erased),
  );
