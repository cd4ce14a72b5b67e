/** The main job's word on calibration, from the shape and measure that has the most attempts. */
import type { CalibrationRow } from "@outturn/contracts/queries/calibrator";
import { againstEstimate, count } from "@outturn/contracts/wording/figures";
import { MEASURE_NAMES, p80InWords } from "@outturn/contracts/wording/forecasts";
import { bold, plain, truncate } from "../../output/text.ts";
import type { Findings } from "./gather.ts";
import { line } from "./layout.ts";

const CALIBRATES_FROM = 5;
const MAX_SHAPE_WIDTH = 30;

const capitalised = (text: string): string => text.replace(/^./, (first) => first.toUpperCase());

function withoutAttempts({ context }: Findings): string[] {
  const history = context ? `Estimates start from how your ${count(context.sessions, "session")} went. ` : "";
  return [
    `${bold("Learned")}  no estimate has met its result yet`,
    line(
      `${history}To record a first one, have an agent run \`outturn begin\` before a task and \`outturn end\` after it.`,
    ),
  ];
}

function distance({ n, measure, factor }: CalibrationRow, { latestAttempt }: Findings): string {
  const name = capitalised(MEASURE_NAMES[measure]);
  if (n >= CALIBRATES_FROM)
    return `${name} has come to about ${factor.p50.toFixed(1)} times the uncalibrated estimate.`;
  const latest = latestAttempt?.outcome ? latestAttempt.vsEstimate : null;
  return `${latest === null ? "" : `The latest peak was ${againstEstimate(latest)}. `}Calibration starts at five attempts.`;
}

export function learned(findings: Findings): string[] {
  const [row] = findings.calibration.toSorted((a, b) => b.n - a.n);
  if (!row) return withoutAttempts(findings);
  return [
    `${bold("Learned")}  from ${count(row.n, "attempt")} at ${truncate(plain(row.shape), MAX_SHAPE_WIDTH)}`,
    line(distance(row, findings)),
    line(`The ${p80InWords(row.coverage.p80, row.scored)}.`),
  ];
}
