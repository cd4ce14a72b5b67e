/** This machine's sources and how far each file has been read. Batches carry their cursors, so this is a view too. */
import type { Cursor } from "@outturn/contracts/events/transcripts";
import { publisherOf } from "@outturn/contracts/subjects";
import type { Previous } from "@outturn/harnesses/read-transcript";
import { fromJson, type Json, toJson } from "@outturn/projection/store";
import type { Projector, View } from "@outturn/projection/view";

interface Tables {
  sources: { path: string };
  cursors: { file: string; harness: string; readerVersion: number; cursor: Json<Cursor> };
}

export interface Cursors extends Projector {
  sources(): string[];
  readonly previous: ReadonlyMap<string, Previous>;
}

const SESSIONS_KEY = Buffer.from(',"sessions":[');
const NO_SESSIONS = Buffer.from(',"sessions":[]}}');

/** A batch ends with its sessions, which are nearly all of it. One in another order loses its cursor, and is read again. */
function withoutSessions(body: Uint8Array): Uint8Array {
  const at = Buffer.from(body.buffer, body.byteOffset, body.length).lastIndexOf(SESSIONS_KEY);
  return at < 0 ? body : Buffer.concat([body.subarray(0, at), NO_SESSIONS]);
}

export const cursorsView = (publisher: string): View<Cursors> => ({
  name: "collector",
  version: `collector 1, ${publisher}`,
  tables: `
    CREATE TABLE sources (path TEXT PRIMARY KEY);
    CREATE TABLE cursors (file TEXT PRIMARY KEY, harness TEXT NOT NULL, readerVersion INTEGER NOT NULL, cursor TEXT NOT NULL);`,
  wants: (subject) => publisherOf(subject) === publisher && /\.(?:transcript|source)$/.test(subject),
  abridge: withoutSessions,
  open(file) {
    const store = file.withTables<Tables>();
    const { query } = store;
    const saveCursor = store.prepare((row: Tables["cursors"]) =>
      query
        .replaceInto("cursors")
        .values({ file: row.file, harness: row.harness, readerVersion: row.readerVersion, cursor: row.cursor }),
    );
    // Every report compares each file with its cursor, so they are all kept at hand.
    const previous = new Map<string, Previous>(
      store
        .all(query.selectFrom("cursors").selectAll())
        .map((row) => [row.file, { ...row, cursor: fromJson(row.cursor) }]),
    );
    return {
      previous,
      sources: () => store.all(query.selectFrom("sources").select("path").orderBy("path")).map(({ path }) => path),
      apply({ event }) {
        if (event.type === "outturn.source.added.v1")
          store.run(query.insertInto("sources").orIgnore().values(event.data));
        if (event.type === "outturn.source.removed.v1")
          store.run(query.deleteFrom("sources").where("path", "=", event.data.path));
        if (event.type === "outturn.transcript.read.v1" && event.data.cursor) {
          const { file: path, harness, readerVersion, cursor } = event.data;
          saveCursor.run({ file: path, harness, readerVersion, cursor: toJson(cursor) });
          previous.set(path, { harness, readerVersion, cursor });
        }
      },
    };
  },
});
