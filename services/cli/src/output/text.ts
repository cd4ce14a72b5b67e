/** Text in a terminal. Whatever came from a transcript or an event passes through `plain`, and so stays text. */
import { eastAsianWidth } from "get-east-asian-width";

/** Control characters, and the marks that reorder a line. */
const UNSAFE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

export const escapeOf = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

export const plain = (text: string): string => text.replaceAll(UNSAFE, escapeOf);

const cellsOf = (character: string): number =>
  /\p{M}/u.test(character) ? 0 : eastAsianWidth(character.codePointAt(0) ?? 0);

export const widthOf = (text: string): number =>
  /^[ -~]*$/.test(text) ? text.length : Array.from(text).reduce((sum, character) => sum + cellsOf(character), 0);

export function truncate(text: string, width: number): string {
  if (widthOf(text) <= width) return text;
  let [kept, used] = ["", 0];
  for (const character of text) {
    used += cellsOf(character);
    if (used >= width) break;
    kept += character;
  }
  return `${kept}…`;
}

/** Infinite in a pipe, where nothing is cut. */
export const terminalWidth = (): number => (process.stdout.isTTY ? process.stdout.columns || 80 : Infinity);

/** Breaks prose between words. Lines after the first get `indent`. */
export function wrap(text: string, indent = "", width = Math.min(terminalWidth(), 100)): string {
  const lines = [/^ */.exec(text)?.[0] ?? ""];
  for (const word of text.trim().split(" ")) {
    const line = lines.at(-1) ?? "";
    if (line.trim() === "") lines[lines.length - 1] = line + word;
    else if (widthOf(line) + 1 + widthOf(word) > width) lines.push(indent + word);
    else lines[lines.length - 1] = `${line} ${word}`;
  }
  return lines.join("\n");
}

const coloured = (): boolean => process.stdout.isTTY && !process.env.NO_COLOR && process.env.TERM !== "dumb";
const style = (on: number, off: number) => (text: string) => (coloured() ? `\u001B[${on}m${text}\u001B[${off}m` : text);

export const bold = style(1, 22);
export const dim = style(2, 22);
export const cyan = style(36, 39);
export const yellow = style(33, 39);
