/** Events on their way into the log. */
import { hash } from "node:crypto";
import type { Draft } from "@outturn/contracts/events/catalog";

/** The same for the same fact, whenever it is published. */
export const factKey = (event: { readonly type?: unknown; readonly data?: unknown }): string =>
  hash("sha256", JSON.stringify([event.type, event.data])).slice(0, 32);

/** The body of a message that holds one of our own events. */
export const encodeEvent = (source: string, draft: Draft): string =>
  JSON.stringify({ specversion: "1.0", id: crypto.randomUUID(), source, time: new Date().toISOString(), ...draft });
