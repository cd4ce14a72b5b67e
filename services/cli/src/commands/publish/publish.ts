import * as Effect from "effect/Effect";
import { checkText, publishedAnswer } from "@outturn/answers/publishing/publish-text";
import { count } from "@outturn/contracts/wording/figures";
import { withSession } from "../../client/session.ts";
import { readInput } from "../../input.ts";
import { type OutputOptions, printAnswer, warn } from "../../output/print.ts";
import type { Command } from "../../run-command.ts";
import { appendEvents } from "./append-events.ts";

export const run: Command<OutputOptions & { file?: string }> = Effect.fnUntraced(function* (options) {
  if (options.file === undefined && process.stdin.isTTY) warn("Reading events from the terminal. Ctrl-D ends them.");
  const { name, text } = yield* readInput(options.file);
  const events = yield* checkText(name, text, "outturn/publish");
  const answer = publishedAnswer(name, events, yield* withSession(appendEvents(events)));
  for (const warning of answer.warnings) warn(`Warning: ${warning}`);
  return printAnswer(
    options,
    answer,
    () => `Published ${count(answer.published, "event")}. The log is at position ${answer.position}.`,
  );
});
