/** Records an estimate, and prints the marker from which the agent's calls belong to the attempt. */
import { randomBytes } from "node:crypto";
import * as Effect from "effect/Effect";
import { BadInput, toFailure } from "@outturn/contracts/errors";
import { markerText } from "@outturn/contracts/markers";
import { type AttemptEstimate, EstimateAttempt } from "@outturn/contracts/queries/planning";
import type { AttemptRow } from "@outturn/contracts/queries/rows";
import type { Estimate, Quantiles } from "@outturn/contracts/values";
import { count } from "@outturn/contracts/wording/figures";
import { warnOfFaults } from "../../client/catch-up.ts";
import { ask, withSession } from "../../client/session.ts";
import { type OutputOptions, printAnswer, warn } from "../../output/print.ts";
import { shellWord } from "../../output/shell-word.ts";
import { bold, plain, wrap } from "../../output/text.ts";
import type { Command } from "../../run-command.ts";
import { measuresTable } from "./measures.ts";
import { questionOf, type WorkOptions } from "./question.ts";
import { findAttempt, followHarnesses, record } from "./record.ts";

interface Options extends OutputOptions, WorkOptions {
  readonly attempt?: string;
  readonly run?: string;
  readonly step?: string;
  readonly peak?: Quantiles;
  readonly tokens?: Quantiles;
  readonly cost?: Quantiles;
  readonly time?: Quantiles;
  readonly estimator?: string;
}

type Calibration = AttemptEstimate["calibration"] | null;

/** It has an estimator of its own, or its errors would be taken for those of Outturn's bootstrap. */
function ownEstimate(options: Options): { estimate: Estimate; bootstrap: undefined; estimator: string } | undefined {
  const { peak, tokens, cost, time, estimator } = options;
  const estimate = { peakContextTokens: peak, totalTokens: tokens, costUsd: cost, wallSeconds: time };
  if (peak ?? tokens ?? cost ?? time) return { estimate, bootstrap: undefined, estimator: estimator ?? "own" };
  if (estimator === undefined) return undefined;
  throw new BadInput({
    message: "--estimator names who made an estimate. Give --peak, --tokens, --cost or --time too.",
  });
}

function basis(calibration: Calibration): string {
  if (calibration === null) return "";
  if (calibration.source === "ledger") return `Calibrated on ${count(calibration.n, "attempt")}. `;
  const from = calibration.source === "history" ? "your imported sessions" : "fixed rules";
  return `From ${from}; calibration starts at five attempts (${calibration.n} so far). `;
}

function render(marker: string, { attempt, shape, arm, estimate }: AttemptRow, calibration: Calibration): string {
  const dashes = attempt.startsWith("-") ? "-- " : "";
  return [
    marker,
    `Began ${bold(plain(attempt))}: ${plain([shape, arm?.harness, arm?.model, arm?.effort].filter(Boolean).join(", "))}`,
    measuresTable(estimate),
    wrap(`${basis(calibration)}When the work is done, run:`),
    `  outturn end ${dashes}${plain(shellWord(attempt))}`,
  ].join("\n");
}

/** It prints only warnings. */
export const beginAttempt = Effect.fnUntraced(function* (options: Options) {
  const { question, step, own } = yield* Effect.try({
    try: () => ({ ...questionOf(options), own: ownEstimate(options) }),
    catch: toFailure,
  });
  const { attempt = `try-${randomBytes(5).toString("hex")}`, run, shape } = options;
  const beginning = Effect.gen(function* () {
    const imported = yield* followHarnesses;
    const known = yield* findAttempt(attempt);
    if (known?.outcome) {
      return yield* new BadInput({ message: `Attempt "${attempt}" has ended. Give another try another name.` });
    }
    if (known?.estimate) return { imported, row: known, calibration: null, repeated: true };
    const { calibration, position: _, ...forecast } = yield* ask(EstimateAttempt, question);
    const data = { attempt, run, step: options.step ?? step, shape, ...forecast, ...own };
    yield* record("outturn/begin", { type: "outturn.budget.estimated.v1", data });
    const row = yield* findAttempt(attempt).pipe(Effect.flatMap(Effect.fromNullishOr), Effect.orDie);
    return { imported, row, calibration: own ? null : calibration, repeated: false };
  });
  const { imported, row, calibration, repeated } = yield* withSession(beginning);
  warnOfFaults(imported);
  if (repeated) warn(`Warning: attempt ${attempt} already has an estimate, which stands.`);
  return { marker: markerText("begin", attempt), row, calibration };
});

export const run: Command<Options> = Effect.fnUntraced(function* (options) {
  const { marker, row, calibration } = yield* beginAttempt(options);
  printAnswer(options, { marker, ...row, calibration }, () => render(marker, row, calibration));
  if (process.stdout.isTTY) warn("Calls count from where the first line appears in the output of an agent's tool.");
});
