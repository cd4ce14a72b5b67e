/** What the calibrator has learned. */
import * as Schema from "effect/Schema";
import { Arm, Count, Measure, Method } from "../values.ts";

const Share = Schema.NullOr(Schema.Finite);

/** How often actuals stayed at or under the forecast made before each. Null until one has been scored. */
export const Coverage = Schema.Struct({ p50: Share, p80: Share });
export type Coverage = typeof Coverage.Type;

/** An arm's actuals moved by `factor`, starting at its `sample`th sample. */
export const LevelChange = Schema.Struct({ sample: Count, factor: Schema.Finite });
export type LevelChange = typeof LevelChange.Type;

export const CalibrationRow = Schema.Struct({
  estimator: Schema.String,
  shape: Schema.String,
  measure: Measure,
  method: Method,
  /** Null on the row for the whole shape. */
  arm: Schema.NullOr(Arm),
  n: Count,
  /** How many of the samples say only that the work needed at least so much. */
  lowerBounds: Count,
  /** What the bootstrap's p50 and p80 are multiplied by, for a task of which nothing more is known. */
  factor: Schema.Struct({ p50: Schema.Finite, p80: Schema.Finite }),
  coverage: Coverage,
  changes: Schema.Array(LevelChange),
});
export type CalibrationRow = typeof CalibrationRow.Type;
