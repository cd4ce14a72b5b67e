import * as Effect from "effect/Effect";
import { overviewAnswer } from "@outturn/answers/overview";
import { IN_ORDER_OF_TIME } from "@outturn/contracts/queries/cost-keys";
import { Cost } from "@outturn/contracts/queries/ledger";
import { GetSpending } from "@outturn/contracts/queries/spending";
import type { Handler } from "./handler.ts";
import { paged, reach } from "./paging.ts";
import { settingsFor } from "./planning.ts";

export const overview: Handler<"overview"> = ({ timezone, directory }, { ask, machine }) =>
  Effect.flatMap(settingsFor({ directory }, machine), (settings) =>
    overviewAnswer(ask, timezone ?? machine.timezone, settings),
  );

export const cost: Handler<"cost"> = Effect.fnUntraced(function* (query, { ask, machine }) {
  const { by = "day", timezone = machine.timezone } = query;
  const report = yield* ask(Cost, { ...query, by, timezone, limit: reach(query) });
  return paged(report, query, IN_ORDER_OF_TIME.has(by) ? "last" : "first");
});

export const spend: Handler<"spend"> = ({ by = "model", days, timezone }, { ask, machine }) =>
  ask(GetSpending, { by, days, timezone: timezone ?? machine.timezone });
