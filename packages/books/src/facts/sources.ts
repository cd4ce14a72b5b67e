/** Where reports came from. */
import type { BooksStore } from "../tables.ts";

interface Source {
  readonly publisher: string;
  readonly file: string;
  readonly readerVersion: number;
}

export type Sources = ReturnType<typeof sourcesIn>;

export function sourcesIn(store: BooksStore) {
  const { query } = store;
  const all = query.selectFrom("sources").selectAll();
  const byId = store.prepare(({ id }: { id: number }) => all.where("id", "=", id));
  const byName = store.prepare(({ publisher, file }: Source) =>
    query
      .selectFrom("sources")
      .select(["id", "readerVersion"])
      .where("publisher", "=", publisher)
      .where("file", "=", file),
  );
  const save = store.prepare(({ publisher, file, readerVersion }: Source) =>
    query
      .insertInto("sources")
      .values({ publisher, file, readerVersion })
      .onConflict((conflict) => conflict.columns(["publisher", "file"]).doUpdateSet({ readerVersion })),
  );

  function known<Row>(row: Row | undefined): Row {
    if (row === undefined) throw new Error("the books have lost a source");
    return row;
  }

  return {
    get: (id: number) => known(byId.first({ id })),
    /** Undefined where a higher reader version has read the file. `superseded` says that this one is the higher. */
    admit(source: Source): { id: number; superseded: boolean } | undefined {
      const held = byName.first(source);
      if (held && held.readerVersion > source.readerVersion) return undefined;
      if (held?.readerVersion === source.readerVersion) return { id: held.id, superseded: false };
      save.run(source);
      return { id: known(byName.first(source)).id, superseded: held !== undefined };
    },
  };
}
