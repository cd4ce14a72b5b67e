/** Reads `opencode.db`. Rows change in place, so the cursor is the last row and the latest change that were seen. */
import type { Cursor } from "@outturn/contracts/events/transcripts";
import { MARKER_PREFIX } from "@outturn/contracts/markers";
import type { Database } from "better-sqlite3";
import type { Harness } from "../harness.ts";
import { type Part, isFull, takeParts } from "../reading/batches.ts";
import { type Json, countOf, isObject, nameOf, objectOf, pathOf } from "../reading/fields.ts";
import { openDatabase } from "../reading/open-database.ts";
import { parseRecord } from "../reading/records.ts";
import { Report, type Session } from "../reading/report.ts";
import type { Source } from "../reading/source.ts";
import { millisecondsOf, modifiedMs } from "../reading/times.ts";
import { readMessage } from "./messages.ts";

/** A writer takes the time before it commits, so a change can appear after a later one. */
const COMMIT_DELAY_MS = 10_000;

interface Position {
  readonly row: number;
  readonly changedMs: number;
}

const CHANGED = "(rowid > :row or time_updated > :changedMs)";
const MESSAGES = `
  select rowid, id, time_created, cast(data as text) as data, ${CHANGED} as changed
  from message where session_id = :session and rowid <= :lastRow order by time_created, id`;
/** A tool's input and output stay in the database unless they may hold a marker. */
const PARTS = `
  select iif(instr(data, '${MARKER_PREFIX}'), data, json_remove(data, '$.state.input', '$.state.output', '$.state.metadata', '$.state.attachments', '$.text', '$.url'))
  from (select id, cast(data as text) as data from part where message_id = ?) where json_valid(data) order by id`;

function columnsOf(database: Database, table: string): Set<unknown> {
  return new Set(database.prepare("select name from pragma_table_info(?)").pluck().all(table));
}

function recognises({ file }: Source): boolean {
  const { database, close } = openDatabase(file);
  try {
    const columns = columnsOf(database, "message");
    return ["id", "session_id", "time_created", "time_updated", "data"].every((name) => columns.has(name));
  } finally {
    close();
  }
}

const recordOf = (text: unknown) => (typeof text === "string" ? parseRecord(text) : undefined);

function prepareQueries(database: Database) {
  const ifTable = (table: string, sql: string) =>
    columnsOf(database, table).size > 0 ? database.prepare(sql) : undefined;
  const parts = ifTable("part", PARTS)?.pluck();
  const session = ifTable("session", "select * from session where id = ?");
  const messages = database.prepare<[object], Json>(MESSAGES);
  return {
    end: () =>
      objectOf(database.prepare("select max(rowid) as row, max(time_updated) as changedMs from message").get()),
    idAt: (row: number) => nameOf(database.prepare("select id from message where rowid = ?").pluck().get(row)),
    changedSessions: (since: Position) =>
      database.prepare(`select distinct session_id from message where ${CHANGED}`).pluck().all(since),
    session: (id: unknown) => objectOf(session?.get(id)),
    messages: (id: unknown, since: Position, lastRow: number) => messages.iterate({ ...since, session: id, lastRow }),
    parts: (message: unknown) => parts?.all(message).map(recordOf).filter(isObject) ?? [],
  };
}

interface Reading {
  readonly queries: ReturnType<typeof prepareQueries>;
  readonly since: Position;
  readonly lastRow: number;
  readonly fallbackMs: number;
}

/**
 * Whether an edit is the first depends on all that came before, so the whole session is walked, and what has not
 * changed is dropped. Returns the number of new rows that are damaged.
 */
function readSession({ queries, since, lastRow, fallbackMs }: Reading, id: unknown, report: Report): number {
  const info = queries.session(id);
  const unchanged = new Report();
  let session: Session | undefined;
  let damaged = 0;
  for (const row of queries.messages(id, since, lastRow)) {
    const [data, createdMs] = [recordOf(row.data), millisecondsOf(row.time_created) ?? fallbackMs];
    session ??= {
      id: nameOf(id) ?? "unknown",
      openedMs: millisecondsOf(info.time_created) ?? createdMs,
      parent: nameOf(info.parent_id),
      directory: pathOf(info.directory),
    };
    if (!data && countOf(row.rowid) > since.row) damaged++;
    if (!data) continue;
    const parts = data.role === "user" ? [] : queries.parts(row.id);
    readMessage({ data, parts, fallbackMs: createdMs }, session, row.changed ? report : unchanged);
  }
  return damaged;
}

/** Another message at the cursor's row means that the database was replaced, or that row numbers are being reused. */
function* readChanges(database: Database, source: Source, previous: Cursor | undefined): Generator<Part> {
  const queries = prepareQueries(database);
  const resumed =
    previous?.fingerprint && previous.fingerprint === queries.idAt(previous.offset) ? previous : undefined;
  const memory = objectOf(resumed?.state);
  const since = { row: resumed?.offset ?? 0, changedMs: millisecondsOf(memory.changedMs) ?? 0 };
  const end = queries.end();
  const changedMs = Math.min(millisecondsOf(end.changedMs) ?? 0, Date.now() - COMMIT_DELAY_MS);
  const reading = { queries, since, lastRow: countOf(end.row), fallbackMs: modifiedMs(source.stats) };
  const fingerprint = queries.idAt(reading.lastRow);

  const report = new Report();
  let damaged = 0;
  for (const id of queries.changedSessions(since)) {
    if (isFull(report)) yield* takeParts(report, since.row);
    // One database holds every session, so the bound on a file's markers applies to each.
    report.markers = 0;
    damaged += readSession(reading, id, report);
  }
  const cursor = { offset: reading.lastRow, stamp: source.stamp, fingerprint, state: { changedMs } };
  yield* takeParts(report, since.row, cursor, damaged);
}

function* read(source: Source, previous: Cursor | undefined): Generator<Part> {
  const { database, close } = openDatabase(source.file);
  try {
    yield* readChanges(database, source, previous);
  } finally {
    close();
  }
}

export const opencodeDatabase: Harness["database"] = { recognises, read };
