import * as Effect from "effect/Effect";
import { withForecasts } from "@outturn/answers/sessions";
import { Attempts, Sessions } from "@outturn/contracts/queries/ledger";
import { type Timeline, Timelines } from "@outturn/contracts/queries/timelines";
import { notFound } from "../http/refusals.ts";
import type { Handler } from "./handler.ts";
import { nextOffset } from "./paging.ts";

export const forecastTimelines = (timelines: readonly Timeline[]) =>
  Effect.map(withForecasts(timelines.map(({ session }) => session)), (forecast) =>
    timelines.map((timeline, index) => ({
      ...timeline,
      session: forecast[index] ?? { ...timeline.session, forecast: null },
    })),
  );

export const sessions: Handler<"sessions"> = Effect.fnUntraced(function* (query, { ask, machine }) {
  const report = yield* ask(Sessions, { timezone: machine.timezone, ...query });
  return { ...report, rows: yield* withForecasts(report.rows), next: nextOffset(query, report.sessions) };
});

export const session: Handler<"session"> = Effect.fnUntraced(function* ({ harness, id }, { ask }) {
  const { rows, position } = yield* ask(Timelines, { harness, id });
  const [timeline] = yield* forecastTimelines(rows);
  if (!timeline) return yield* notFound(`There is no ${harness} session "${id}".`);
  const family = (yield* ask(Sessions, { id })).rows;
  const names = new Set(timeline.turns.flatMap(({ attempt }) => attempt ?? []));
  const attempts = yield* Effect.forEach(names, (attempt) => ask(Attempts, { attempt }));
  return {
    ...timeline,
    subagents: family.filter((row) => row.harness === harness && row.parent === id),
    attempts: attempts.flatMap((found) => found.rows),
    position,
  };
});
