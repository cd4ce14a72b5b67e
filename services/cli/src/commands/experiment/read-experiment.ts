/** An experiment's file, with its arms resolved against `outturn.yaml`. */
import { dirname, resolve } from "node:path";
import { type Agent, type Config, inheritAgent } from "@outturn/contracts/config";
import { BadInput } from "@outturn/contracts/errors";
import { type WrittenArm, WrittenExperiment } from "@outturn/contracts/experiments/file";
import { REFERENCE } from "@outturn/contracts/experiments/results";
import { SIZES } from "@outturn/contracts/limits";
import { loadProject, type Project } from "../../config/load-config.ts";
import { readYaml } from "../../config/read-yaml.ts";
import { readUserFile } from "../../input.ts";

export interface Arm extends Pick<WrittenArm, "name" | "plan" | "changes" | "expectedTokens"> {
  readonly agent: Agent;
}

export interface Experiment {
  readonly file: string;
  readonly written: WrittenExperiment;
  /** Its config is the one that the run is to have. */
  readonly project: Project;
  readonly implementers: readonly Arm[];
  readonly verifiers: readonly Arm[];
  readonly repeats: number;
}

function armsOf(shownAs: string, kind: string, written: readonly WrittenArm[], config: Config): Arm[] {
  const refuse = (fault: string) => new BadInput({ message: `${shownAs}: ${fault}` });
  const seen = new Set<string>();
  return written.map(({ name, plan, changes, expectedTokens, ...own }) => {
    if (seen.has(name.toLowerCase())) throw refuse(`two ${kind} are named "${name}". Give each a name of its own.`);
    if (name === REFERENCE)
      throw refuse(`"${REFERENCE}" is the name of the merged change itself. Give the arm another.`);
    seen.add(name.toLowerCase());
    const agent = inheritAgent(config.agents.default, own);
    if (agent.harness === "command" && !agent.command)
      throw refuse(`the arm "${name}" needs a command, as in command: [./bin/agent].`);
    return { name, plan, changes, expectedTokens, agent };
  });
}

/** Throws `BadInput`. Each run gets one try, since a second would hide what the arm does at first return. */
export function readExperiment(path: string): Experiment {
  const written = readYaml(readUserFile(path, path, SIZES.yaml), path, WrittenExperiment);
  if ((written.changes === undefined) === (written.select === undefined)) {
    throw new BadInput({
      message: `${path}: give either \`changes\`, a list of commits, or \`select\`, as in select: { newest: 5 }.`,
    });
  }
  const file = resolve(path);
  const project = loadProject(dirname(file));
  const { remote: _, ...config } = project.config;
  if (!config.gates.test)
    throw new BadInput({
      message: project.configFile
        ? `An experiment grades by tests. Name their command as gates.test in ${project.configFile}.`
        : `An experiment grades by gates.test, and ${project.root} has no outturn.yaml. Run this in your repository, where \`outturn init\` writes one.`,
    });
  return {
    file,
    written,
    project: {
      ...project,
      config: {
        ...config,
        parallel: written.parallel ?? config.parallel,
        budget: { ...config.budget, ...written.budget, attempts: 1 },
      },
    },
    implementers: armsOf(path, "implementers", written.implementers, config),
    verifiers: armsOf(path, "verifiers", written.verifiers ?? [], config),
    repeats: written.repeats ?? 1,
  };
}
