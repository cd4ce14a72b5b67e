import * as Effect from "effect/Effect";
import { BadInput, messageOf } from "@outturn/contracts/errors";
import { withSession } from "../../client/session.ts";
import { readInput } from "../../input.ts";
import { jsonValues } from "../../json-values.ts";
import { count } from "../../output/format.ts";
import { type OutputOptions, printAnswer, warn } from "../../output/print.ts";
import type { Command } from "../../run-command.ts";
import { appendEvents } from "./append-events.ts";
import { type Checked, checkEvent } from "./check-events.ts";

/** Each unknown field is named once, at its first line. */
function unknownFieldWarnings(events: readonly Checked[]): { line: number; text: string }[] {
  const firstLines = new Map<string, number>();
  for (const { line, unknownFields } of events) {
    for (const field of unknownFields.map((path) => path.replaceAll(/\[\d+]/g, "[]")))
      if (!firstLines.has(field)) firstLines.set(field, line);
  }
  return [...firstLines].map(([field, line]) => ({
    line,
    text: `${field} is not a known field. It is kept in the log, and not used.`,
  }));
}

export const run: Command<OutputOptions & { file?: string }> = Effect.fnUntraced(function* (options) {
  if (options.file === undefined && process.stdin.isTTY) warn("Reading events from the terminal. Ctrl-D ends them.");
  const { name, text } = yield* readInput(options.file);
  const now = new Date().toISOString();
  const events = yield* Effect.try({
    try: () => jsonValues(text).map((located) => checkEvent(located, "outturn/publish", now)),
    catch: (cause) => new BadInput({ message: `${name}, ${messageOf(cause)}. Nothing was published.` }),
  });
  if (events.length === 0)
    return yield* new BadInput({ message: `There is no event in ${name}. Nothing was published.` });
  const { position, conflicts } = yield* withSession(appendEvents(events));
  const warnings = [
    ...unknownFieldWarnings(events),
    ...conflicts.map(({ line, attempt, warning }) => ({ line, text: `attempt ${attempt}: ${warning}` })),
  ].map((warning) => `${name}, line ${warning.line}: ${warning.text}`);
  for (const warning of warnings) warn(`Warning: ${warning}`);
  return printAnswer(
    options,
    { published: events.length, position, warnings },
    () => `Published ${count(events.length, "event")}. The log is at position ${position}.`,
  );
});
