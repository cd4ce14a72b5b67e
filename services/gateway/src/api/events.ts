import * as Effect from "effect/Effect";
import { appendEvents } from "@outturn/answers/publishing/append-events";
import { checkText, publishedAnswer } from "@outturn/answers/publishing/publish-text";
import type { Backend } from "../backend.ts";

const NAME = "the body";

export const publishEvents = Effect.fnUntraced(function* (text: string, { publisher, ask }: Backend) {
  const events = yield* checkText(NAME, text, "outturn/http");
  return publishedAnswer(NAME, events, yield* appendEvents(events, publisher, ask));
});
