import * as Effect from "effect/Effect";
import { ClearPrice } from "@outturn/contracts/queries/ledger";
import { ask, withSession } from "../../client/session.ts";
import type { OutputOptions } from "../../output/print.ts";
import type { Command } from "../../run-command.ts";
import { printPrices } from "./list.ts";

export const run: Command<OutputOptions & { model: string }> = (options) =>
  Effect.map(withSession(ask(ClearPrice, { model: options.model })), (report) => printPrices(options, report));
