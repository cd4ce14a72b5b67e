/** Forecasts and their record, as a person reads them. */
import type { SessionForecast } from "@outturn/contracts/queries/calibrator";
import type { Measure, Quantiles } from "@outturn/contracts/values";
import { count, integer, money, percent, tokens } from "./format.ts";
import { type Column, table } from "./table.ts";
import { dim, wrap } from "./text.ts";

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

const range = (quantiles: Quantiles | null, format: (value: number | null) => string): string =>
  quantiles ? `${format(quantiles.p50)} / ${format(quantiles.p80)}` : format(null);

interface Running {
  readonly name: string;
  readonly forecast: SessionForecast;
}

const RUNNING: Column<Running>[] = [
  { title: "Still going", cell: ({ name }) => name, text: true },
  { title: "Final peak", cell: ({ forecast }) => range(forecast.peakContextTokens, tokens) },
  { title: "Final cost", cell: ({ forecast }) => range(forecast.costUsd, money) },
  { title: "Allowance", cell: ({ forecast }) => tokens(forecast.allowanceTokens) },
  { title: "Risk", cell: ({ forecast }) => percent(forecast.chanceOverAllowance) },
  {
    title: "From",
    cell: ({ forecast: { source, n } }) => (source === "prior" ? "a prior" : count(n, "session")),
    text: true,
    drop: 1,
  },
];

export function runningTable(running: readonly Running[]): string[] {
  if (running.length === 0) return [];
  const prior = running.some(({ forecast }) => forecast.source === "prior")
    ? " Until five of your sessions have run as long, the prior takes a session to be half done."
    : "";
  return [
    "",
    table(RUNNING, running),
    dim(wrap(`Figures are p50 / p80. Risk is the chance of passing the allowance.${prior}`)),
  ];
}
