import type { Job } from "../attempt/attempt.ts";
import { mergeStep } from "./merge.ts";
import { planStep } from "./plan-step.ts";

/** By the name that a workflow gives a step. */
export const JOBS: ReadonlyMap<string, Job> = new Map([
  ["plan-step", planStep],
  ["merge", mergeStep],
]);
