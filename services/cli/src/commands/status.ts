import * as Effect from "effect/Effect";
import { type OutputOptions, printAnswer } from "../output/print.ts";
import type { Command } from "../run-command.ts";
import { hostStatus } from "../status/host-status.ts";
import { statusScreen } from "../status/screen.ts";

const LINGER_MS = 1000;

export const run: Command<OutputOptions & { check?: boolean }> = Effect.fnUntraced(function* (options) {
  const status = yield* hostStatus;
  printAnswer(options, status, () => statusScreen(status));
  // nats 2.29 leaves its socket open to a server that never greeted, and that would keep this process for ever.
  if (status.problems.length > 0) setTimeout(() => process.exit(), LINGER_MS).unref();
  return options.check && status.health !== "ok" ? "no" : undefined;
});
