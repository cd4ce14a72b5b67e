/** What a fresh agent of the pipeline is expected to use, from its role, its shape and its files. */
import { basename } from "node:path";
import * as Effect from "effect/Effect";
import type { Role } from "@outturn/contracts/config";
import { type AgentWork, EstimateAgents, type OpenTask } from "@outturn/contracts/queries/planning";
import { CONTEXT_RESERVE_TOKENS } from "@outturn/contracts/values";
import { caughtUp } from "../client/catch-up.ts";
import { ask } from "../client/session.ts";
import type { Project } from "../config/load-config.ts";
import { tokens } from "../output/format.ts";
import { fileSizer } from "./file-sizes.ts";
import { settingsOf } from "./question.ts";

export interface Work {
  readonly id: string;
  /** Works that stand earlier in the list. It decides only the total's time. */
  readonly after?: readonly string[];
  readonly role: Exclude<Role, "triage">;
  readonly shape: "impl" | "test" | "wiring" | "lint" | "review";
  /** The files that it writes, or for a review, judges. They need not exist. */
  readonly files: readonly string[];
  /** The files that it only reads, such as a shard's tests. */
  readonly reads?: readonly string[];
  readonly briefChars: number;
}

type Setting = Pick<Project, "root" | "config">;

/** Writing a file is a task. A review or a lint fix is one task, however many files it reads. */
function tasksOf({ shape, files, reads = [], briefChars }: Work, sizesOf: ReturnType<typeof fileSizer>): OpenTask[] {
  const [first = [], ...rest] = shape === "review" || shape === "lint" ? [files] : files.map((file) => [file]);
  return [[...first, ...reads], ...rest].map((paths, at) => ({
    line: at + 1,
    label: shape,
    textChars: at === 0 ? briefChars : 0,
    files: paths.flatMap(sizesOf),
  }));
}

function questionOf({ root, config }: Setting, name: string, work: Work): AgentWork {
  const { id, after = [], role, shape } = work;
  const agents = { ...config.agents, programmer: config.agents[role] };
  return {
    id,
    after,
    role,
    shape,
    key: `${basename(root)}:${name}#${id}`,
    settings: settingsOf({ root, config: { ...config, agents } }, {}),
    tasks: tasksOf(work, fileSizer(root, root)),
  };
}

/**
 * An `AgentPlan` for each work in `agents`, in order, with the `total` of them all and a warning for each whose p80
 * peak is above the allowance. `name` is the ticket's path from the root. It starts the host.
 */
export const planAgents = Effect.fnUntraced(function* (
  project: Setting,
  name: string,
  works: readonly [Work, ...Work[]],
) {
  const [first, ...rest] = works;
  const questions = [questionOf(project, name, first), ...rest.map((work) => questionOf(project, name, work))] as const;
  const { agents, total, notes } = yield* caughtUp(ask(EstimateAgents, { works: questions }));
  const allowanceTokens = project.config.budget.contextTokens - CONTEXT_RESERVE_TOKENS;
  const warnings = works.flatMap(({ id }, at) => {
    const peakTokens = agents[at]?.estimate.peakContextTokens?.p80 ?? 0;
    return peakTokens > allowanceTokens
      ? `The p80 peak of "${id}" is ${tokens(peakTokens)}, above the allowance of ${tokens(allowanceTokens)}. Divide the ticket, or raise budget.contextTokens.`
      : [];
  });
  return { agents, total, allowanceTokens, notes, warnings };
});
