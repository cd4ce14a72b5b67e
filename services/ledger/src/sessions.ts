import type { SessionsQuery, SessionStatus } from "@outturn/contracts/queries/ledger";
import type { SessionRow } from "@outturn/contracts/queries/rows";
import { timeRange, wallClock } from "./calendar.ts";
import { currentBlock } from "./cost/report.ts";
import type { Ledger } from "./view.ts";

const keyOf = (harness: string, id: string | null): string => JSON.stringify([harness, id]);

/** Each session with its subagents after it. One whose parent is not there stands alone. */
function families(sessions: readonly SessionRow[]): SessionRow[][] {
  const known = new Set(sessions.map(({ harness, id }) => keyOf(harness, id)));
  const byParent = Map.groupBy(sessions.toReversed(), ({ harness, parent }) => keyOf(harness, parent));
  const placed = new Set<SessionRow>();
  const withSubagents = (session: SessionRow): SessionRow[] => {
    if (placed.has(session)) return [];
    placed.add(session);
    return [session, ...(byParent.get(keyOf(session.harness, session.id)) ?? []).flatMap(withSubagents)];
  };
  const tops = sessions.filter(({ harness, parent }) => !known.has(keyOf(harness, parent)));
  return [...tops, ...sessions].map(withSubagents).filter((family) => family.length > 0);
}

/** The most recently active first. `id` may be the start of one, as a table shows it. */
export function sessionsReport(
  ledger: Ledger,
  { id, limit = Infinity, offset = 0, timezone = "UTC", ...period }: SessionsQuery,
) {
  const { fromMs, toMs } = timeRange(period, wallClock(timezone));
  const active = ledger.sessions({ activeSinceMs: fromMs }).filter(({ startedAt }) => Date.parse(startedAt) < toMs);
  const exact = active.some((row) => row.id === id);
  const isNamed = (name: string | null) => id === undefined || (exact ? name === id : name?.startsWith(id));
  const found = families(active.filter((row) => isNamed(row.id) || isNamed(row.parent)));
  return { rows: found.slice(offset, offset + limit).flat(), sessions: found.length };
}

export function sessionStatus(ledger: Ledger, query: { harness: string; id: string; nowMs: number }): SessionStatus {
  const { harness, id, nowMs } = query;
  const family = ledger.sessions({ id }).filter((row) => row.harness === harness);
  const session = family.find((row) => row.id === id) ?? null;
  const [attempt] = session?.attempt ? ledger.attempts({ attempt: session.attempt }) : [];
  return {
    session,
    costUsd: family.reduce((sum, { costUsd }) => sum + costUsd, 0),
    lowerBound: family.some(({ unpricedCalls }) => unpricedCalls > 0),
    attempt: attempt?.outcome === null ? attempt : null,
    block: currentBlock(ledger, harness, nowMs) ?? null,
  };
}
