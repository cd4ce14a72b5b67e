import { claude } from "./claude/harness.ts";
import { codex } from "./codex/harness.ts";
import { gemini } from "./gemini/harness.ts";
import type { Harness } from "./harness.ts";
import { opencode } from "./opencode/harness.ts";

export const HARNESSES: readonly Harness[] = [claude, codex, opencode, gemini];

export const harnessNamed = (name: string | undefined): Harness | undefined =>
  HARNESSES.find((harness) => harness.name === name);
