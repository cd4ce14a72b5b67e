import { apply } from "./apply.ts";
import { experiment } from "./experiment.ts";
import { implement } from "./implement/implement.ts";
import { triage } from "./triage.ts";
import type { Workflow } from "./workflow.ts";

export const WORKFLOWS: Readonly<Record<string, Workflow>> = { apply, implement, experiment, triage };
