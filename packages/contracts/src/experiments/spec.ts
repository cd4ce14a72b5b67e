/** An experiment as its run saves it. This holds the key to the blind letters, so no agent is shown it. */
import * as Schema from "effect/Schema";
import { HARNESSES, WrittenAgent } from "../config.ts";
import { Count, Name, Path } from "../values.ts";

const Text = Schema.String;

export const ChangeSpec = Schema.Struct({
  commit: Name,
  base: Name,
  subject: Text,
  brief: Text,
  briefSource: Schema.Literals(["stated", "ticket", "reconstructed"]),
  criteria: Schema.Array(Schema.Struct({ id: Name, text: Text })),
  /** The fence. Tests may always be changed. */
  files: Schema.Array(Path),
  /** All that the reference changed. */
  touched: Schema.Array(Path),
});
export type ChangeSpec = typeof ChangeSpec.Type;

export const ArmSpec = Schema.Struct({
  name: Name,
  agent: Schema.Struct({ ...WrittenAgent.fields, harness: Schema.Literals(HARNESSES) }),
});
export type ArmSpec = typeof ArmSpec.Type;

/** One diff that is graded: an arm's work on a change, or with `arm` null the reference. */
export const Entry = Schema.Struct({
  change: Count,
  arm: Schema.NullOr(Name),
  letter: Name,
  /** The implementer's steps in order. `tasks` is its share of the work, where the arm's `plan` has cut that up. */
  builds: Schema.Array(Schema.Struct({ step: Name, tasks: Schema.optional(Text) })),
  grade: Name,
  verdicts: Schema.Array(Schema.Struct({ step: Name, verifier: Name })),
});
export type Entry = typeof Entry.Type;

export const ExperimentSpec = Schema.Struct({
  changes: Schema.Array(ChangeSpec),
  implementers: Schema.Array(ArmSpec),
  verifiers: Schema.Array(ArmSpec),
  entries: Schema.Array(Entry),
  /** Today's text of the files that harnesses read as instructions, or null where there is now none. */
  guides: Schema.Record(Text, Schema.NullOr(Text)),
});
export type ExperimentSpec = typeof ExperimentSpec.Type;

/** One run of the test gate. `tests` is empty where its output names none. */
export const Suite = Schema.Struct({
  passed: Schema.Boolean,
  tests: Schema.Array(Schema.Struct({ name: Text, passed: Schema.Boolean })),
});
export type Suite = typeof Suite.Type;

/** What a grading step saves as its artifact `grade`. */
export const Grade = Schema.Struct({
  own: Suite,
  holdout: Suite,
  changed: Schema.Array(Text),
  outsideFence: Schema.Array(Text),
});
export type Grade = typeof Grade.Type;

/** A person's marks on the blind packet: by the change's number, then by letter, then by criterion. */
export const PersonGrades = Schema.Record(
  Text,
  Schema.Record(Text, Schema.Record(Text, Schema.Literals(["pass", "fail"]))),
);
export type PersonGrades = typeof PersonGrades.Type;

export const personGradesArtifact = (run: string): string => `${run}/person-grades`;
export const resultsArtifact = (run: string): string => `${run}/results`;
