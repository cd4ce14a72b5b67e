import type * as Effect from "effect/Effect";
import type { RequestError } from "@outturn/bus/request";
import type { Rpc } from "@outturn/contracts/queries/rpc";

/** How a caller reaches the services. A command and the gateway differ in what they do when one is not running. */
export type Ask<Needs> = <Request, Reply>(
  rpc: Rpc<Request, Reply>,
  input: Request,
) => Effect.Effect<Reply, RequestError, Needs>;
