import * as Effect from "effect/Effect";
import { ping } from "@outturn/contracts/queries/rpc";
import { reachHost } from "../client/reach-host.ts";
import { ask, SessionHome, withSession } from "../client/session.ts";
import { SERVICE_NAMES } from "../host/service-names.ts";
import { type OutputOptions, printAnswer } from "../output/print.ts";
import type { Command } from "../run-command.ts";
import { hostStatus } from "../status/host-status.ts";
import { statusScreen } from "../status/screen.ts";

const startAll = Effect.gen(function* () {
  yield* Effect.scoped(reachHost(yield* SessionHome, { stay: true }));
  yield* Effect.forEach(SERVICE_NAMES, (name) => ask(ping(name), {}));
});

export const run: Command<OutputOptions> = Effect.fnUntraced(function* (options) {
  yield* withSession(startAll);
  const status = yield* hostStatus;
  printAnswer(options, status, () => statusScreen(status));
});
