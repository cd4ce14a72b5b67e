/** The failures that reach a person. Each message names the cause and the remedy. */
import * as Data from "effect/Data";

/** Bad usage or input: exit status 2. */
export class BadInput extends Data.TaggedError("BadInput")<{ readonly message: string }> {}

/** The work could not be done here and now: exit status 3. */
export class CouldNotRun extends Data.TaggedError("CouldNotRun")<{ readonly message: string }> {}

export type Failure = BadInput | CouldNotRun;

export const messageOf = (cause: unknown): string => (cause instanceof Error ? cause.message : String(cause));

/** Keeps a failure that plain code threw, and turns any other exception into one. */
export const toFailure = (cause: unknown): Failure =>
  cause instanceof BadInput || cause instanceof CouldNotRun ? cause : new CouldNotRun({ message: messageOf(cause) });

/** The `code` of a system or SQLite error. */
export const codeOf = (cause: unknown): string | undefined =>
  cause instanceof Error && "code" in cause && typeof cause.code === "string" ? cause.code : undefined;
