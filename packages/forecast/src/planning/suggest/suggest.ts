import type { PlanOutline, PlanSettings, Suggestions } from "@outturn/contracts/queries/planning";
import type { Evidence } from "../evidence.ts";
import { createStudy } from "../what-if/study.ts";
import { adviceFor } from "./advice.ts";
import { verdictOn } from "./verdict.ts";

/** The changes worth making, the largest gain first, and then the settings to leave. No work gives no rows. */
export function suggestionsOf(plan: PlanOutline | undefined, settings: PlanSettings, evidence: Evidence): Suggestions {
  const study = createStudy(plan, settings, evidence, settings.parallel);
  if (study.replays.length === 0) return { rows: [], ...study.grounds };
  const verdicts = adviceFor(study).flatMap((advice) => verdictOn(advice, study));
  const changes = verdicts
    .filter(({ suggestion }) => suggestion.verdict === "change")
    .toSorted((a, b) => b.worth - a.worth);
  const rows = [...new Set([...changes, ...verdicts])].map(({ suggestion }) => suggestion);
  return { rows, ...study.grounds };
}
