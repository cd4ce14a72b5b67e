/** The calibrator: learns from each estimate and its actual, and forecasts the next. */
import * as Effect from "effect/Effect";
import { type Books, openBooks } from "@outturn/books/books";
import { BOOKS_TABLES, BOOKS_VERSION } from "@outturn/books/tables";
import type { ServiceSettings } from "@outturn/contracts/service-settings";
import { runProjection } from "@outturn/projection/projection";
import type { View } from "@outturn/projection/view";

const calibratorView: View<Books> = {
  name: "calibrator",
  version: `calibrator 1, ${BOOKS_VERSION}`,
  tables: BOOKS_TABLES,
  background: true,
  open: openBooks,
};

export const start = Effect.fnUntraced(function* ({ viewsFolder }: ServiceSettings) {
  yield* runProjection(calibratorView, { folder: viewsFolder });
});
