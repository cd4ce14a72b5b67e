/** The main job fits 24 lines of 80 columns. */
import { terminalWidth, wrap } from "../../output/text.ts";

const MAX_LINES = 24;
const MAX_COLUMNS = 80;

export const screenWidth = (): number => Math.min(terminalWidth(), MAX_COLUMNS);

export const line = (text: string): string => wrap(`  ${text}`, "  ", screenWidth());

/** The parts stand apart while there is room for that. */
export function fitted(parts: readonly (readonly string[])[]): string {
  const texts = parts.filter((part) => part.length > 0).map((part) => part.join("\n"));
  const spaced = texts.join("\n\n");
  return spaced.split("\n").length <= MAX_LINES ? spaced : texts.join("\n");
}
