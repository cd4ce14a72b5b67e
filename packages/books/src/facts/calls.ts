/** Calls, each once. Nearly all have one report, and are stored in bulk; the rest keep their rival reports apart. */
import { mergeRepeat, mergeRivals } from "@outturn/accounting/call-reports";
import { fromJson, type Json, toJson } from "@outturn/projection/store";
import type { BooksStore, CallKey, StoredCall } from "../tables.ts";
import type { Unsettled } from "../unsettled.ts";
import { callPacksIn, keyOf } from "./call-packs.ts";
import type { SessionTree } from "./session-tree.ts";
import type { Sources } from "./sources.ts";

/** The reports that one call is made of. */
type Reports = readonly StoredCall[];

function withReport(held: Reports, report: StoredCall): Reports {
  const repeated = held.find(({ session, source }) => session === report.session && source === report.source);
  return [...held.filter((other) => other !== repeated), repeated ? mergeRepeat(repeated, report) : report];
}

export type Calls = ReturnType<typeof callsIn>;

export function callsIn(store: BooksStore, tree: SessionTree, sources: Sources, unsettled: Unsettled) {
  const { query } = store;
  const packs = callPacksIn(store);
  const insertRival = store.prepare(
    ({ scope, id, session, source, report }: StoredCall & { report: Json<StoredCall> }) =>
      query.insertInto("rivals").values({ scope, id, session, source, report }),
  );
  const takeRivals = store.prepare(({ scope, id }: CallKey) =>
    query.deleteFrom("rivals").where("scope", "=", scope).where("id", "=", id).returning("report"),
  );
  const contestedBy = store.prepare(({ session }: { session: number }) =>
    query
      .selectFrom("rivals as own")
      .innerJoin("rivals", (join) => join.onRef("rivals.scope", "=", "own.scope").onRef("rivals.id", "=", "own.id"))
      .select("rivals.report")
      .distinct()
      .where("own.session", "=", session),
  );

  function nameOf(report: StoredCall): string {
    const { publisher, file } = sources.get(report.source);
    return [tree.get(report.session).name, publisher, file].join("\n");
  }

  const callOf = (reports: Reports): StoredCall => mergeRivals(reports, nameOf);

  /** Removes these calls, and gives the reports that each was made of, by its key. */
  function take(calls: readonly StoredCall[]): Map<string, Reports> {
    const taken = new Map<string, Reports>();
    for (const call of packs.take(calls)) {
      const rivals = takeRivals.all(call).map(({ report }) => fromJson(report));
      taken.set(keyOf(call), rivals.length > 0 ? rivals : [call]);
    }
    for (const session of new Set([...taken.values()].flat().map((report) => report.session)))
      unsettled.touchSession(session);
    return taken;
  }

  function put(calls: readonly Reports[]): void {
    packs.add(calls.filter((reports) => reports.length > 0).map(callOf));
    for (const report of calls.filter((reports) => reports.length > 1).flat())
      insertRival.run({ ...report, report: toJson(report) });
  }

  /** The caller marks the reports' own session as unsettled. */
  function record(reports: Reports): void {
    const repeats = packs.add(reports);
    if (repeats.length === 0) return;
    const held = take(repeats);
    for (const report of repeats) held.set(keyOf(report), withReport(held.get(keyOf(report)) ?? [], report));
    put([...held.values()]);
  }

  /** Every call that a session has reported, whoever it now belongs to. */
  function reportedBy(session: number): StoredCall[] {
    const rivals = contestedBy.all({ session }).map(({ report }) => fromJson(report));
    const contested = [...Map.groupBy(rivals, keyOf).values()].map(callOf);
    return [...packs.ofSession(session), ...contested.filter((call) => call.session !== session)];
  }

  return {
    record,
    reportedBy,
    ownedBy: (session: number) => packs.ofSession(session),
    retract(session: number, source: number): void {
      const taken = [...take(reportedBy(session)).values()];
      put(taken.map((reports) => reports.filter((report) => report.source !== source)));
    },
    /** Files a session's family-scoped reports under the family's present root. */
    moveToFamily(session: number, scope: number): void {
      const taken = [...take(reportedBy(session).filter((call) => call.familyScoped && call.scope !== scope)).values()];
      put(taken.map((reports) => reports.filter((report) => report.session !== session)));
      record(taken.flat().flatMap((report) => (report.session === session ? { ...report, scope } : [])));
    },
  };
}
