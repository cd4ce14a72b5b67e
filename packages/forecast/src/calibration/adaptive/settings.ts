/** What a task's setting (its project, its brief's size, its ticket's fields) says about it. All arms share these effects. */
import type { Task } from "@outturn/contracts/values";
import { briefEffect, type Briefs, learnBrief, startBriefs } from "./brief.ts";
import { addToMean, type Belief, type FadingMean } from "./evidence.ts";
import { type Declared, declaredEffect, learnDeclared, startDeclared } from "./declared.ts";
import { emptyGroup, withOdds, groupWith, nextOf, type Residual, type Splits, weighSplits } from "./random-effect.ts";
import { setRecent } from "./recent.ts";

/** How far projects lie apart, in deviations of the samples within one: from all alike to, less often, wholly distinct. */
const PROJECT_SDS = [1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 2, 4];

const MEMORY_SAMPLES = 1000;

export interface Settings {
  readonly splits: Splits;
  readonly projects: Map<string, FadingMean>;
  /** The effect of the projects seen, which stands in where none is named. */
  readonly usualProject: FadingMean;
  readonly briefs: Briefs;
  readonly declared: Declared;
}

export const startSettings = (): Settings => ({
  splits: withOdds(PROJECT_SDS.map((sd) => ({ between: sd * sd, within: 1, chance: 1 / (1 + sd * sd) }))),
  projects: new Map(),
  usualProject: emptyGroup(),
  briefs: startBriefs(),
  declared: startDeclared(),
});

function projectEffect({ splits, projects, usualProject }: Settings, { project }: Task, spread: number): Belief {
  if (project === undefined || projects.size === 0) return { mean: usualProject.mean, variance: 0 };
  const { mean, variance } = nextOf(splits, projects.get(project) ?? emptyGroup(), spread);
  return { mean, variance: Math.max(0, variance - spread) };
}

/** `spread` is the variance of samples within a project. */
export function settingEffect(settings: Settings, task: Task, spread: number): Belief {
  const project = projectEffect(settings, task, spread);
  const brief = briefEffect(settings.briefs, task.briefChars);
  const declared = declaredEffect(settings.declared, task.grades, spread);
  return {
    mean: project.mean + brief.mean + declared.mean,
    variance: project.variance + brief.variance + declared.variance,
  };
}

export function learnSetting(settings: Settings, task: Task, whole: Residual, spread: number): void {
  const { splits, projects, usualProject, briefs } = settings;
  const project = projectEffect(settings, task, spread);
  const residual = { ...whole, value: whole.value - declaredEffect(settings.declared, task.grades, spread).mean };
  const unexplained = whole.value - project.mean - briefEffect(briefs, task.briefChars).mean;
  learnDeclared(settings.declared, task.grades, { ...whole, value: unexplained }, spread);
  if (task.project !== undefined) {
    const group = projects.get(task.project) ?? emptyGroup();
    const left = { ...residual, value: residual.value - briefEffect(briefs, task.briefChars).mean };
    weighSplits(splits, group, left, spread);
    setRecent(projects, task.project, groupWith(splits, group, left, spread));
    addToMean(usualProject, project.mean, 1, MEMORY_SAMPLES);
  }
  if (task.briefChars) {
    const left = { value: residual.value - project.mean, weight: residual.weight };
    learnBrief(briefs, task.briefChars, left, spread + residual.doubt + project.variance);
  }
}
