/** A run of the executor's: its steps, their attempts, and each attempt's calls and gates. */
import { attemptName } from "@outturn/contracts/runs/names";
import { type AttemptRecord, isLive, type RunRecord, type StepRecord } from "@outturn/contracts/runs/record";
import type { GateRecord } from "@outturn/contracts/runs/values";
import { agentAttributes, callNodes, costOf, type Metered } from "./attempts.ts";
import type { Node } from "./tree.ts";

function gateNode({ name, verdict, tree, seconds, startedAtMs }: GateRecord, at: number, endedAtMs: number): Node {
  const startMs = startedAtMs ?? endedAtMs - seconds * 1000;
  return {
    key: `gate ${at}`,
    name: `gate ${name}`,
    startMs,
    endMs: startMs + seconds * 1000,
    error: verdict === "failed" || verdict === "timed-out" ? { type: verdict } : undefined,
    attributes: { "outturn.gate": name, "outturn.verdict": verdict, "outturn.tree": tree },
    children: [],
  };
}

function attemptNode(
  run: RunRecord,
  step: StepRecord,
  attempt: AttemptRecord,
  ledger: readonly Metered[],
  nowMs: number,
): Node {
  const name = attemptName({ run: run.run, step: step.id, attempt: attempt.number });
  const metered = ledger.find(({ row }) => row.attempt === name);
  const { result, claim } = attempt;
  const endMs = attempt.endedAtMs ?? nowMs;
  const role = step.agent?.role ?? step.job;
  return {
    key: String(attempt.number),
    name: metered ? `invoke_agent ${role}` : `attempt ${attempt.number}`,
    startMs: claim?.atMs ?? attempt.scheduledAtMs,
    endMs,
    error:
      result && result.ending !== "succeeded" && result.ending !== "checkpointed"
        ? { type: result.ending, reason: result.reason }
        : undefined,
    attributes: {
      ...(metered && agentAttributes(metered, role)),
      "outturn.attempt": name,
      "outturn.outcome": result?.ending ?? "running",
      "outturn.verdict": result?.verdict,
      "outturn.worker": claim?.worker,
      "outturn.commit": result?.commit,
    },
    children: [
      ...(metered ? callNodes(metered) : []),
      ...(result?.gates ?? []).map((gate, at) => gateNode(gate, at, endMs)),
    ],
  };
}

export function ownRunTree(run: RunRecord, ledger: readonly Metered[], nowMs: number): Node {
  const steps = run.steps
    .filter(({ attempts }) => attempts.length > 0)
    .map((step) => ({
      key: step.id,
      name: `step ${step.id}`,
      startMs: step.attempts[0]?.scheduledAtMs,
      error: step.failure === null ? undefined : { type: "failed", reason: step.failure },
      attributes: {
        "outturn.step": step.id,
        "outturn.running": isLive(step) || undefined,
        "outturn.cost_usd": costOf(ledger.filter(({ row }) => row.step === step.id)),
      },
      children: step.attempts.map((attempt) => attemptNode(run, step, attempt, ledger, nowMs)),
    }));
  return {
    key: run.run,
    name: `invoke_workflow ${run.workflow}`,
    startMs: run.startedAtMs,
    endMs: run.endedAtMs ?? nowMs,
    error: run.status === "failed" ? { type: "failed", reason: run.conclusion?.reason } : undefined,
    attributes: {
      "gen_ai.operation.name": "invoke_workflow",
      "gen_ai.workflow.name": run.workflow,
      "outturn.run": run.run,
      "outturn.status": run.status,
      "outturn.billing": run.billing,
      "outturn.cost_usd": costOf(ledger),
      "outturn.budget.cost_usd": run.budget.costUsd,
      "outturn.resumes": run.round,
      "outturn.commit": run.conclusion?.commit,
    },
    children: steps,
  };
}
