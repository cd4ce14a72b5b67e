/** Calls, each once. Nearly all have one report, and cost one insert; the rest keep their rival reports apart. */
import { mergeRepeat, mergeRivals } from "@outturn/accounting/call-reports";
import { fromJson, type Json, toJson } from "@outturn/projection/store";
import type { BooksStore, CallKey, StoredCall } from "../tables.ts";
import type { Unsettled } from "../unsettled.ts";
import type { SessionTree } from "./session-tree.ts";
import type { Sources } from "./sources.ts";

const columnsOf = (call: StoredCall): StoredCall => ({
  scope: call.scope,
  id: call.id,
  session: call.session,
  source: call.source,
  familyScoped: call.familyScoped,
  openedAtMs: call.openedAtMs,
  timeMs: call.timeMs,
  place: call.place,
  model: call.model,
  tier: call.tier,
  attempt: call.attempt,
  seconds: call.seconds,
  input: call.input,
  cacheRead: call.cacheRead,
  cacheWrite5m: call.cacheWrite5m,
  cacheWrite1h: call.cacheWrite1h,
  output: call.output,
  reasoningTokens: call.reasoningTokens,
});

const sameReporter = (a: StoredCall, b: StoredCall): boolean => a.session === b.session && a.source === b.source;

export type Calls = ReturnType<typeof callsIn>;

export function callsIn(store: BooksStore, tree: SessionTree, sources: Sources, unsettled: Unsettled) {
  const { query } = store;
  const insert = store.prepare((call: StoredCall) => query.insertInto("calls").orIgnore().values(columnsOf(call)));
  const insertRival = store.prepare(
    ({ scope, id, session, source, report }: StoredCall & { report: Json<StoredCall> }) =>
      query.insertInto("rivals").values({ scope, id, session, source, report }),
  );
  const takeCall = store.prepare(({ scope, id }: CallKey) =>
    query.deleteFrom("calls").where("scope", "=", scope).where("id", "=", id).returningAll(),
  );
  const takeRivals = store.prepare(({ scope, id }: CallKey) =>
    query.deleteFrom("rivals").where("scope", "=", scope).where("id", "=", id).returning("report"),
  );
  const ownedBy = store.prepare(({ session }: { session: number }) =>
    query.selectFrom("calls").selectAll().where("session", "=", session),
  );
  const contestedBy = store.prepare(({ session }: { session: number }) =>
    query
      .selectFrom("rivals")
      .innerJoin("calls", (join) => join.onRef("calls.scope", "=", "rivals.scope").onRef("calls.id", "=", "rivals.id"))
      .selectAll("calls")
      .distinct()
      .where("rivals.session", "=", session)
      .where("calls.session", "<>", session),
  );

  function nameOf(report: StoredCall): string {
    const { publisher, file } = sources.get(report.source);
    return [tree.get(report.session).name, publisher, file].join("\n");
  }

  /** Removes a call, and gives the reports that it was made of. */
  function take(key: CallKey): StoredCall[] {
    const call = takeCall.all(key);
    const rivals = takeRivals.all(key).map(({ report }) => fromJson(report));
    const reports = rivals.length > 0 ? rivals : call;
    for (const { session } of reports) unsettled.touchSession(session);
    return reports;
  }

  function put(reports: readonly StoredCall[]): void {
    if (reports.length > 0) insert.run(mergeRivals(reports, nameOf));
    if (reports.length > 1) for (const report of reports) insertRival.run({ ...report, report: toJson(report) });
  }

  /** The caller marks the report's own session as unsettled. */
  function record(report: StoredCall): void {
    if (insert.run(report) === 1) return;
    const held = take(report);
    const repeated = held.find((other) => sameReporter(other, report));
    put([...held.filter((other) => other !== repeated), repeated ? mergeRepeat(repeated, report) : report]);
  }

  /** Every call that a session has reported, whoever it now belongs to. */
  const reportedBy = (session: number): StoredCall[] => [...ownedBy.all({ session }), ...contestedBy.all({ session })];

  return {
    record,
    reportedBy,
    ownedBy: (session: number) => ownedBy.all({ session }),
    retract(session: number, source: number): void {
      for (const call of reportedBy(session)) put(take(call).filter((report) => report.source !== source));
    },
    /** Files a session's family-scoped reports under the family's present root. */
    moveToFamily(session: number, scope: number): void {
      for (const call of reportedBy(session)) {
        if (!call.familyScoped || call.scope === scope) continue;
        const reports = take(call);
        put(reports.filter((report) => report.session !== session));
        for (const report of reports) if (report.session === session) record({ ...report, scope });
      }
    },
  };
}
