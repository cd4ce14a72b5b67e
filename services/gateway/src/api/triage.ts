import * as Effect from "effect/Effect";
import { Verdicts } from "@outturn/contracts/queries/triage";
import type { Handler } from "./handler.ts";
import { paged } from "./paging.ts";

export const triage: Handler<"triage"> = Effect.fnUntraced(function* (query, { ask }) {
  const { rows, position } = yield* ask(Verdicts, {});
  const asked = rows.filter(({ status }) => status === (query.status ?? status));
  return paged({ rows: asked, position }, query, "first");
});
