/** Turns what a config calls a model into one that has a price. */
import type { Tariff } from "@outturn/accounting/listed-prices";
import type { Evidence } from "./evidence.ts";

/** The newest of each family in the price table. A test holds these to the installed one. */
export const LISTED_BY_ALIAS: ReadonlyMap<string, string> = new Map([
  ["haiku", "claude-haiku-5-5"],
  ["sonnet", "claude-sonnet-5-5"],
  ["opus", "claude-opus-5-5"],
  ["fable", "claude-fable-5-1"],
]);

export interface ResolvedModel {
  readonly model: string;
  readonly tariff: Tariff | undefined;
  readonly notes: readonly string[];
}

function nameOf(asked: string | undefined, harness: string, { sessions }: Evidence): { model: string; how?: string } {
  if (asked === undefined) {
    const model = harness === "command" ? null : sessions.find((row) => row.harness === harness && row.model)?.model;
    return model
      ? { model, how: `No model is named, so this is for ${model}, which ${harness} last used.` }
      : { model: harness };
  }
  const family = asked.toLowerCase().replace(/\[\w+]$/, "");
  const listed = LISTED_BY_ALIAS.get(family);
  if (listed === undefined) return { model: asked };
  const used = sessions.find(({ model }) => model?.includes(family) && /\d/.test(model))?.model;
  if (used) return { model: used, how: `"${asked}" is taken as ${used}, the one that you last used.` };
  return { model: listed, how: `"${asked}" is taken as ${listed}, the newest in the price table.` };
}

/** A user's own price for the alias itself comes before the price of the model behind it. */
export function resolveModel(asked: string | undefined, harness: string, evidence: Evidence): ResolvedModel {
  const { model, how } = nameOf(asked, harness, evidence);
  const tariff = evidence.prices(asked ?? model, evidence.nowMs) ?? evidence.prices(model, evidence.nowMs);
  const unpriced =
    model === harness
      ? `No model is named for ${harness}, so there is no cost figure.`
      : `${model} has no known price, so there is no cost figure.`;
  return { model, tariff, notes: [...(how ? [how] : []), ...(tariff ? [] : [unpriced])] };
}
