/** A budget lasts for the life of the run. What has been spent comes from the ledger, lost attempts included. */
import type { RunRecord } from "@outturn/contracts/runs/record";
import type { Halt } from "@outturn/contracts/runs/values";
import { CONTEXT_RESERVE_TOKENS } from "@outturn/contracts/values";

export interface Spent {
  readonly costUsd: number;
  readonly totalTokens: number;
}

export interface AgentUse {
  readonly peakContextTokens: number;
  readonly seconds: number;
}

const figure = (value: number): string => value.toLocaleString("en-US");
const dollars = (usd: number): string => `$${usd.toFixed(usd < 0.1 ? 3 : 2)}`;

export const allowanceOf = (run: RunRecord): number => Math.max(0, run.budget.contextTokens - CONTEXT_RESERVE_TOKENS);

/** A subscription's dollars are only the API's equivalent. Tokens cap every model, priced or not. */
export function overBudget({ billing, budget }: RunRecord, spent: Spent): string | undefined {
  if (billing === "api" && spent.costUsd >= budget.costUsd) {
    return `The run has spent ${dollars(spent.costUsd)}, and its budget is ${dollars(budget.costUsd)}.`;
  }
  if (spent.totalTokens >= budget.totalTokens) {
    return `The run has used ${figure(spent.totalTokens)} tokens, and its budget is ${figure(budget.totalTokens)}.`;
  }
  return undefined;
}

/** Why a running agent must stop now, if it must. */
export function haltOfAgent(run: RunRecord, spent: Spent, use: AgentUse): { by: Halt; reason: string } | undefined {
  const over = overBudget(run, spent);
  if (over !== undefined) return { by: "budget", reason: over };
  if (use.peakContextTokens >= allowanceOf(run)) {
    return {
      by: "context",
      reason: `Its context reached ${figure(use.peakContextTokens)} tokens, of ${figure(allowanceOf(run))} allowed.`,
    };
  }
  const minutes = run.budget.attemptMinutes;
  return use.seconds >= minutes * 60
    ? { by: "time", reason: `The agent ran out of its ${minutes} minutes.` }
    : undefined;
}
