import * as Data from "effect/Data";
import { ErrorCode, NatsError } from "nats";
import { CouldNotRun, messageOf } from "@outturn/contracts/errors";

/** The server cannot be reached, or went away. Asking again may work. */
export class Unreachable extends Data.TaggedError("Unreachable")<{ readonly message: string }> {}

/** The server is there, and nothing answers for this service. */
export class NoService extends Data.TaggedError("NoService")<{ readonly service: string; readonly message: string }> {}

export type BusError = Unreachable | CouldNotRun;

const LOST: ReadonlySet<string> = new Set([
  ErrorCode.ConnectionClosed,
  ErrorCode.ConnectionDraining,
  ErrorCode.Disconnect,
  ErrorCode.Timeout,
  ErrorCode.NoResponders,
]);

const NO_LEADER_YET = 10_008;

export const apiCodeOf = (cause: unknown): number | undefined =>
  cause instanceof NatsError ? cause.api_error?.err_code : undefined;

/** `doing` completes the sentence "Could not …". */
export function busError(doing: string, cause: unknown): BusError {
  const isLost = cause instanceof NatsError && !cause.api_error && LOST.has(cause.code);
  if (isLost || apiCodeOf(cause) === NO_LEADER_YET) {
    return new Unreachable({ message: `Could not ${doing}: the NATS server stopped answering. Try again.` });
  }
  return new CouldNotRun({ message: `Could not ${doing}: NATS says "${messageOf(cause)}".` });
}
