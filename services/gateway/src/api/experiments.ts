import * as Effect from "effect/Effect";
import { Experiments } from "@outturn/contracts/experiments/results";
import type { Handler } from "./handler.ts";
import { paged } from "./paging.ts";

/** The calibrator's limit also counts experiments that have no results yet, so it cannot cut a page. */
const ALL = { limit: 10_000 };

export const experiments: Handler<"experiments"> = (query, { ask }) =>
  Effect.map(ask(Experiments, ALL), (report) => paged(report, query, "first"));
