/** The part of a gate's findings that one agent needs. A log can be a megabyte, and a brief must stay small. */
import { posix } from "node:path";
import type { Objector } from "@outturn/contracts/runs/ticket";

const MAX_CHARS = 12_000;
const LINES_BEFORE = 5;
const LINES_AFTER = 30;

const bothEnds = (text: string): string =>
  text.length <= MAX_CHARS ? text : `${text.slice(0, MAX_CHARS / 3)}\n…\n${text.slice((-2 * MAX_CHARS) / 3)}`;

function aroundMentions(lines: readonly string[], paths: readonly string[]): string[] {
  const names = paths.map((path) => posix.basename(path));
  const kept = new Uint8Array(lines.length);
  for (const [at, line] of lines.entries())
    if (names.some((name) => line.includes(name))) kept.fill(1, Math.max(0, at - LINES_BEFORE), at + LINES_AFTER);
  return lines.flatMap((line, at) => (kept[at] ? [line] : kept[at - 1] ? ["…"] : []));
}

/** Lint's findings are a line an offence, which starts with its file. */
export function about(findings: string, paths: readonly string[], by: Objector): string {
  const lines = findings.trim().split("\n");
  if (by === "lint")
    return bothEnds(lines.filter((line) => paths.some((path) => line.startsWith(`${path}:`))).join("\n"));
  const near = findings.length > MAX_CHARS && by === "green-assert" ? aroundMentions(lines, paths) : [];
  return bothEnds((near.length > 0 ? near : lines).join("\n"));
}
