/**
 * What a home is doing when a fault comes. Each function prepares one piece of work, and gives:
 *
 * - `command`: what a person would run now, to start it or to go on with it
 * - `progress`: a count that grows as it goes on, and `stride`, how much of that there may be between two faults
 * - `lateMs`: how long after such a point the fault may come
 * - `services`: those that it keeps busy
 * - `check`: throws if the answer of the command that finished it is wrong
 */
import assert from "node:assert/strict";
import { watch } from "node:fs";
import { basename, join } from "node:path";
import { attemptWithPeak, call, observed } from "../support/events.js";
import { BIN, jsonLines } from "../support/scratch-home.js";
import { writeTranscripts } from "./transcripts.js";

const STEPS = ["1", "2", "3"];
const PLAN = `## 1. Cart\n- [ ] 1.1 A\n
## 2. Receipt\nDepends on: none\n- [ ] 2.1 B\n
## 3. Wire\nDepends on: 1, 2\n- [ ] 3.1 C\n`;

/** Step 2 fails once, to wait for a retry. Every attempt at a step reports the same call, so a run's cost is known. */
export const AGENT = `[ "$OUTTURN_STEP" = 2 ] && mkdir "$MARKS/failed-$PIECE" && exit 1
echo "$OUTTURN_STEP" > "$PIECE-$OUTTURN_STEP.txt"
until node "${BIN}" publish "$MARKS/$PIECE-$OUTTURN_STEP.jsonl"; do sleep 0.2; done`;

function importing({ project, witness, given }, { name, random }) {
  const folder = writeTranscripts(join(project.dir, "transcripts", name), name, 150, random);
  given.folders.push(folder);
  return {
    command: () => ["import", folder],
    progress: () => witness.count("outturn.log.agent.*.transcript"),
    stride: 30,
    lateMs: 10,
    services: ["collector", "collector", "ledger", "calibrator"],
    check: ({ skipped, damagedLines }) => assert.deepEqual({ skipped, damagedLines }, { skipped: [], damagedLines: 0 }),
  };
}

function publishing({ project, witness, given }, { name, random }) {
  const events = Array.from({ length: 150 }, (_, at) => attemptWithPeak(`${name}/${at}`, random.between(700, 90_000)));
  const file = project.write(`${name}.jsonl`, jsonLines(events.flat()));
  given.events.push(...events.flat());
  return {
    command: () => ["publish", file],
    progress: () => witness.count("outturn.log.agent.*.budget"),
    stride: 30,
    lateMs: 10,
    services: ["ledger", "calibrator"],
    check: ({ published, warnings }) => assert.deepEqual({ published, warnings }, { published: 450, warnings: [] }),
  };
}

function replaying({ hostFolder }, { cleanUp }) {
  let changes = 0;
  const isRebuilt = (file) => basename(file ?? "").endsWith(".rebuild.db");
  const watcher = watch(
    join(hostFolder, "views"),
    (kind, file) => (changes += Number(kind === "rename" && isRebuilt(file))),
  );
  cleanUp(() => watcher.close());
  return {
    command: () => ["replay"],
    progress: () => changes,
    stride: 8,
    lateMs: 20,
    services: ["collector", "ledger", "calibrator", "executor", "triage", "tracer"],
    check: ({ setAside }) => assert.equal(setAside, 0),
  };
}

function running({ project, witness, given }, { name }) {
  for (const step of STEPS) {
    const event = observed(`${name}-${step}`, [call(`${name}-${step}`, { input: 5, output: 1000 })]);
    project.write(join("..", "marks", `${name}-${step}.jsonl`), jsonLines([event]));
    given.events.push(event);
  }
  project.write(`${name}.md`, PLAN);
  project.commit(`Plan ${name}`);
  const base = project.git("rev-parse", "HEAD");
  return {
    async command(again) {
      const { rows } = again ? await project.json(["runs"]) : { rows: [] };
      const begun = rows.find(({ run }) => !given.runs.includes(run));
      return begun ? ["resume", begun.run] : ["apply", `${name}.md`];
    },
    progress: () => witness.count("outturn.log.run.*"),
    stride: 4,
    lateMs: 300,
    services: ["executor", "executor", "ledger", "calibrator"],
    check({ run, status, steps }) {
      given.runs.push(run);
      const results = steps.map(({ attempts }) => attempts.filter(({ outcome }) => outcome === "succeeded").length);
      assert.deepEqual(
        {
          status,
          results,
          commits: project.git("log", "--no-merges", "--format=%s", `${base}..`).split("\n").toSorted(),
          files: project.git("diff", "--name-only", base, "HEAD").split("\n"),
          plan: project.read(`${name}.md`),
          uncommitted: project.git("status", "--porcelain"),
        },
        {
          status: "merged",
          results: [1, 1, 1, 1],
          commits: ["Cart", "Receipt", "Wire"],
          files: [...STEPS.map((step) => `${name}-${step}.txt`), `${name}.md`],
          plan: PLAN.replaceAll("[ ]", "[x]"),
          uncommitted: "",
        },
      );
    },
  };
}

export const WORK = { import: importing, publish: publishing, replay: replaying, run: running };
