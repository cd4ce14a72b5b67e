import type { RunRow } from "@outturn/contracts/queries/ledger";
import type { AttemptRow } from "@outturn/contracts/queries/rows";
import type { Ledger } from "./view.ts";

function runRow(run: string, status: string, attempts: readonly AttemptRow[]): RunRow {
  const sum = (figure: (attempt: AttemptRow) => number | null) =>
    attempts.reduce((total, row) => total + (figure(row) ?? 0), 0);
  const costUsd = sum(({ actual }) => actual.costUsd);
  return {
    run,
    status,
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
  const endings = tables.query.selectFrom("runEndings").selectAll().orderBy("run");
  const statuses = new Map(
    tables.all(run === undefined ? endings : endings.where("run", "=", run)).map((row) => [row.run, row.status]),
  );
  const byRun = Map.groupBy(ledger.attempts({ run }), (attempt) => attempt.run);
  const names = [...new Set([...byRun.keys(), ...statuses.keys()])].filter((name) => name !== null);
  return names
    .slice(Math.max(0, names.length - limit))
    .map((name) => runRow(name, statuses.get(name) ?? "running", byRun.get(name) ?? []));
}
