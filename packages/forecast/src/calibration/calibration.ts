/** Learns how actuals relate to their bootstraps. Pure and deterministic: the same samples in order give the same figures. */
import type { CalibrationRow } from "@outturn/contracts/queries/calibrator";
import { type Arm, type Measure, MEASURES, type Method, type Quantiles, type Task } from "@outturn/contracts/values";
import type { Answer, Learner } from "./learner.ts";
import { addToScore, coverageOf, emptyScore, type Score } from "./score.ts";
import { shrink } from "./shrink.ts";

export interface Work {
  readonly estimator: string;
  readonly shape: string;
  readonly measure: Measure;
  readonly arm: Arm;
  readonly task?: Task | undefined;
  readonly bootstrap: Quantiles;
}

export interface Sample extends Work {
  readonly actual: number;
  /** The work was cut short, so it needed at least `actual`. */
  readonly lowerBound: boolean;
}

export interface Forecast extends Quantiles {
  /** The samples of that estimator, shape and measure, under every arm. */
  readonly n: number;
  /** The uncertainty of the level, which a plan's steps share. */
  readonly sharedLogSd: number;
  /** How far one step strays from the level. */
  readonly ownLogSd: number;
}

export interface Calibration {
  /** Ignores a sample that gives no ratio: one whose actual or bootstrap is not above zero. */
  learn(sample: Sample): void;
  forecast(work: Work): Forecast;
  rows(): CalibrationRow[];
}

interface Track {
  readonly arm: Arm | null;
  readonly score: Score;
  /** The latest bootstrap's, against which the row states its p80 factor. */
  logSpread: number;
}

interface Pool extends Pick<Work, "estimator" | "shape" | "measure"> {
  readonly learned: unknown;
  /** By arm, and under null for the whole shape. */
  readonly tracks: Map<string | null, Track>;
}

const LEARNERS: Record<Method, Learner<unknown>> = { adaptive: shrink, shrink };

const poolKey = ({ estimator, shape, measure }: Work): string => JSON.stringify([estimator, shape, measure]);
const armKey = ({ harness, model, effort }: Arm): string => JSON.stringify([harness, model, effort]);
const isPositive = (value: number): boolean => value > 0 && value < Infinity;

const logSpreadOf = ({ p50, p80 }: Quantiles): number => (p50 > 0 && p80 > p50 ? Math.log(p80) - Math.log(p50) : 0);

const scaled = ({ p50 }: Quantiles, { logP50, logP80 }: Answer): Quantiles => ({
  p50: p50 * Math.exp(logP50),
  p80: p50 * Math.exp(logP80),
});

function keepScore(pool: Pool, arm: Arm | null, forecast: Quantiles, sample: Sample): void {
  const key = arm && armKey(arm);
  const track = pool.tracks.get(key) ?? { arm, score: emptyScore(), logSpread: 0 };
  pool.tracks.set(key, track);
  track.logSpread = logSpreadOf(sample.bootstrap);
  addToScore(track.score, forecast, sample.actual, sample.lowerBound);
}

function rowsOf(method: Method, { estimator, shape, measure, learned, tracks }: Pool): CalibrationRow[] {
  return [...tracks].map(([key, { arm, score, logSpread }]) => {
    const { logP50, logP80 } = LEARNERS[method].answer(learned, { arm: key, task: undefined, logSpread });
    return {
      estimator,
      shape,
      measure,
      method,
      arm,
      n: score.n,
      lowerBounds: score.lowerBounds,
      factor: { p50: Math.exp(logP50), p80: Math.exp(logP80 - logSpread) },
      coverage: coverageOf(score),
      changes: key === null ? [] : LEARNERS[method].changes(learned, key),
    };
  });
}

const inReportOrder = (a: Pool, b: Pool): number =>
  a.estimator.localeCompare(b.estimator, "en") ||
  a.shape.localeCompare(b.shape, "en") ||
  MEASURES.indexOf(a.measure) - MEASURES.indexOf(b.measure);

export function createCalibration(method: Method): Calibration {
  const learner = LEARNERS[method];
  const pools = new Map<string, Pool>();

  function poolOf(work: Work): Pool {
    const { estimator, shape, measure } = work;
    return pools.get(poolKey(work)) ?? { estimator, shape, measure, learned: learner.start(), tracks: new Map() };
  }

  return {
    learn(sample) {
      const { arm, task, bootstrap, actual, lowerBound } = sample;
      if (!isPositive(actual) || !isPositive(bootstrap.p50)) return;
      const pool = poolOf(sample);
      if (pool.tracks.size === 0) pools.set(poolKey(sample), pool);
      const logRatio = Math.log(actual) - Math.log(bootstrap.p50);
      const observation = { arm: armKey(arm), task, logSpread: logSpreadOf(bootstrap), logRatio, lowerBound };
      const forecast = scaled(bootstrap, learner.learn(pool.learned, observation));
      keepScore(pool, null, forecast, sample);
      keepScore(pool, arm, forecast, sample);
    },

    forecast(work) {
      const { arm, task, bootstrap } = work;
      const { learned, tracks } = poolOf(work);
      const logSpread = logSpreadOf(bootstrap);
      const answer = learner.answer(learned, { arm: armKey(arm), task, logSpread });
      const unchanged = answer.logP50 === 0 && answer.logP80 === logSpread;
      const { p50, p80 } = unchanged ? bootstrap : scaled(bootstrap, answer);
      const { sharedLogSd, ownLogSd } = answer;
      return { p50, p80, n: tracks.get(null)?.score.n ?? 0, sharedLogSd, ownLogSd };
    },

    rows: () => [...pools.values()].toSorted(inReportOrder).flatMap((pool) => rowsOf(method, pool)),
  };
}
