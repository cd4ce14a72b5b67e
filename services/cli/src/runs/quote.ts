import * as Effect from "effect/Effect";
import type { Config } from "@outturn/contracts/config";
import type { Estimate } from "@outturn/contracts/values";
import { money, tokens } from "@outturn/contracts/wording/figures";
import { confirm } from "../output/confirm.ts";
import { type OutputOptions, print, printAnswer, warn } from "../output/print.ts";

/** A sentence for each budget that a run's estimate passes. A subscription's dollars hold nothing back. */
export function budgetWarnings({ costUsd, totalTokens }: Estimate, { billing, budget }: Config): string[] {
  const checks = [
    { quote: billing === "api" ? costUsd : undefined, limit: budget.costUsd, key: "costUsd", format: money },
    { quote: totalTokens, limit: budget.totalTokens, key: "totalTokens", format: tokens },
  ];
  return checks.flatMap(({ quote, limit, key, format }) =>
    quote && quote.p80 > limit
      ? `The quote of ${format(quote.p50)} (p80 ${format(quote.p80)}) passes the budget of ${format(limit)} (budget.${key}), at which the run would be stopped.`
      : [],
  );
}

/** A dry run only warns of a missing program. */
export const missingPrograms = (check: Effect.Effect<void, { readonly message: string }>): Effect.Effect<string[]> =>
  Effect.match(check, { onSuccess: () => [], onFailure: ({ message }) => [message] });

/** Shows the quote, and asks where there is a terminal to ask at. A no is printed as the command's answer. */
export const agreesToRun = Effect.fnUntraced(function* (
  options: OutputOptions & { readonly yes?: boolean },
  quote: string,
  warnings: readonly string[],
  question: string,
) {
  (options.json ? console.error : print)(`${quote}\n`);
  warnings.forEach(warn);
  const agreed = !process.stdin.isTTY || options.yes === true || (yield* confirm(question));
  if (!agreed) printAnswer(options, { run: null, status: "cancelled", steps: [] }, () => "Nothing was started.");
  return agreed;
});
