/** Times as `toISOString` writes them. Neighbouring calls share their day, so `Date`, which is slow, is asked once for each. */
const DAY_MS = 86_400_000;
const PLAIN_TIME = /^[1-9]\d{3}-\d\d-\d\dT(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d\.\d{3}Z$/;
const DAY_LENGTH = "2026-01-01T".length;
const ZERO = 48;

const read = { day: 0, ms: Number.NaN };
const written = { ms: Number.NaN, day: "" };

const twoDigits = (text: string, at: number) => 10 * (text.charCodeAt(at) - ZERO) + text.charCodeAt(at + 1) - ZERO;

/** NaN for a time that is written in any other way, or is not on the calendar. */
export function plainTimeMs(text: string): number {
  if (!PLAIN_TIME.test(text)) return Number.NaN;
  const day = 1e6 * twoDigits(text, 0) + 1e4 * twoDigits(text, 2) + 100 * twoDigits(text, 5) + twoDigits(text, 8);
  if (day !== read.day) {
    const midnight = new Date(`${text.slice(0, DAY_LENGTH)}00:00Z`);
    read.day = day;
    read.ms = midnight.getUTCDate() === day % 100 ? midnight.getTime() : Number.NaN;
  }
  const seconds = 3600 * twoDigits(text, 11) + 60 * twoDigits(text, 14) + twoDigits(text, 17);
  return read.ms + 1000 * seconds + 10 * twoDigits(text, 20) + text.charCodeAt(22) - ZERO;
}

export const parseTime = (text: string): number => plainTimeMs(text) || Date.parse(text);

const THREE_DIGITS = Array.from({ length: 1000 }, (_, value) => String(value).padStart(3, "0"));
const TWO_DIGITS = Array.from({ length: 60 }, (_, value) => String(value).padStart(2, "0"));

/** For a whole number of milliseconds since 1970, up to the year 9999. */
export function isoTime(ms: number): string {
  const rest = ms % DAY_MS;
  if (ms - rest !== written.ms) {
    written.ms = ms - rest;
    written.day = new Date(ms).toISOString().slice(0, DAY_LENGTH);
  }
  const [minutes, seconds] = [Math.floor(rest / 60_000), Math.floor(rest / 1000) % 60];
  return `${written.day}${TWO_DIGITS[Math.floor(minutes / 60)]}:${TWO_DIGITS[minutes % 60]}:${TWO_DIGITS[seconds]}.${THREE_DIGITS[rest % 1000]}Z`;
}
