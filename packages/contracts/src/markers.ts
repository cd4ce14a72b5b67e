/** The text that `begin` and `end` print, for the collector to find in an agent's tool output. */
import { createHash } from "node:crypto";

/** Starts with a byte that is rare in transcripts and that JSON never escapes, so searching for it is nearly free. */
export const MARKER_PREFIX = "~outturn:";
export const MARKER_PATTERN = /~outturn:(begin|end):([\da-f]{20})/g;

/** A hash, so that any attempt name survives shells and JSON. */
export const attemptToken = (attempt: string): string =>
  createHash("sha256").update(attempt).digest("hex").slice(0, 20);

export const markerText = (kind: "begin" | "end", attempt: string): string =>
  `${MARKER_PREFIX}${kind}:${attemptToken(attempt)}`;
