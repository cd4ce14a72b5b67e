/** How fast output comes, by the size of the context. */
import type { Quantity } from "@outturn/contracts/queries/planning";
import type { SessionRow } from "@outturn/contracts/queries/rows";
import { sumOf } from "./statistics.ts";

export const BAND_TOKENS = 50_000;

const MIN_BANDS = 5;
const MAX_BANDS = 20;
const MIN_CALLS = 5;
const ASSUMED_TOKENS_PER_SECOND = 50;
const ASSUMED_SPEED_KEPT_PER_BAND = 0.93;

/** A band without enough timed calls is assumed from the nearest that has them. */
export function measureSpeeds(sessions: readonly SessionRow[]): Quantity[] {
  const byBand = Map.groupBy(
    sessions.flatMap(({ decode }) => decode).filter(({ seconds, outputTokens }) => seconds > 0 && outputTokens > 0),
    ({ fromContextTokens }) => Math.floor(fromContextTokens / BAND_TOKENS),
  );
  const measured = Array.from({ length: MAX_BANDS }, (_, band) => {
    const timed = byBand.get(band) ?? [];
    const value = sumOf(timed, (part) => part.outputTokens) / sumOf(timed, (part) => part.seconds);
    return { band, value, n: sumOf(timed, (part) => part.calls) };
  }).filter(({ n }) => n >= MIN_CALLS);

  return Array.from({ length: Math.max(MIN_BANDS, (measured.at(-1)?.band ?? 0) + 1) }, (_, band) => {
    const nearest = measured.findLast((known) => known.band <= band) ??
      measured[0] ?? { band: 0, value: ASSUMED_TOKENS_PER_SECOND, n: 0 };
    const n = nearest.band === band ? nearest.n : 0;
    const from = `${(band * BAND_TOKENS) / 1000}k`;
    const value = nearest.value * ASSUMED_SPEED_KEPT_PER_BAND ** (band - nearest.band);
    return {
      name: `tokensPerSecondFrom${from}`,
      label: `decoding from ${from}`,
      value,
      unit: "tokens/s",
      n,
      assumed: n === 0,
    };
  });
}
