import * as Effect from "effect/Effect";
import { request } from "@outturn/bus/request";
import { Attempts } from "@outturn/contracts/queries/ledger";
import type { Spent } from "./decider/budget.ts";

/** What a run has spent, by the ledger, which counts each call once and prices it as every report does. */
export const spendingOf = Effect.fnUntraced(function* (run: string) {
  const { rows } = yield* request(Attempts, { run });
  const sum = (measure: keyof Spent) => rows.reduce((total, { actual }) => total + (actual[measure] ?? 0), 0);
  return {
    spent: { costUsd: sum("costUsd"), totalTokens: sum("totalTokens") } satisfies Spent,
    peakOf: (attempt: string) => rows.find((row) => row.attempt === attempt)?.actual.peakContextTokens ?? 0,
  };
});
