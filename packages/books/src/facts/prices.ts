/** The user's own prices. A change reprices every session that used a model it covers. */
import { matchesModel, type PriceBook, priceBook } from "@outturn/accounting/price-book";
import type { OwnPrice } from "@outturn/contracts/events/prices";
import { fromJson, toJson } from "@outturn/projection/store";
import type { BooksStore } from "../tables.ts";
import type { Unsettled } from "../unsettled.ts";

export type Prices = ReturnType<typeof pricesIn>;

export function pricesIn(store: BooksStore, unsettled: Unsettled) {
  const { query } = store;
  let book: PriceBook | undefined;

  const own = (): OwnPrice[] =>
    store
      .all(query.selectFrom("prices").select("price").orderBy("model").orderBy("sinceMs"))
      .map(({ price }) => fromJson(price));

  function reprice(pattern: string): void {
    book = undefined;
    for (const { session, model } of store.all(query.selectFrom("spend").select(["session", "model"]).distinct())) {
      if (session !== null && model !== null && matchesModel(pattern, model)) unsettled.touchSession(session);
    }
  }

  return {
    own,
    book: (): PriceBook => (book ??= priceBook(own())),
    set(price: OwnPrice): void {
      const sinceMs = price.since === undefined ? 0 : Date.parse(price.since);
      store.run(
        query.replaceInto("prices").values({ model: price.model.toLowerCase(), sinceMs, price: toJson(price) }),
      );
      reprice(price.model);
    },
    clear(model: string): void {
      store.run(query.deleteFrom("prices").where("model", "=", model.toLowerCase()));
      reprice(model);
    },
  };
}
