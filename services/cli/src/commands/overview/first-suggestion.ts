import * as Effect from "effect/Effect";
import { resolveConfig } from "@outturn/contracts/config";
import type { Suggestion } from "@outturn/contracts/queries/planning";
import { loadProject } from "../../config/load-config.ts";
import { bold, plain, wrap } from "../../output/text.ts";
import { settingsOf } from "../../planning/question.ts";
import { screenWidth } from "./layout.ts";

/** A wrong outturn.yaml must not hide what was spent. The commands that depend on it report it. */
export const settingsHere = Effect.gen(function* () {
  const project = yield* Effect.try(() => loadProject(".")).pipe(
    Effect.orElseSucceed(() => ({ root: process.cwd(), config: resolveConfig({}) })),
  );
  return settingsOf(project, {});
});

export const suggestionLines = (suggestion: Suggestion | null): string[] =>
  suggestion
    ? [wrap(`Advice: ${plain(suggestion.summary)}`, "  ", screenWidth()).replace("Advice:", `${bold("Advice")} `)]
    : [];
