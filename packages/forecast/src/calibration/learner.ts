/** What a method does for one estimator, shape and measure. It sees only logarithms of actual over bootstrap p50. */
import type { LevelChange } from "@outturn/contracts/queries/calibrator";
import type { Measure, Task } from "@outturn/contracts/values";
import { Z80 } from "./normal.ts";

export interface Question {
  /** Null asks about the shape as a whole. */
  readonly arm: string | null;
  readonly model: string | undefined;
  readonly task: Task | undefined;
  /** The logarithm of the bootstrap's p80 over its p50. */
  readonly logSpread: number;
}

export interface Observation extends Question {
  readonly arm: string;
  readonly logRatio: number;
  readonly lowerBound: boolean;
}

export interface Answer {
  readonly logP50: number;
  readonly logP80: number;
  readonly sharedLogSd: number;
  readonly ownLogSd: number;
}

/** `State` is plain data, so that a calibration can be saved and taken up again. */
export interface Learner<State> {
  start(measure: Measure): State;
  answer(state: State, question: Question): Answer;
  /** Returns the answer that it would have given just before. */
  learn(state: State, observation: Observation): Answer;
  changes(state: State, arm: string): readonly LevelChange[];
}

/** The bootstrap, scaled. Half of its spread is taken to be doubt about the level, and less as samples come. */
export function bootstrapTimes(logFactor: number, logSpread: number, samples: number): Answer {
  const logSd = logSpread / Z80;
  const sharedPart = 1 / (samples + 2);
  return {
    logP50: logFactor,
    logP80: logFactor + logSpread,
    sharedLogSd: logSd * Math.sqrt(sharedPart),
    ownLogSd: logSd * Math.sqrt(1 - sharedPart),
  };
}
