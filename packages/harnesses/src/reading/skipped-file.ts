/** A file that an import names and passes over. The message is the reason, without the path. */
export class SkippedFile extends Error {
  override readonly name = "SkippedFile";
  readonly kind: "unreadable" | "not-a-transcript";

  constructor(kind: SkippedFile["kind"], reason: string) {
    super(reason);
    this.kind = kind;
  }
}

const REASONS: Record<string, string> = {
  EACCES: "permission to read it is denied",
  EPERM: "permission to read it is denied",
  ENOENT: "it does not exist",
  ENOTDIR: "it does not exist",
  ELOOP: "its links form a loop",
  EBUSY: "it is locked by another program",
  SQLITE_BUSY: "it is locked by another program",
  SQLITE_LOCKED: "it is locked by another program",
  SQLITE_CORRUPT: "the database is damaged",
  SQLITE_NOTADB: "the database is damaged",
};

/** A system or SQLite error's code, less SQLite's detail: `SQLITE_BUSY` for `SQLITE_BUSY_RECOVERY`. */
export function failureCode(cause: unknown): string | undefined {
  if (!(cause instanceof Error && "code" in cause && typeof cause.code === "string")) return undefined;
  return /^(?:SQLITE_[A-Z]+|E[A-Z\d]+$)/.exec(cause.code)?.[0];
}

export function reasonOf(cause: unknown): string {
  const code = failureCode(cause);
  if (code) return REASONS[code] ?? `reading it failed (${code})`;
  return cause instanceof Error ? cause.message : String(cause);
}

/** Any other exception is a fault of ours, and stays as it is. */
export const toSkippedFile = (cause: unknown): unknown =>
  failureCode(cause) ? new SkippedFile("unreadable", reasonOf(cause)) : cause;
