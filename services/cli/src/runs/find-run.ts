import * as Effect from "effect/Effect";
import { runReport } from "@outturn/answers/runs/run-report";
import { specOf } from "@outturn/answers/runs/whole-run";
import { BadInput } from "@outturn/contracts/errors";
import { GetRun } from "@outturn/contracts/queries/executor";
import { Attempts } from "@outturn/contracts/queries/ledger";
import type { RunRecord } from "@outturn/contracts/runs/record";
import type { RunSpec } from "@outturn/contracts/runs/spec";
import { ask } from "../client/session.ts";

export const findRun = Effect.fnUntraced(function* (run: string, after?: number) {
  const { record, position } = yield* ask(GetRun, { run, after });
  if (record) return { record, position };
  return yield* new BadInput({ message: `Outturn has started no run "${run}". \`outturn runs\` lists the runs.` });
});

export const reportOn = (record: RunRecord, spec: RunSpec | undefined) =>
  Effect.map(ask(Attempts, { run: record.run }), ({ rows }) => runReport(record, spec, rows));

export const currentReport = Effect.fnUntraced(function* (run: string) {
  return yield* reportOn((yield* findRun(run)).record, yield* specOf(run));
});
