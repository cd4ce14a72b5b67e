import { claude } from "./claude/harness.ts";
import type { Harness } from "./harness.ts";

export const HARNESSES: readonly Harness[] = [claude];

export const harnessNamed = (name: string | undefined): Harness | undefined =>
  HARNESSES.find((harness) => harness.name === name);
