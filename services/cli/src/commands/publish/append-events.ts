import * as Effect from "effect/Effect";
import { appendEvents as appendAs } from "@outturn/answers/publishing/append-events";
import type { Checked } from "@outturn/answers/publishing/check-events";
import { ask, askRunning, SessionHome } from "../../client/session.ts";

/** Publishing to a team's server starts no ledger on this machine. */
export const appendEvents = Effect.fnUntraced(function* (events: readonly Checked[]) {
  const { publisher, external } = yield* SessionHome;
  return yield* appendAs(events, publisher, external ? askRunning : ask);
});
