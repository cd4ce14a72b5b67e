/** Sums of tokens and money. They are whole numbers, so the order of adding changes nothing. */
import type { Tokens } from "@outturn/contracts/values";
import type { Charge } from "./price-book.ts";

export interface Spend extends Tokens {
  calls: number;
  unpricedCalls: number;
  reasoningTokens: number;
  nanoUsd: number;
  cacheWriteNanoUsd: number;
  billedMilliTokens: number;
}

export const noSpend = (): Spend => ({
  calls: 0,
  unpricedCalls: 0,
  input: 0,
  cacheRead: 0,
  cacheWrite5m: 0,
  cacheWrite1h: 0,
  output: 0,
  reasoningTokens: 0,
  nanoUsd: 0,
  cacheWriteNanoUsd: 0,
  billedMilliTokens: 0,
});

/**
 * `charged` is undefined for an unpriced model. Usage that adds no call, such as a compaction's, still came from a
 * request: without a price it counts as one unpriced call, so that every sum which holds it is a lower bound.
 */
export const spendOf = (
  usage: Tokens & { reasoningTokens?: number },
  calls: number,
  charged: Charge | undefined,
): Spend => ({
  calls,
  unpricedCalls: charged ? 0 : Math.max(1, calls),
  input: usage.input,
  cacheRead: usage.cacheRead,
  cacheWrite5m: usage.cacheWrite5m,
  cacheWrite1h: usage.cacheWrite1h,
  output: usage.output,
  reasoningTokens: usage.reasoningTokens ?? 0,
  nanoUsd: charged?.nanoUsd ?? 0,
  cacheWriteNanoUsd: charged?.cacheWriteNanoUsd ?? 0,
  billedMilliTokens: charged?.billedMilliTokens ?? 0,
});

/** Adds `more` to `sum` in place. */
export function addSpend(sum: Spend, more: Readonly<Spend>): Spend {
  sum.calls += more.calls;
  sum.unpricedCalls += more.unpricedCalls;
  sum.input += more.input;
  sum.cacheRead += more.cacheRead;
  sum.cacheWrite5m += more.cacheWrite5m;
  sum.cacheWrite1h += more.cacheWrite1h;
  sum.output += more.output;
  sum.reasoningTokens += more.reasoningTokens;
  sum.nanoUsd += more.nanoUsd;
  sum.cacheWriteNanoUsd += more.cacheWriteNanoUsd;
  sum.billedMilliTokens += more.billedMilliTokens;
  return sum;
}

/** The part of the bill that went on writing the cache. */
export const cacheWriteShare = ({ cacheWriteNanoUsd, nanoUsd }: Spend): number =>
  nanoUsd > 0 ? cacheWriteNanoUsd / nanoUsd : 0;
