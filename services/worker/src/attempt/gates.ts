/** Gates are the operator's commands, as the run saved them. Each verdict names the tree that it judged. */
import * as Effect from "effect/Effect";
import { putArtifact } from "@outturn/bus/artifacts";
import type { Gate } from "@outturn/contracts/config";
import { CouldNotRun } from "@outturn/contracts/errors";
import { attemptArtifact, attemptName } from "@outturn/contracts/runs/names";
import type { GateRecord } from "@outturn/contracts/runs/values";
import { type GateResult, runGate } from "@outturn/workspace/gates/run-gate";
import { head, ignoreUntracked } from "@outturn/workspace/git/worktree";
import type { Attempt } from "./attempt.ts";
import { exclusively } from "./exclusive.ts";
import type { Workbench } from "./workbench.ts";

export const hasPassed = ({ verdict }: GateRecord): boolean => verdict === "passed" || verdict === "skipped";

export function gateReason({ key }: Attempt, { name, verdict }: GateRecord, what: string): string {
  return `${what} ${verdict === "timed-out" ? "ran out of time" : "failed"}; \`outturn runs ${key.run} --show ${attemptName(key).slice(key.run.length + 1)}/${name}\` prints its log.`;
}

/** A tree that has passed a gate in this run does not face it again. Green-assert is a ticket's name for the tests. */
export const earlierPass = ({ run, findings }: Attempt, name: string, tree: string): GateRecord | undefined =>
  [
    ...run.steps.flatMap(({ attempts }) => attempts).flatMap(({ result }) => result?.gates ?? []),
    ...findings.gates,
  ].find(
    (gate) => (gate.name === "green-assert" ? "test" : gate.name) === name && gate.tree === tree && hasPassed(gate),
  );

/** Runs a gate on `tree`, which the worktree holds, and records the verdict. One that is not configured is skipped. */
export const judge = Effect.fnUntraced(function* (
  attempt: Attempt,
  bench: Pick<Workbench, "worktree">,
  name: string,
  gate: Gate | undefined,
  tree: string,
  passes: (result: GateResult) => boolean = ({ passed }) => passed,
) {
  const { worker, key, env, findings } = attempt;
  let record: GateRecord = { name, tree, verdict: "skipped", seconds: 0 };
  if (gate) {
    const running = runGate(worker.supervisor, {
      command: gate.run,
      cwd: bench.worktree.folder,
      env,
      timeoutMs: gate.minutes * 60_000,
    });
    const result = yield* gate.serial ? exclusively(worker, "serial gates", running) : running;
    const { timedOut, seconds, log } = result;
    record = {
      name,
      tree,
      seconds,
      startedAtMs: Math.round(Date.now() - seconds * 1000),
      verdict: passes(result) ? "passed" : timedOut ? "timed-out" : "failed",
      log: attemptArtifact(key, name),
    };
    yield* putArtifact(attemptArtifact(key, name), log);
  }
  findings.gates.push(record);
  return record;
});

/** Makes the worktree work. Nothing that this leaves behind is committed. */
export const setUp = Effect.fnUntraced(function* (attempt: Attempt, bench: Pick<Workbench, "worktree" | "restore">) {
  const gate = attempt.config.gates.setup;
  if (!gate) return;
  const record = yield* judge(attempt, bench, "setup", gate, (yield* head(bench.worktree)).tree);
  if (!hasPassed(record)) yield* new CouldNotRun({ message: gateReason(attempt, record, "gates.setup") });
  yield* bench.restore;
  yield* ignoreUntracked(bench.worktree);
});
