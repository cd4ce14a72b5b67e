/** A run that agents only published. Its times are those that its events and calls state. */
import type { Subject } from "../view.ts";
import { agentAttributes, callNodes, costOf, type Metered } from "./attempts.ts";
import type { Node } from "./tree.ts";

function attemptNode(metered: Metered, subjects: readonly Subject[]): Node {
  const { attempt, shape, outcome, error } = metered.row;
  const said = subjects.find(({ kind, name }) => kind === "attempt" && name === attempt);
  return {
    key: attempt,
    name: `invoke_agent ${shape}`,
    startMs: said?.startMs,
    endMs: said?.endMs,
    error: outcome === "failed" || outcome === "stopped" ? { type: outcome, reason: error } : undefined,
    attributes: {
      ...agentAttributes(metered, shape ?? ""),
      "outturn.attempt": attempt,
      "outturn.outcome": outcome ?? "running",
    },
    children: callNodes(metered),
  };
}

export function publishedRunTree(
  run: string,
  status: string,
  ledger: readonly Metered[],
  subjects: readonly Subject[],
): Node {
  const steps = [...Map.groupBy(ledger, ({ row }) => row.step ?? row.attempt)].map(([id, attempts]) => ({
    key: id,
    name: `step ${id}`,
    attributes: { "outturn.step": id, "outturn.cost_usd": costOf(attempts) },
    children: attempts.map((metered) => attemptNode(metered, subjects)),
  }));
  return {
    key: run,
    name: "invoke_workflow published",
    endMs: subjects.find(({ kind }) => kind === "run")?.endMs,
    error: status === "failed" ? { type: status } : undefined,
    attributes: {
      "gen_ai.operation.name": "invoke_workflow",
      "outturn.run": run,
      "outturn.status": status,
      "outturn.cost_usd": costOf(ledger),
    },
    children: steps,
  };
}
