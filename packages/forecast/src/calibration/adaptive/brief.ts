/** The effect of a brief's size: a power of it, with the exponent learned. */
import { addToMean, type Belief, type Evidence, type FadingMean, tamed } from "./evidence.ts";

/** The bootstrap may already allow for the brief, so the exponent is probably near zero, and may be near one. */
const EXPONENT_PRIORS = [
  { chance: 0.8, variance: 0.125 ** 2 },
  { chance: 0.2, variance: 0.5 ** 2 },
];
const MEMORY_SAMPLES = 1000;

export interface Briefs {
  readonly logChars: FadingMean;
  /** The least-squares exponent, whose weight is its precision. */
  readonly fitted: FadingMean;
  exponent: Belief;
}

function exponentGiven({ mean, weight }: FadingMean): Belief {
  const accounts = EXPONENT_PRIORS.map(({ chance, variance }) => {
    const doubt = 1 / (1 + variance * weight);
    const logChance = Math.log(chance) + (Math.log(doubt) - mean ** 2 * weight * doubt) / 2;
    return { logChance, mean: mean * (1 - doubt), variance: variance * doubt };
  });
  const best = Math.max(...accounts.map(({ logChance }) => logChance));
  const blend = (of: (account: Belief) => number) =>
    accounts.reduce((sum, account) => sum + Math.exp(account.logChance - best) * of(account), 0);
  const total = blend(() => 1);
  return { mean: blend((account) => account.mean) / total, variance: blend((account) => account.variance) / total };
}

export function startBriefs(): Briefs {
  const fitted = { mean: 0, weight: 0 };
  return { logChars: { mean: 0, weight: 0 }, fitted, exponent: exponentGiven(fitted) };
}

const excessOf = ({ logChars }: Briefs, chars: number | undefined): number =>
  chars && logChars.weight > 0 ? Math.log(chars) - logChars.mean : 0;

export function briefEffect(briefs: Briefs, chars: number | undefined): Belief {
  const excess = excessOf(briefs, chars);
  return { mean: briefs.exponent.mean * excess, variance: briefs.exponent.variance * excess ** 2 };
}

/** `variance` is that of the evidence about the brief's effect. */
export function learnBrief(briefs: Briefs, chars: number, { value, weight }: Evidence, variance: number): void {
  const excess = excessOf(briefs, chars);
  const expected = briefEffect(briefs, chars);
  const believed = expected.mean + tamed(value - expected.mean, variance + expected.variance);
  addToMean(briefs.fitted, believed / excess, (weight * excess ** 2) / variance, MEMORY_SAMPLES / variance);
  addToMean(briefs.logChars, Math.log(chars), 1, MEMORY_SAMPLES);
  briefs.exponent = exponentGiven(briefs.fitted);
}
