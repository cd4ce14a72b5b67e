import type { SessionRow } from "@outturn/contracts/queries/rows";

/** No transcript says that its session is over. A person pauses to think, and a subagent only for its tools. */
const LONGEST_PAUSE_MS = { session: 600_000, subagent: 120_000 };

export const isGoing = (
  { lastActiveAt, parent }: Pick<SessionRow, "lastActiveAt" | "parent">,
  nowMs: number,
): boolean => Math.abs(nowMs - Date.parse(lastActiveAt)) <= LONGEST_PAUSE_MS[parent === null ? "session" : "subagent"];
