/** Answers `estimate`, `begin`, `what-if` and `suggest`. */
import * as Effect from "effect/Effect";
import { serve } from "@outturn/bus/serve";
import {
  AskWhatIf,
  EstimateAgents,
  EstimateAttempt,
  EstimatePlan,
  type PlanSettings,
  Suggest,
} from "@outturn/contracts/queries/planning";
import { Experiments } from "@outturn/contracts/experiments/results";
import { ForecastItems } from "@outturn/contracts/queries/triage";
import type { Method } from "@outturn/contracts/values";
import { agentEstimatesOf } from "@outturn/forecast/planning/agents";
import { experimentSuggestion } from "@outturn/forecast/experiments/suggestion";
import { attemptEstimateOf } from "@outturn/forecast/planning/attempt";
import { estimateOf } from "@outturn/forecast/planning/estimate";
import type { Evidence } from "@outturn/forecast/planning/evidence";
import { itemForecastsOf } from "@outturn/forecast/planning/items";
import { suggestionsOf } from "@outturn/forecast/planning/suggest/suggest";
import { whatIfOf } from "@outturn/forecast/planning/what-if/what-if";
import type { Projection } from "@outturn/projection/projection";
import { latestExperiments } from "../experiments.ts";
import type { Calibrator } from "../view.ts";

/** Habits change, and an answer must not slow down as the log grows. Calibration itself has seen every attempt. */
const LATEST_ROWS = 300;

const evidenceIn = (known: Calibrator, method: Method): Evidence => ({
  sessions: known.sessions({ limit: LATEST_ROWS }),
  attempts: known.attempts({ limit: LATEST_ROWS }).toReversed(),
  calibration: known.calibrations.get(method),
  prices: known.prices.book(),
  nowMs: Date.now(),
});

export const servePlanning = Effect.fnUntraced(function* (projection: Projection<Calibrator>) {
  const { read } = projection;
  const answer = <Answer>({ method }: Pick<PlanSettings, "method">, work: (evidence: Evidence) => Answer) =>
    read((known, position) => ({ ...work(evidenceIn(known, method)), position }));
  yield* serve(EstimatePlan, ({ plan, settings }) => answer(settings, (known) => estimateOf(plan, settings, known)));
  yield* serve(EstimateAttempt, (asked) => answer(asked.settings, (known) => attemptEstimateOf(asked, known)));
  yield* serve(EstimateAgents, ({ works }) => answer(works[0].settings, (known) => agentEstimatesOf(works, known)));
  yield* serve(ForecastItems, ({ rules, loads }) =>
    answer({ method: "adaptive" }, (known) => itemForecastsOf(rules, loads, known)),
  );
  yield* serve(AskWhatIf, (question) => answer(question.settings, (known) => whatIfOf(question, known)));
  yield* serve(Experiments, (query) => latestExperiments(projection, query));
  yield* serve(
    Suggest,
    Effect.fnUntraced(function* ({ plan, settings }) {
      const found = yield* answer(settings, (known) => suggestionsOf(plan, settings, known));
      const tried = experimentSuggestion((yield* latestExperiments(projection, settings)).rows, settings);
      // Only an experiment has seen the quality of the work, so the change that it asks for comes first.
      return {
        ...found,
        rows: tried?.verdict === "change" ? [tried, ...found.rows] : [...found.rows, ...(tried ? [tried] : [])],
      };
    }),
  );
});
