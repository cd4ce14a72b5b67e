import * as Effect from "effect/Effect";
import { replay } from "@outturn/contracts/queries/rpc";
import { count, integer } from "@outturn/contracts/wording/figures";
import { ask, withSession } from "../client/session.ts";
import { ALL_VIEWS } from "../host/service-names.ts";
import { type OutputOptions, printAnswer, warn } from "../output/print.ts";
import { withProgressBar } from "../output/progress-bar.ts";
import type { Command } from "../run-command.ts";

const rebuild = (name: string) =>
  withProgressBar(`Rebuilding the ${name}`, integer, (show) =>
    Effect.map(ask(replay(name), {}, show), (built) => ({ view: name, ...built })),
  );

export const run: Command<OutputOptions> = Effect.fnUntraced(function* (options) {
  const views = yield* withSession(Effect.forEach(ALL_VIEWS, rebuild));
  const position = Math.max(...views.map((view) => view.position));
  const setAside = Math.max(...views.map((view) => view.setAside));
  if (setAside > 0)
    warn(`${count(setAside, "malformed message")} stayed set aside. \`outturn status\` names the latest.`);
  printAnswer(
    options,
    { views, position, setAside },
    () => `Rebuilt ${count(views.length, "view")} from ${count(position, "message")}.`,
  );
});
