import * as Schema from "effect/Schema";
import { Count } from "../values.ts";

/** A command or query. Every one is safe to repeat, because a client that loses its server asks again. */
export interface Rpc<Request, Reply> {
  readonly service: string;
  readonly name: string;
  readonly request: Schema.Decoder<Request>;
  readonly reply: Schema.Decoder<Reply>;
}

export const rpc = <Request, Reply>(
  service: string,
  name: string,
  request: Schema.Decoder<Request>,
  reply: Schema.Decoder<Reply>,
): Rpc<Request, Reply> => ({ service, name, request, reply });

export const Nothing = Schema.Struct({});

export const Progress = Schema.Struct({ done: Schema.Finite, total: Schema.Finite });
export type Progress = typeof Progress.Type;

export const report = <Row extends Schema.Top>(row: Row) => ({ rows: Schema.Array(row), position: Count });

/** The messages that were no valid event: how many, and the latest of them. */
export const SetAside = Schema.Struct({
  count: Count,
  latest: Schema.Array(Schema.Struct({ position: Count, subject: Schema.String, reason: Schema.String })),
});

/** Every service answers `ping`, with no position where it keeps no view, and `replay` where it does. */
export const ping = (service: string) =>
  rpc(
    service,
    "ping",
    Schema.Struct({ caughtUp: Schema.optional(Schema.Boolean) }),
    Schema.Struct({ position: Schema.NullOr(Count), setAside: SetAside }),
  );
export const replay = (service: string) =>
  rpc(service, "replay", Nothing, Schema.Struct({ position: Count, setAside: Count }));

/** Compares a view with one built anew, names the parts that differ, and rebuilds it if any does. */
export const verify = (service: string) =>
  rpc(service, "verify", Nothing, Schema.Struct({ position: Count, differing: Schema.Array(Schema.String) }));
