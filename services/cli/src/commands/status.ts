import * as Effect from "effect/Effect";
import { describeStatus, hostStatus } from "../client/host-status.ts";
import { type OutputOptions, printAnswer } from "../output/print.ts";
import type { Command } from "../run-command.ts";

export const run: Command<OutputOptions> = (options) =>
  Effect.map(hostStatus, (status) => printAnswer(options, status, () => describeStatus(status)));
