/** Sentences that several reports end with. */
import { count } from "@outturn/contracts/wording/figures";
import { dim, plain, wrap, yellow } from "./text.ts";

export const NOTHING_YET = "Nothing has been recorded yet. `outturn` imports your agents' transcripts.";

export const SCREENFUL = 40;

export const screenfulNote = (rows: readonly unknown[], { limit }: { readonly limit?: number }): string[] =>
  limit === undefined && rows.length === SCREENFUL ? ["", dim(`The latest ${SCREENFUL}. --limit shows more.`)] : [];

const MAX_NAMED_MODELS = 3;

export function unpricedNote(
  { unpricedCalls }: { unpricedCalls: number },
  models: readonly string[],
  width?: number,
): string[] {
  if (unpricedCalls === 0) return [];
  const more = models.length > MAX_NAMED_MODELS ? ` and ${models.length - MAX_NAMED_MODELS} more` : "";
  const named = models.length > 0 ? ` (${plain(models.slice(0, MAX_NAMED_MODELS).join(", "))}${more})` : "";
  const calls = `${count(unpricedCalls, "call")}${named} ${unpricedCalls === 1 ? "is" : "are"} unpriced`;
  return [
    yellow(wrap(`The total is a lower bound: ${calls}. \`outturn prices set\` gives a model its price.`, "", width)),
  ];
}
