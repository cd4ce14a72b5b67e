import * as Effect from "effect/Effect";
import { absenceOf, artifactOf, wholeRun } from "@outturn/answers/runs/whole-run";
import { getArtifact } from "@outturn/bus/artifacts";
import { Attempts, Runs } from "@outturn/contracts/queries/ledger";
import { Timelines } from "@outturn/contracts/queries/timelines";
import { TraceRun } from "@outturn/contracts/queries/tracer";
import { specArtifact } from "@outturn/contracts/runs/names";
import { notFound } from "../http/refusals.ts";
import type { Handler } from "./handler.ts";
import { paged, reach } from "./paging.ts";
import { forecastTimelines } from "./sessions.ts";

export const ledger: Handler<"ledger"> = (query, { ask }) =>
  Effect.map(ask(Attempts, { ...query, limit: reach(query) }), (report) => paged(report, query, "last"));

export const attempt: Handler<"attempt"> = Effect.fnUntraced(function* (query, { ask }) {
  const [row] = (yield* ask(Attempts, query)).rows;
  if (!row) return yield* notFound(`There is no attempt "${query.attempt}".`);
  const { rows, position } = yield* ask(Timelines, query);
  return { attempt: row, sessions: yield* forecastTimelines(rows), position };
});

export const runs: Handler<"runs"> = (query, { ask }) =>
  Effect.map(ask(Runs, { limit: reach(query) }), (report) => paged(report, query, "last"));

export const run: Handler<"run"> = Effect.fnUntraced(function* (query, { ask }) {
  return (yield* wholeRun(ask, query.run)) ?? (yield* notFound(`There is no run "${query.run}".`));
});

/** The config that a run started with is not served: its commands and its remote's address may hold secrets. */
export const artifact: Handler<"artifact"> = Effect.fnUntraced(function* (query) {
  const name = artifactOf(query.run, query.name);
  const text = name === specArtifact(query.run) ? undefined : yield* getArtifact(name);
  if (text === undefined) return yield* notFound(yield* absenceOf(query.run, name));
  return { run: query.run, artifact: name, text };
});

/** The tracer asks the ledger and the executor, and reading the run has started both. */
export const trace: Handler<"trace"> = (query, backend) =>
  Effect.andThen(run(query, backend), backend.ask(TraceRun, query));
