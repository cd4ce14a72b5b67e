import { hash } from "node:crypto";
import type { Store } from "./store.ts";

/** A hash of each part's rows, in whatever order they are stored. Without `parts`, each table is one. */
export function fingerprintsOf(
  { database }: Store<unknown>,
  parts?: Readonly<Record<string, string>>,
): Map<string, bigint> {
  const tables = () =>
    database.prepare<[], string>("SELECT name FROM sqlite_schema WHERE type = 'table'").pluck().all();
  const queries = parts ? Object.entries(parts) : tables().map((name) => [name, `SELECT * FROM "${name}"`] as const);
  return new Map(
    queries.map(([name, query]) => {
      let sum = 0n;
      for (const row of database.prepare(query).raw().iterate())
        sum += BigInt(`0x${hash("sha1", JSON.stringify(row))}`);
      return [name, sum];
    }),
  );
}
