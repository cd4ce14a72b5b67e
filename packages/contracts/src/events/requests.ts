import * as Schema from "effect/Schema";
import { Name } from "../values.ts";
import { cloudEvent } from "./envelope.ts";
import { Call } from "./observations.ts";

export const LoggedRequest = Schema.Struct({
  ...Call.fields,
  /** Made beside the conversation, as for a compaction or a title. It is usage but not context. */
  aside: Schema.Boolean,
});
export type LoggedRequest = typeof LoggedRequest.Type;

export const RequestsLogged = cloudEvent(
  "outturn.requests.logged.v1",
  Schema.Struct({
    harness: Name,
    session: Name,
    parent: Schema.optional(Name),
    requests: Schema.Array(LoggedRequest),
  }),
).annotate({
  description:
    "What a harness's telemetry says that it asked of a model. Its ids are not the transcript's, so views pair each request with a call, and count only what no call accounts for.",
});
export type RequestsLogged = typeof RequestsLogged.Type;
