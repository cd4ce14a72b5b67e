import * as Effect from "effect/Effect";
import type { Progress } from "@outturn/contracts/queries/rpc";

const CELLS = 24;
const REDRAW_MS = 60;
/** Without a terminal, long work says how far it is now and then. */
const LOG_EVERY_MS = 10_000;
const CLEAR_LINE = "\r\u001B[K";

/** Shows the progress of `work` on standard error, and clears the bar when it ends. */
export function withProgressBar<Value, Fault, Needs>(
  label: string,
  amount: (value: number) => string,
  work: (show: (progress: Progress) => void) => Effect.Effect<Value, Fault, Needs>,
): Effect.Effect<Value, Fault, Needs> {
  let nextAtMs: number | undefined;
  let drawn = false;
  const show = ({ done, total }: Progress) => {
    const { isTTY, columns } = process.stderr;
    nextAtMs ??= performance.now() + (isTTY ? 0 : LOG_EVERY_MS);
    if (performance.now() < nextAtMs || total <= 0) return;
    nextAtMs = performance.now() + (isTTY ? REDRAW_MS : LOG_EVERY_MS);
    const filled = Math.round(Math.min(1, done / total) * CELLS);
    const figures = `${amount(done)} of ${amount(total)}`;
    const bar = `${label} ${"█".repeat(filled)}${"░".repeat(CELLS - filled)} ${figures}`.slice(0, (columns || 80) - 1);
    process.stderr.write(isTTY ? CLEAR_LINE + bar : `${label}: ${figures}\n`);
    drawn = isTTY;
  };
  return Effect.ensuring(
    work(show),
    Effect.sync(() => drawn && process.stderr.write(CLEAR_LINE)),
  );
}
