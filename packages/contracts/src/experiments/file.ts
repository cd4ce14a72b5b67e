/** An experiment as people write it. */
import * as Schema from "effect/Schema";
import { WrittenAgent, WrittenPlanSettings } from "../config.ts";
import { Name, Path } from "../values.ts";

const key = Schema.optionalKey;
const Text = Schema.String.check(Schema.isMinLength(1));
const Whole = Schema.Int.check(Schema.isGreaterThan(0));
const Positive = Schema.Finite.check(Schema.isGreaterThan(0));

/** `- C1: the total` is a map to YAML, and `- the total` is text. */
const ById = Schema.Record(Schema.String, Text);

export const WrittenChange = Schema.Struct({
  commit: Name,
  /** Text, or the path of a Markdown ticket. */
  brief: key(Text),
  criteria: key(Schema.Union([Schema.Array(Schema.Union([Text, ById])), ById, Text])),
  files: key(Schema.Array(Path)),
});
export type WrittenChange = typeof WrittenChange.Type;

export const WrittenArm = Schema.Struct({
  name: Name,
  ...WrittenAgent.fields,
  plan: key(WrittenPlanSettings),
  /** Limits the arm to the first so many changes. */
  changes: key(Whole),
  /** Overrides the forecast for each of its runs. */
  expectedTokens: key(Whole),
});
export type WrittenArm = typeof WrittenArm.Type;

export const Selection = Schema.Struct({ newest: key(Whole), withinDays: key(Positive), matching: key(Text) });
export type Selection = typeof Selection.Type;

export const WrittenExperiment = Schema.Struct({
  changes: key(Schema.Array(Schema.Union([Name, WrittenChange])).check(Schema.isMinLength(1))),
  select: key(Selection),
  implementers: Schema.Array(WrittenArm).check(Schema.isMinLength(1)),
  verifiers: key(Schema.Array(WrittenArm)),
  repeats: key(Whole),
  /** These two stand in for those of `outturn.yaml`. */
  parallel: key(Whole),
  budget: key(Schema.Struct({ costUsd: key(Positive), totalTokens: key(Whole) })),
});
export type WrittenExperiment = typeof WrittenExperiment.Type;
