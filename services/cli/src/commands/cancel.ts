import * as Effect from "effect/Effect";
import { CancelRun } from "@outturn/contracts/queries/executor";
import { ask, withSession } from "../client/session.ts";
import { type OutputOptions, warn } from "../output/print.ts";
import type { Command } from "../run-command.ts";
import { followRun, printRun } from "../runs/follow-run.ts";
import { findRun } from "../runs/find-run.ts";

/** Returns once the run's agents have gone and their work is saved. A run that has already ended stays as it is. */
export const run: Command<OutputOptions & { run: string }> = Effect.fnUntraced(function* (options) {
  const command = crypto.randomUUID();
  yield* withSession(Effect.andThen(findRun(options.run), ask(CancelRun, { run: options.run, command })));
  const report = yield* followRun(options.run, { show: () => undefined, clear: () => undefined });
  if (report.status !== "cancelled") warn(`${options.run} had already ended, so nothing was cancelled.`);
  printRun(options, report);
});
