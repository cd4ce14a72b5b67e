/** What an item declares about itself. */
import * as Schema from "effect/Schema";

export const GRADES = {
  size: ["small", "medium", "large"],
  complexity: ["low", "medium", "high"],
  uncertainty: ["known", "knowable", "unknown"],
} as const;

export const GRADED_FIELDS = ["size", "complexity", "uncertainty"] as const;
export type GradedField = (typeof GRADED_FIELDS)[number];

export const Grades = Schema.Struct({
  size: Schema.optional(Schema.Literals(GRADES.size)),
  complexity: Schema.optional(Schema.Literals(GRADES.complexity)),
  uncertainty: Schema.optional(Schema.Literals(GRADES.uncertainty)),
});
export type Grades = typeof Grades.Type;

export const DEFAULT_LANE = "default";
/** Where the flag `host-run` sends an item. */
export const HOST_LANE = "host";

/** A field or a value as a ticket spells it. */
export const spelled = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

/** As in "Small, Medium or Large". */
export const anyOf = (values: readonly string[]): string =>
  values
    .map(spelled)
    .join(", ")
    .replace(/, (?=\w+$)/, " or ");

/** Leaves out the fields that have no value. */
export const gradesIn = (valueOf: (field: GradedField) => string | undefined): Grades =>
  Object.fromEntries(
    GRADED_FIELDS.flatMap((field) => {
      const grade = GRADES[field].find((known) => known === valueOf(field));
      return grade ? [[field, grade]] : [];
    }),
  );
