/** Reads and writes times. Neighbouring lines share their hour, so `Date`, which is slow, is asked once for each. */
const HOUR_MS = 3_600_000;
const EARLIEST_MS = Date.UTC(2000, 0);
const LATEST_MS = Date.UTC(9999, 0);
const HOUR_LENGTH = "2026-01-01T00:".length;
const REST_OF_HOUR = /[0-5]\d:[0-5]\d\.\d{3}Z$/y;

let hour = { text: "2000-01-01T00:", ms: EARLIEST_MS };

function enterHour(ms: number): void {
  const start = ms - (ms % HOUR_MS);
  if (start !== hour.ms) hour = { text: new Date(start).toISOString().slice(0, HOUR_LENGTH), ms: start };
}

const digit = (text: string, index: number) => text.charCodeAt(HOUR_LENGTH + index) - 48;

function parseInHour(text: string): number | undefined {
  REST_OF_HOUR.lastIndex = HOUR_LENGTH;
  if (!text.startsWith(hour.text) || !REST_OF_HOUR.test(text)) return undefined;
  const seconds = digit(text, 0) * 600 + digit(text, 1) * 60 + digit(text, 3) * 10 + digit(text, 4);
  return hour.ms + seconds * 1000 + digit(text, 6) * 100 + digit(text, 7) * 10 + digit(text, 8);
}

/** A time without a zone is taken as UTC, so that the log does not depend on the machine that read it. */
function parseIso(text: string): number {
  if (!/^\d{4}-\d\d-\d\d[T ]\d\d:\d\d/i.test(text)) return Number.NaN;
  const ms = Date.parse(/(?:z|[+-]\d\d:?\d\d)$/i.test(text) ? text : `${text}Z`);
  if (ms >= EARLIEST_MS && ms < LATEST_MS) enterHour(ms);
  return ms;
}

/** From an ISO time, or from seconds or milliseconds since 1970. Undefined unless an event could carry it. */
export function millisecondsOf(value: unknown): number | undefined {
  let ms = Number.NaN;
  if (typeof value === "string") ms = parseInHour(value) ?? parseIso(value);
  else if (typeof value === "number") ms = Math.round(value < 1e11 ? value * 1000 : value);
  return ms >= EARLIEST_MS && ms < LATEST_MS ? ms : undefined;
}

/** The best guess at the time of a record when nothing in its file has one. */
export const modifiedMs = (stats: { mtimeMs: number }): number => millisecondsOf(stats.mtimeMs) ?? EARLIEST_MS;

const padded = (value: number, length: number) => String(Math.floor(value)).padStart(length, "0");

export function isoTime(ms: number): string {
  enterHour(ms);
  const rest = ms - hour.ms;
  return `${hour.text}${padded(rest / 60_000, 2)}:${padded((rest / 1000) % 60, 2)}.${padded(rest % 1000, 3)}Z`;
}
