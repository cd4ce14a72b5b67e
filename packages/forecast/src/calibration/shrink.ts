/** The plain rule: the median log ratio, shrunk towards the bootstrap by n / (n + 10), from five samples on. */
import type { Answer, Learner, Question } from "./learner.ts";
import { Z80 } from "./normal.ts";
import { addValue, countOf, emptyMedian, medianOf, type RunningMedian } from "./running-median.ts";

const MIN_SAMPLES = 5;
const BOOTSTRAP_WEIGHT_SAMPLES = 10;

interface Ratios {
  readonly shape: RunningMedian;
  readonly byArm: Map<string, RunningMedian>;
}

/** An arm with too few samples of its own takes the factor of its whole shape. */
function answer(ratios: Ratios, { arm, logSpread }: Question): Answer {
  const own = arm === null ? undefined : ratios.byArm.get(arm);
  const used = own && countOf(own) >= MIN_SAMPLES ? own : ratios.shape;
  const n = countOf(used);
  const logP50 = n < MIN_SAMPLES ? 0 : (n / (n + BOOTSTRAP_WEIGHT_SAMPLES)) * medianOf(used);
  const logSd = logSpread / Z80;
  const sharedPart = 1 / (n + 2);
  return {
    logP50,
    logP80: logP50 + logSpread,
    sharedLogSd: logSd * Math.sqrt(sharedPart),
    ownLogSd: logSd * Math.sqrt(1 - sharedPart),
  };
}

export const shrink: Learner<Ratios> = {
  start: () => ({ shape: emptyMedian(), byArm: new Map() }),
  answer,
  learn(ratios, observation) {
    const before = answer(ratios, observation);
    const own = ratios.byArm.get(observation.arm) ?? emptyMedian();
    ratios.byArm.set(observation.arm, own);
    addValue(own, observation.logRatio);
    addValue(ratios.shape, observation.logRatio);
    return before;
  },
  changes: () => [],
};
