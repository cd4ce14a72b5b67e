import type { Job } from "../attempt/attempt.ts";
import { mergeStep } from "./merge.ts";
import { planStep } from "./plan-step.ts";
import { codeStep } from "./ticket/code-step.ts";
import { gatesStep } from "./ticket/gates-step.ts";
import { reviewStep } from "./ticket/review-step.ts";
import { testsStep } from "./ticket/tests-step.ts";

/** By the name that a workflow gives a step. */
export const JOBS: ReadonlyMap<string, Job> = new Map([
  ["plan-step", planStep],
  ["merge", mergeStep],
  ["ticket-tests", testsStep],
  ["ticket-agent", codeStep],
  ["ticket-gates", gatesStep],
  ["ticket-review", reviewStep],
]);
