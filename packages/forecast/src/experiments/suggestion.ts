import type { ArmSummary, Results } from "@outturn/contracts/experiments/results";
import type { PlanSettings, Suggestion } from "@outturn/contracts/queries/planning";

const SETTING = "agents.programmer";

type Agent = {
  readonly harness: string;
  readonly model?: string | null | undefined;
  readonly effort?: string | null | undefined;
};

const describe = ({ harness, model, effort }: Agent): string => [harness, model, effort].filter(Boolean).join(" ");

const evidence = ({ arm, changes, rework, costUsd }: ArmSummary): string =>
  `${arm} left ${rework.mean.toFixed(1)} items of rework a change${costUsd ? ` at $${costUsd.mean.toFixed(2)}` : ""}, on ${changes} of your own.`;

/** What the latest experiment that could compare its arms says of the agent that is configured now. */
export function experimentSuggestion(experiments: readonly Results[], settings: PlanSettings): Suggestion | undefined {
  const latest = experiments.find(({ recommendation }) => recommendation.kind !== "too-few-changes");
  if (!latest) return undefined;
  const { run, arms, recommendation } = latest;
  const winner = arms.find(({ arm }) => arm === recommendation.arm);
  const [current, best] = [describe(settings), winner && describe(winner)];
  const changes = best !== undefined && best !== current;
  const reconstructed = latest.changes.some(({ briefSource }) => briefSource === "reconstructed");
  return {
    setting: SETTING,
    verdict: changes ? "change" : "leave",
    current,
    suggested: changes ? best : null,
    summary: `${changes ? `Set ${SETTING} to ${best}` : `Leave ${SETTING}`}, by experiment ${run}. ${recommendation.text}`,
    gain: null,
    for: arms.map(evidence),
    against: [
      `Among equal arms a winner is named up to ${Math.round(recommendation.errorRate * 100)}% of the time.`,
      ...(reconstructed ? ["Some of its briefs were reconstructed from commit messages."] : []),
    ],
  };
}
