/** The effect of what a ticket declares. Each field counts only as far as its values have differed in their actuals. */
import { GRADED_FIELDS, type GradedField, type Grades } from "@outturn/contracts/triage/fields";
import type { Belief, FadingMean } from "./evidence.ts";
import { emptyGroup, groupWith, nextOf, type Residual, type Splits, weighSplits, withOdds } from "./random-effect.ts";

/** How far a field's values lie apart, in deviations of the samples with one value. Most likely it says nothing. */
const VALUE_SDS = [
  { sd: 0, chance: 16 },
  { sd: 1 / 2, chance: 2 },
  { sd: 1, chance: 1 },
  { sd: 2, chance: 1 / 4 },
];

interface Field {
  readonly splits: Splits;
  readonly values: Map<string, FadingMean>;
}

export type Declared = Map<GradedField, Field>;

export const startDeclared = (): Declared => new Map();

function effectOf(field: Field | undefined, value: string | undefined, spread: number): Belief {
  if (!field || value === undefined) return { mean: 0, variance: 0 };
  const { mean, variance } = nextOf(field.splits, field.values.get(value) ?? emptyGroup(), spread);
  return { mean, variance: Math.max(0, variance - spread) };
}

export function declaredEffect(declared: Declared, grades: Grades | undefined, spread: number): Belief {
  const sum = { mean: 0, variance: 0 };
  for (const [name, field] of grades ? declared : []) {
    const { mean, variance } = effectOf(field, grades?.[name], spread);
    sum.mean += mean;
    sum.variance += variance;
  }
  return sum;
}

export function learnDeclared(
  declared: Declared,
  grades: Grades | undefined,
  residual: Residual,
  spread: number,
): void {
  for (const name of GRADED_FIELDS) {
    const value = grades?.[name];
    if (value === undefined) continue;
    const others = declaredEffect(declared, { ...grades, [name]: undefined }, spread).mean;
    const left = { ...residual, value: residual.value - others };
    const field = declared.get(name) ?? {
      splits: withOdds(VALUE_SDS.map(({ sd, chance }) => ({ between: sd * sd, within: 1, chance }))),
      values: new Map<string, FadingMean>(),
    };
    const group = field.values.get(value) ?? emptyGroup();
    weighSplits(field.splits, group, left, spread);
    field.values.set(value, groupWith(field.splits, group, left, spread));
    declared.set(name, field);
  }
}
