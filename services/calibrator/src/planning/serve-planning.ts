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
import type { Method } from "@outturn/contracts/values";
import { agentEstimatesOf } from "@outturn/forecast/planning/agents";
import { attemptEstimateOf } from "@outturn/forecast/planning/attempt";
import { estimateOf } from "@outturn/forecast/planning/estimate";
import type { Evidence } from "@outturn/forecast/planning/evidence";
import { suggestionsOf } from "@outturn/forecast/planning/suggest/suggest";
import { whatIfOf } from "@outturn/forecast/planning/what-if/what-if";
import type { Projection } from "@outturn/projection/projection";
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

export const servePlanning = Effect.fnUntraced(function* ({ read }: Projection<Calibrator>) {
  const answer = <Answer>({ method }: PlanSettings, work: (evidence: Evidence) => Answer) =>
    read((known, position) => ({ ...work(evidenceIn(known, method)), position }));
  yield* serve(EstimatePlan, ({ plan, settings }) => answer(settings, (known) => estimateOf(plan, settings, known)));
  yield* serve(EstimateAttempt, (asked) => answer(asked.settings, (known) => attemptEstimateOf(asked, known)));
  yield* serve(EstimateAgents, ({ works }) => answer(works[0].settings, (known) => agentEstimatesOf(works, known)));
  yield* serve(AskWhatIf, (question) => answer(question.settings, (known) => whatIfOf(question, known)));
  yield* serve(Suggest, ({ plan, settings }) => answer(settings, (known) => suggestionsOf(plan, settings, known)));
});
