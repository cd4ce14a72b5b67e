/** Reads a reviewer's output, and records its verdict for the checkout as it stands. */
import * as Effect from "effect/Effect";
import { readVerdict, type Verdict } from "@outturn/plans/tickets/verdict";
import { readInput } from "../../input.ts";
import { type OutputOptions, printAnswer } from "../../output/print.ts";
import type { Command } from "../../run-command.ts";
import { namedTicket, openCheckout, type TicketOptions, treeOf } from "./checkout.ts";
import { saveVerdict } from "./saved.ts";

interface Options extends OutputOptions, TicketOptions {
  readonly fromAgentOutput: string;
}

function screenOf({ verdict, reason, criteria }: Verdict, tree: string | null): string {
  return [
    ...Object.entries(criteria).map(([id, mark]) => `${id}: ${mark}`),
    ...(reason === null ? [] : [reason]),
    `Recorded ${verdict}${tree === null ? "" : ` for tree ${tree.slice(0, 12)}`}.`,
  ].join("\n");
}

export const run: Command<Options> = Effect.fnUntraced(function* (options) {
  const checkout = yield* openCheckout(".");
  const ticket = yield* namedTicket(options, checkout);
  const { text } = yield* readInput(options.fromAgentOutput);
  const recorded = { ...readVerdict(text, ticket?.criteria), tree: yield* treeOf(checkout) };
  yield* saveVerdict(checkout, recorded);
  printAnswer(options, recorded, () => screenOf(recorded, recorded.tree));
  return recorded.verdict === "PASS" ? undefined : "no";
});
