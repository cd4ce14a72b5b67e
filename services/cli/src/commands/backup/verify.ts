import * as Effect from "effect/Effect";
import { logInfo } from "@outturn/bus/log";
import { verify } from "@outturn/contracts/queries/rpc";
import { count, integer } from "@outturn/contracts/wording/figures";
import { ask, withSession } from "../../client/session.ts";
import { ALL_VIEWS } from "../../host/service-names.ts";
import { type OutputOptions, printAnswer } from "../../output/print.ts";
import { withProgressBar } from "../../output/progress-bar.ts";
import type { Command } from "../../run-command.ts";

const check = (view: string) =>
  withProgressBar(`Checking the ${view}`, integer, (show) =>
    Effect.map(ask(verify(view), {}, show), (found) => ({ view, ...found })),
  );

export const run: Command<OutputOptions> = Effect.fnUntraced(function* (options) {
  const [{ position, messages }, views] = yield* withSession(Effect.all([logInfo, Effect.forEach(ALL_VIEWS, check)]));
  const missing = position - messages;
  const wrong = views.filter(({ differing }) => differing.length > 0);
  const ok = missing === 0 && wrong.length === 0;
  printAnswer(options, { ok, position, missing, views }, () =>
    [
      missing === 0
        ? `The log has ${count(position, "message")} and no gap.`
        : `The log lacks ${integer(missing)} of its ${count(position, "message")}. Restore an export into a new home.`,
      ...wrong.map(
        ({ view, differing }) =>
          `The ${view}'s view differed from the log in ${differing.join(", ")}, and has been rebuilt.`,
      ),
      ...(wrong.length === 0 ? [`All ${views.length} views equal a rebuilt one.`] : []),
    ].join("\n"),
  );
  return ok ? undefined : "no";
});
