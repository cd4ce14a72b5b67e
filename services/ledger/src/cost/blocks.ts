/** Five-hour blocks, as subscriptions count them: one opens on the hour of the first call that no block holds. */
import { SLOT_MS } from "@outturn/books/tables";

const HOUR_MS = 3_600_000;
export const BLOCK_MS = 5 * HOUR_MS;

/** The start of each slot's block. `slots` are all that hold spend, in order. */
export function blockStarts(slots: readonly number[]): Map<number, number> {
  let startMs = -Infinity;
  return new Map(
    slots.map((slot) => {
      const timeMs = slot * SLOT_MS;
      if (timeMs >= startMs + BLOCK_MS) startMs = Math.floor(timeMs / HOUR_MS) * HOUR_MS;
      return [slot, startMs];
    }),
  );
}
