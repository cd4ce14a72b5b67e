/** The record of forecasts, in the words that the terminal and the console share. */
import type { Measure } from "../values.ts";
import { count, integer, percent } from "./figures.ts";

export const MEASURE_NAMES: Record<Measure, string> = {
  peakContextTokens: "peak context",
  totalTokens: "tokens",
  costUsd: "cost",
  wallSeconds: "time",
};

/** Fewer cannot tell a p80 that holds four times in five from one that holds three. */
export const MIN_SCORED = 20;

const STANDARD_ERRORS_OF_CHANCE = 2;

/** Whether a p80 that held for `share` of `scored` actuals is doing what it claims. */
function p80Verdict(share: number | null, scored: number): string {
  if (share === null || scored < MIN_SCORED) return "too little data to tell";
  const byChance = Math.max(0.03, STANDARD_ERRORS_OF_CHANCE * Math.sqrt((0.8 * 0.2) / scored));
  if (Math.abs(share - 0.8) <= byChance) return "about as often as it should";
  return share < 0.8
    ? "too seldom, so forecasts have been low"
    : "more often than it need, so forecasts have been high";
}

export function p80InWords(share: number | null, scored: number): string {
  if (share === null) return "p80 has not been put to the test: every attempt was cut short below it";
  const held = `${integer(share * scored)} of ${count(scored, "time")} (${percent(share)})`;
  return `p80 held ${held}: ${p80Verdict(share, scored)}`;
}
