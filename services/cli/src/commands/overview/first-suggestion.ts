import * as Effect from "effect/Effect";
import { resolveConfig } from "@outturn/contracts/config";
import { Suggest, type Suggestion } from "@outturn/contracts/queries/planning";
import { ask } from "../../client/session.ts";
import { loadProject } from "../../config/load-config.ts";
import { bold, plain, wrap } from "../../output/text.ts";
import { settingsOf } from "../../planning/question.ts";
import { screenWidth } from "./layout.ts";

/** A wrong outturn.yaml must not hide what was spent. The commands that depend on it report it. */
export const firstSuggestion = Effect.gen(function* () {
  const project = yield* Effect.try(() => loadProject(".")).pipe(
    Effect.orElseSucceed(() => ({ root: process.cwd(), config: resolveConfig({}) })),
  );
  const { rows } = yield* ask(Suggest, { settings: settingsOf(project, {}) });
  return rows[0] ?? null;
});

export const suggestionLines = (suggestion: Suggestion | null): string[] =>
  suggestion
    ? [wrap(`Advice: ${plain(suggestion.summary)}`, "  ", screenWidth()).replace("Advice:", `${bold("Advice")} `)]
    : [];
