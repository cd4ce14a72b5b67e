import type { RunRow } from "@outturn/contracts/queries/ledger";
import type { AttemptRow } from "@outturn/contracts/queries/rows";
import type { Ledger, RunStanding } from "./view.ts";

function runRow(run: string, standing: RunStanding | undefined, attempts: readonly AttemptRow[]): RunRow {
  const sum = (figure: (attempt: AttemptRow) => number | null) =>
    attempts.reduce((total, row) => total + (figure(row) ?? 0), 0);
  const costUsd = sum(({ actual }) => actual.costUsd);
  return {
    run,
    status: standing?.status ?? "running",
    workflow: standing?.workflow ?? null,
    billing: standing?.billing ?? null,
    steps: new Set(attempts.map(({ step, attempt }) => step ?? attempt)).size,
    attempts: attempts.length,
    costUsd,
    totalTokens: sum(({ actual }) => actual.totalTokens),
    cacheWriteShare: costUsd > 0 ? sum(({ cacheWriteCostUsd }) => cacheWriteCostUsd) / costUsd : 0,
    unpricedCalls: sum(({ unpricedCalls }) => unpricedCalls),
  };
}

/** In the order that they began. A run is `running` until an event ends it. */
export function runRows(
  ledger: Ledger,
  { run, limit = Infinity }: { run?: string | undefined; limit?: number | undefined },
): RunRow[] {
  const { tables } = ledger;
  const all = tables.query.selectFrom("runs").selectAll().orderBy("run");
  const standings = new Map(
    tables.all(run === undefined ? all : all.where("run", "=", run)).map((row) => [row.run, row]),
  );
  const byRun = Map.groupBy(ledger.attempts({ run }), (attempt) => attempt.run);
  const names = [...new Set([...byRun.keys(), ...standings.keys()])].filter((name) => name !== null);
  return names
    .slice(Math.max(0, names.length - limit))
    .map((name) => runRow(name, standings.get(name), byRun.get(name) ?? []));
}
