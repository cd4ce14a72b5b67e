/** Tool results and progress are most of a transcript's bytes, and all that matters of them is whose they are and when. */
import type { Json } from "../reading/fields.ts";
import type { ClaudeState } from "./sessions.ts";

/** Lines that say nothing of calls or activity. Any but a snapshot, whose time is an earlier message's, can open a file. */
export const BOOKKEEPING = new Set(["file-history-snapshot", "attachment", "api-request-blob", "api-request-shape"]);

const HEAD_BYTES = 640;
const TAIL_BYTES = 320;
const IGNORED: Json = { type: "file-history-snapshot" };
const TIME_END = Buffer.from('Z"');
const TIME_FIELD = /^"timestamp":"([\d:.T-]{23}Z)$/;
const TIME_FIELD_BYTES = '"timestamp":"2026-01-01T00:00:00.000Z'.length;

/** The plain fields before `type` or an attachment, the type, and the start of what follows. */
const HEAD = /^\{((?:"\w+":(?:"[^"\\]*(?:\\.[^"\\]*)*"|\w+),)*?)"(?:type":"([\w-]+)",|(attachment)":)(.{0,120})/s;
const TOOL_RESULT = /^"message":\{"role":"user","content":\[\{"(?:tool_use_id"|type":"tool_result")/;
const OTHER_PROGRESS = /^"data":\{"type":"(?!agent_progress)/;
const NESTED_RESULT = /^"data":\{"message":\{"type":"user"/;
const NESTED_END = /"agentId":"([\w-]+)"\},"toolUseID":[^{}]*"timestamp":"([^"\\]+)"\}\r?$/;
const AGENT_ID = /"agentId":"([\w-]+)"/;

/** A tool result's own time comes after its content, which holds only text, and before the tool's structured output. */
function firstTime(line: Buffer, start: number, end: number): string | undefined {
  const at = line.indexOf(TIME_END, start) + 1;
  if (at <= start + TIME_FIELD_BYTES || at > end) return undefined;
  return TIME_FIELD.exec(line.toString("latin1", at - TIME_FIELD_BYTES, at))?.[1];
}

function skimToolResult(fields: string, timestamp: string | undefined): Json | undefined {
  if (!timestamp) return undefined;
  if (fields.includes('"isSidechain":false')) return { type: "user", timestamp };
  const agentId = AGENT_ID.exec(fields)?.[1];
  return agentId ? { type: "user", timestamp, agentId, isSidechain: true } : undefined;
}

function skimNestedResult(tail: string): Json | undefined {
  const [, agentId, timestamp] = NESTED_END.exec(tail) ?? [];
  return agentId ? { type: "progress", timestamp, data: { agentId, message: { type: "user" } } } : undefined;
}

export function skim(line: Buffer, start: number, end: number, state: ClaudeState): Json | undefined {
  if (state.sessions.length === 0) return undefined;
  const head = HEAD.exec(line.toString("latin1", start, Math.min(end, start + HEAD_BYTES)));
  if (!head) return undefined;
  const [, fields = "", named, attachment, rest = ""] = head;
  const type = named ?? attachment ?? "";
  if (type === "user") return TOOL_RESULT.test(rest) ? skimToolResult(fields, firstTime(line, start, end)) : undefined;
  if (type !== "progress") return BOOKKEEPING.has(type) ? IGNORED : undefined;
  if (OTHER_PROGRESS.test(rest)) return IGNORED;
  if (!NESTED_RESULT.test(rest)) return undefined;
  return skimNestedResult(line.toString("latin1", Math.max(start, end - TAIL_BYTES), end));
}
