/** The 80-run sweep with agents of fixed length, against the time that its agents alone need. */
import { JUDGES, scratchHistory, shell, SOLVES } from "../support/scratch-history.js";
import { ratio } from "./tools/figures.js";

const AGENT_SECONDS = 3;
const PARALLEL = 4;

export async function run(bench) {
  const project = scratchHistory(bench.cleanUp, 5);
  const arm = (name, script, more) => shell(name, `sleep ${AGENT_SECONDS}; ${script}`, more);
  const implementer = (name, more) => arm(name, `${SOLVES}; echo ${name} >> "src/$n.txt"`, more);
  const file = project.experiment({
    changes: project.commits,
    implementers: [implementer("first"), implementer("second"), implementer("third", { changes: 2 })],
    verifiers: [arm("medium", JUDGES), arm("high", JUDGES)],
    repeats: 2,
    parallel: PARALLEL,
  });
  await project.json(["up"]);
  const startedAtMs = performance.now();
  const { runs } = await project.json(["experiment", file]);
  const times = [performance.now() - startedAtMs];
  const ideal = (runs.length / PARALLEL) * AGENT_SECONDS * 1000;
  return [
    ratio(`\`experiment\`, ${runs.length} runs of ${AGENT_SECONDS} s, ${PARALLEL} at a time`, {
      times,
      against: [ideal],
      of: "the ideal",
      bound: 1.3,
    }),
  ];
}
