import * as Effect from "effect/Effect";
import { toFailure } from "@outturn/contracts/errors";
import { ping } from "@outturn/contracts/queries/rpc";
import { RunSpans, type Traced, TraceRun } from "@outturn/contracts/queries/tracer";
import { count } from "@outturn/contracts/wording/figures";
import { exportSpans } from "@outturn/telemetry/export-spans";
import { exportsTraces } from "@outturn/telemetry/settings";
import { caughtUp } from "../client/catch-up.ts";
import { ask, withSession } from "../client/session.ts";
import { Environment } from "../home.ts";
import { type OutputOptions, printAnswer, warn } from "../output/print.ts";
import { ensureJaeger } from "../programs/jaeger.ts";
import type { Command } from "../run-command.ts";

const wakeRecorders = Effect.forEach(["ledger", "executor"], (service) => ask(ping(service), {}));

const describe = ({ traceId, spans, url }: Traced): string =>
  url ?? `Exported ${count(spans, "span")} as trace ${traceId}.`;

/** The endpoint is this command's, which the host may not have been started with. */
export const run: Command<OutputOptions & { run: string }> = Effect.fnUntraced(function* (options) {
  const env = yield* Environment;
  const { spans } = yield* caughtUp(Effect.andThen(wakeRecorders, ask(RunSpans, { run: options.run })));
  const traced: Traced = exportsTraces(env)
    ? yield* Effect.as(exportSpans(spans), {
        run: options.run,
        traceId: spans[0].traceId,
        spans: spans.length,
        url: null,
      })
    : yield* Effect.andThen(
        Effect.tryPromise({ try: () => ensureJaeger(env, warn), catch: toFailure }),
        withSession(ask(TraceRun, { run: options.run, local: true })),
      );
  printAnswer(options, traced, () => describe(traced));
});
