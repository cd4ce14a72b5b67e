/** JSON against the limits on nesting and on values. */
import { LIMITS, tooDeep, tooManyValues } from "./limits.ts";

const [QUOTE, COMMA, BACKSLASH, OPEN_ARRAY, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT] = [34, 44, 92, 91, 93, 123, 125];

/** Where the string that opens at `start` closes, or else the end of the text. */
export function closingQuote(text: string, start: number): number {
  for (let at = text.indexOf('"', start + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let escapes = 0;
    while (text.charCodeAt(at - escapes - 1) === BACKSLASH) escapes++;
    if (escapes % 2 === 0) return at;
  }
  return text.length;
}

/** Why `text` must not be parsed, if it must not. It need not be valid. */
export function jsonExcess(
  text: string,
  name: string,
  most: number = LIMITS.values,
  nesting: number = LIMITS.nesting,
): string | undefined {
  if (text.length <= Math.min(nesting, most)) return undefined;
  for (let at = 0, depth = 0, values = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) at = closingQuote(text, at);
    else if (code === CLOSE_ARRAY || code === CLOSE_OBJECT) depth--;
    else if (code === OPEN_ARRAY || code === OPEN_OBJECT || code === COMMA) {
      if (code !== COMMA && ++depth > nesting) return tooDeep(name);
      if (++values > most) return tooManyValues(name, most);
    }
  }
  return undefined;
}

/** For what must be read however deep it is. `JSON.parse` does not recurse, so only the number of values costs it. */
export const hasTooManyValues = (text: string): boolean => jsonExcess(text, "", LIMITS.values, Infinity) !== undefined;

/** For a parsed value. Every message of the log passes through here, so it allocates nothing. */
export function isTooDeep(value: object, levels: number = LIMITS.nesting): boolean {
  if (levels === 0) return true;
  if (Array.isArray(value)) {
    for (const item of value as unknown[])
      if (typeof item === "object" && item !== null && isTooDeep(item, levels - 1)) return true;
    return false;
  }
  for (const key in value) {
    const field = (value as Record<string, unknown>)[key];
    if (typeof field === "object" && field !== null && isTooDeep(field, levels - 1)) return true;
  }
  return false;
}
