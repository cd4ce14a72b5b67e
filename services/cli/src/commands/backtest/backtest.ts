import * as Effect from "effect/Effect";
import { BadInput, messageOf } from "@outturn/contracts/errors";
import { Samples } from "@outturn/contracts/queries/calibrator";
import type { Method } from "@outturn/contracts/values";
import { count } from "@outturn/contracts/wording/figures";
import { backtest } from "@outturn/forecast/backtest/backtest";
import { caughtUp } from "../../client/catch-up.ts";
import { ask } from "../../client/session.ts";
import { readInput } from "../../input.ts";
import { type OutputOptions, printReport, warn } from "../../output/print.ts";
import type { Command } from "../../run-command.ts";
import { pastRunsIn } from "./past-runs.ts";
import { scorecard } from "./scorecard.ts";

interface Options extends OutputOptions {
  readonly file?: string;
  readonly method: Method;
  readonly limit?: number;
}

const ofFile = Effect.fnUntraced(function* (file: string, method: Method) {
  const { name, text } = yield* readInput(file);
  const runs = yield* Effect.try({
    try: () => pastRunsIn(text),
    catch: (cause) => new BadInput({ message: `${name}, ${messageOf(cause)}.` }),
  });
  if (runs.length === 0)
    return yield* new BadInput({ message: `There is no run in ${name}. Give one JSON object a line.` });
  const unusable = runs.filter(({ actual }) => actual <= 0);
  if (unusable[0]) {
    const which = `${count(unusable.length, "run")} with an actual of zero or less, the first on line ${unusable[0].line}`;
    warn(`Warning: ${name} has ${which}. Those are forecast, but neither scored nor learned from.`);
  }
  return backtest(runs, method);
});

const ofLog = Effect.fnUntraced(function* (method: Method) {
  const { rows: samples, position } = yield* caughtUp(ask(Samples, {}));
  const result = backtest(samples, method);
  const rows = samples.map(({ attempt, shape, measure, actual, lowerBound }, index) => ({
    attempt,
    shape,
    measure,
    ...result.rows[index],
    actual,
    lowerBound,
  }));
  return { ...result, rows, position };
});

export const run: Command<Options> = Effect.fnUntraced(function* (options) {
  const { file, method, limit } = options;
  const result = file === undefined ? yield* ofLog(method) : yield* ofFile(file, method);
  const report = { ...result, rows: result.rows.slice(0, limit), method };
  printReport(options, report, () => scorecard(result, method), ["p50", "p80"]);
});
