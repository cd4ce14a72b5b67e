/** The ledger's view: the books, and how published runs ended. */
import { type Books, openBooks } from "@outturn/books/books";
import { BOOKS_TABLES, BOOKS_VERSION, type Tables } from "@outturn/books/tables";
import type { Store } from "@outturn/projection/store";
import type { View } from "@outturn/projection/view";

interface RunEnding {
  run: string;
  status: string;
}

export interface Ledger extends Books {
  readonly tables: Store<Tables & { runEndings: RunEnding }>;
}

export const ledgerView: View<Ledger> = {
  name: "ledger",
  version: `ledger 1, ${BOOKS_VERSION}`,
  tables: `${BOOKS_TABLES} CREATE TABLE runEndings (run TEXT PRIMARY KEY, status TEXT NOT NULL);`,
  open(store) {
    const books = openBooks(store);
    const tables: Ledger["tables"] = store.withTables();
    const endRun = tables.prepare(({ run, status }: RunEnding) =>
      tables.query.insertInto("runEndings").orIgnore().values({ run, status }),
    );
    return {
      ...books,
      tables,
      apply(entry) {
        const { event } = entry;
        if (event.type === "outturn.run.ended.v1") endRun.run({ run: event.data.run, status: event.data.outcome });
        else books.apply(entry);
      },
    };
  },
};
