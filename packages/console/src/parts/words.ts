import type { Arm, Measure, Quantiles } from "@outturn/contracts/values";
import { duration, money, tokens } from "@outturn/contracts/wording/figures";

export type Format = (value: number | null | undefined) => string;

export const MEASURE_FORMATS: Record<Measure, Format> = {
  peakContextTokens: tokens,
  totalTokens: tokens,
  costUsd: money,
  wallSeconds: duration,
};

export const range = (both: Quantiles | null | undefined, format: Format): string =>
  both ? `${format(both.p50)}–${format(both.p80)}` : format(null);

export const armName = ({ harness, model, effort }: Arm): string => [harness, model, effort].filter(Boolean).join(" ");

export const joined = (...parts: (string | false | null | undefined)[]): string => parts.filter(Boolean).join(" · ");

const CLOCK = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" });
export const clock = (time: string): string => CLOCK.format(new Date(time));
