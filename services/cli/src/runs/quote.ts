import type { Config } from "@outturn/contracts/config";
import type { Estimate } from "@outturn/contracts/values";
import { money, tokens } from "../output/format.ts";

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
