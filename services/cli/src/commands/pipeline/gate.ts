/** Runs one gate in the current checkout, and saves its result for `review-packet`. */
import { stripVTControlCharacters } from "node:util";
import * as Effect from "effect/Effect";
import { CouldNotRun } from "@outturn/contracts/errors";
import { duration } from "@outturn/contracts/wording/figures";
import { type OutputOptions, printAnswer } from "../../output/print.ts";
import { dim, plain } from "../../output/text.ts";
import type { Command } from "../../run-command.ts";
import { namedTicket, openCheckout, type TicketOptions, treeOf } from "./checkout.ts";
import type { GateChoice } from "./gate-names.ts";
import { JUDGES } from "./judgements.ts";
import { type SavedGate, saveGate, saveLog } from "./saved.ts";

interface Options extends OutputOptions, TicketOptions {
  readonly name: GateChoice;
  readonly minutes?: number;
}

const SHOWN_LINES = 40;
const SHOWN_LINE_CHARS = 300;

const lastLines = (log: string): string[] =>
  stripVTControlCharacters(log)
    .trimEnd()
    .split(/\r\n?|\n/)
    .slice(-SHOWN_LINES)
    .map((line) => plain(line.slice(0, SHOWN_LINE_CHARS).replaceAll("\t", "    ")));

function screenOf({ name, verdict, reason, seconds, tree, log }: SavedGate, text: string): string {
  const facts = [...(tree ? [`tree ${tree.slice(0, 12)}`] : []), ...(log ? [duration(seconds), `log ${log}`] : [])];
  return [
    ...(verdict === "passed" || text.trim() === "" ? [] : [...lastLines(text), ""]),
    plain(`${name} ${verdict.replaceAll("-", " ")}: ${reason}.`),
    ...(verdict === "skipped" || facts.length === 0 ? [] : [dim(plain(facts.join(", ")))]),
  ].join("\n");
}

export const run: Command<Options> = Effect.fnUntraced(function* (options) {
  const { name, minutes } = options;
  const checkout = yield* openCheckout(".");
  const ticket = yield* namedTicket(options, checkout);
  const tree = yield* treeOf(checkout);
  const { verdict, reason, run, details } = yield* JUDGES[name]({ checkout, tree, ticket, minutes });
  const text = new TextDecoder().decode(run?.log);
  const result: SavedGate = {
    name,
    verdict,
    reason,
    exitCode: run?.exitCode ?? null,
    seconds: run?.seconds ?? 0,
    tree,
    treeAfter: run ? yield* treeOf(checkout) : tree,
    log: run ? yield* saveLog(checkout, name, text) : null,
  };
  yield* saveGate(checkout, result);
  printAnswer(options, { ...result, ...details }, () => screenOf(result, text));

  // An assertion that has no tests to run has shown nothing.
  if (verdict === "could-not-run" || (verdict === "skipped" && name.endsWith("-assert"))) {
    return yield* new CouldNotRun({ message: `${name} has not passed, because it could not run: ${reason}.` });
  }
  return verdict === "passed" || verdict === "skipped" ? undefined : "no";
});
