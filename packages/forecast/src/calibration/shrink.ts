/** The plain rule: the median log ratio, shrunk towards the bootstrap by n / (n + 10), from five samples on. */
import { type Answer, bootstrapTimes, type Learner, type Question } from "./learner.ts";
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
  return bootstrapTimes(logP50, logSpread, n);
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
