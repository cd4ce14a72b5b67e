/** Runs one command inside its trace, and turns how it ended into an exit status. */
import * as Cause from "effect/Cause";
import * as Effect from "effect/Effect";
import { BadInput, messageOf } from "@outturn/contracts/errors";
import { tracing } from "@outturn/telemetry/tracing";
import { warn } from "./output/print.ts";

/** Succeeding with `"no"` is exit status 1: a gate failed, a budget was passed. */
type Work = Effect.Effect<"no" | void, { readonly message: string }>;
export type Command<Options> = (options: Options) => Work;

/** A replay exports nothing, `trace` nothing but its run, and a service's span would take in all that it ever did. */
const UNTRACED = new Set(["outturn replay", "outturn trace", "outturn service"]);

export const runCommand = (name: string, command: Work): Promise<number> =>
  command.pipe(
    (work) => (UNTRACED.has(name) ? work : Effect.withSpan(work, name)),
    Effect.map((answer) => (answer === "no" ? 1 : 0)),
    Effect.catchCause((cause) => {
      const fault = Cause.squash(cause);
      for (const line of messageOf(fault).split("\n")) warn(line);
      if (process.env.OUTTURN_DEBUG) process.stderr.write(`${Cause.pretty(cause)}\n`);
      return Effect.succeed(fault instanceof BadInput ? 2 : 3);
    }),
    Effect.provide(tracing("outturn")),
    Effect.runPromise,
  );
