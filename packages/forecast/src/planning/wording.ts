/** Figures as the sentences of planning state them. */

export const tokens = (count: number): string =>
  count < 1000 ? `${Math.round(count)}` : `${Math.round(count / 1000)}k`;
export const dollars = (usd: number): string => `$${usd.toFixed(2)}`;
export const percent = (share: number): string => `${Math.round(share * 100)}%`;
export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function duration(seconds: number): string {
  if (seconds < 90) return `${Math.round(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}
