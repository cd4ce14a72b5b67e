/**
 * Takes what matters from the commonest lines without parsing their content, which is nearly all of a transcript.
 * Each pattern is a layout that Claude Code writes, byte for byte. A line in any other layout is parsed.
 * Bytes are read as Latin-1, the fastest way: JSON's punctuation is the same, and what is kept is decoded again.
 */
import type { RawLine } from "../harness.ts";
import { type Json, nameOf } from "../reading/fields.ts";
import { parseRecord } from "../reading/records.ts";
import { type ClaudeState, hasEdited } from "./sessions.ts";

/** Lines that say nothing of calls or activity, though the first of a file opens its session. */
export const BOOKKEEPING = new Set(["file-history-snapshot", "attachment", "api-request-blob", "api-request-shape"]);

const pattern = (parts: TemplateStringsArray, ...values: string[]) => new RegExp(String.raw(parts, ...values), "y");

const PLAIN = String.raw`(?:"[^"\\]*(?:\\.[^"\\]*)*"|\w+)`;
const FIELD = String.raw`"\w+":${PLAIN}`;
const OPENING = String.raw`\{"parentUuid":${PLAIN},((?:${FIELD},)*?)`;
const NESTED = String.raw`"type":"progress","data":\{"message":\{"type":`;
const BRACES = String.raw`\{[^{}]*(?:\{[^{}]*(?:\{[^{}]*\}[^{}]*)*\}[^{}]*)*\}`;

const RESPONSE = pattern`${OPENING}(?:${NESTED}"assistant","timestamp":"([^"]+)",)?"message":\{((?:${FIELD},)*?)"content":\[`;
const USAGE = pattern`(?<=\],"stop_reason":(?:null|"\w+"),"stop_sequence":null,(?:"stop_details":null,)?")usage":(${BRACES})(?:,${FIELD})*\},`;
const CLOSING = pattern`(?:${FIELD},)*?"type":"assistant","uuid":"[^"]*","timestamp":"([^"]+)"(?:,(${FIELD}(?:,${FIELD})*))?\}$`;
const EDIT = /"name":"(?:Edit|MultiEdit|Write|NotebookEdit)"/;

const TOOL_RESULT = String.raw`"type":"user","message":\{"role":"user","content":\[\{"(?:tool_use_id"|type":"tool_result")`;
const IDLE = String.raw`"attachment":|"type":"progress","data":\{"type":"(?!agent_progress)`;
const OTHER = pattern`${OPENING}(?:(${TOOL_RESULT})|(${NESTED}"user")|${IDLE})|\{"type":"(?:${[...BOOKKEEPING].join("|")})"`;
const NESTED_CLOSING = /"agentId":"([\w-]+)"\},"toolUseID":[^{}]*"timestamp":"([^"]+)"\}$/;
const TIME = /^"timestamp":"([\d:.T-]{23}Z)$/;
const TIME_BYTES = '"timestamp":"2026-01-01T00:00:00.000Z'.length;
const TIME_END = Buffer.from('Z"');
const HEAD_BYTES = 640;
const TAIL_BYTES = 320;
const IGNORED: Json = { type: "attachment" };

function matchAt(sticky: RegExp, text: string, index: number): RegExpExecArray | null {
  sticky.lastIndex = index;
  return sticky.exec(text);
}

/** Neighbouring lines mostly repeat these fields, so the last answer is kept. */
function fieldParser(): (fields: string) => Json | undefined {
  let last: [string, Json | undefined] = ["", {}];
  return (fields) => {
    if (fields === last[0]) return last[1];
    const text = /[\x80-\xff]/.test(fields) ? Buffer.from(fields, "latin1").toString() : fields;
    last = [fields, parseRecord(`{${text.endsWith(",") ? text.slice(0, -1) : text}}`)];
    return last[1];
  };
}
const [parseOpening, parseMessage, parseClosing] = [fieldParser(), fieldParser(), fieldParser()];

let lastUsage: [string, Json | undefined] = ["", undefined];
function parseUsage(text: string): Json | undefined {
  if (text !== lastUsage[0]) lastUsage = [text, parseRecord(text)];
  return lastUsage[1];
}

function skimResponse(text: string, usageAt: number, state: ClaudeState): Json | undefined {
  const [, opening, nestedTime, messageFields] = matchAt(RESPONSE, text, 0) ?? [];
  const usageText = matchAt(USAGE, text, usageAt)?.[1];
  // A second `parentUuid` is another record, written after this one was cut short.
  if (opening === undefined || !messageFields || !usageText || text.includes('Uuid"', 12)) return undefined;
  const closing = nestedTime ? NESTED_CLOSING.exec(text.slice(-TAIL_BYTES)) : matchAt(CLOSING, text, USAGE.lastIndex);
  if (!closing) return undefined;
  const before = parseOpening(opening);
  const after = nestedTime ? before : parseClosing(closing[2] ?? "");
  const { id, model } = parseMessage(messageFields) ?? {};
  const usage = parseUsage(usageText);
  if (!before || !after || !usage || !id) return undefined;

  const sessionId = nameOf(before.sessionId ?? after.sessionId);
  const agentId = nameOf(nestedTime ? closing[1] : before.agentId);
  if (!sessionId || before.isSidechain !== (!nestedTime && agentId !== undefined)) return undefined;
  if (!hasEdited(state, sessionId, agentId) && EDIT.test(text)) return undefined;
  const [timestamp, cwd] = [nestedTime ?? closing[1], before.cwd ?? after.cwd];
  return { type: "assistant", timestamp, sessionId, agentId, cwd, effort: after.effort, message: { id, model, usage } };
}

/** A tool result's own time comes after its content, which is text, and before the tool's structured output. */
function firstTime({ bytes, start, end }: RawLine): string | undefined {
  const at = bytes.indexOf(TIME_END, start) + 1;
  if (at <= start + TIME_BYTES || at > end) return undefined;
  return TIME.exec(bytes.toString("latin1", at - TIME_BYTES, at))?.[1];
}

/** A result follows its call, so its `sessionId` is the one last seen. */
function skimToolResult(line: RawLine, opening: string): Json | undefined {
  const timestamp = firstTime(line);
  if (!timestamp) return undefined;
  if (opening.startsWith('"isSidechain":false')) return { type: "user", timestamp };
  const agentId = parseOpening(opening)?.agentId;
  return nameOf(agentId) ? { type: "user", timestamp, agentId } : undefined;
}

function skimNestedResult({ bytes, start, end }: RawLine, opening: string): Json | undefined {
  const [, agentId, timestamp] =
    NESTED_CLOSING.exec(bytes.toString("latin1", Math.max(start, end - TAIL_BYTES), end)) ?? [];
  const { sessionId, cwd } = parseOpening(opening) ?? {};
  return agentId && sessionId ? { type: "user", timestamp, sessionId, agentId, cwd } : undefined;
}

export function skim(line: RawLine, state: ClaudeState): Json | undefined {
  if (state.sessions.length === 0) return undefined;
  const { bytes, start, end, usageAt } = line;
  if (usageAt >= 0) return skimResponse(bytes.toString("latin1", start, end), usageAt, state);
  const head = matchAt(OTHER, bytes.toString("latin1", start, Math.min(end, start + HEAD_BYTES)), 0);
  if (!head) return undefined;
  const [, opening = "", isToolResult, isNestedResult] = head;
  if (isToolResult) return skimToolResult(line, opening);
  return isNestedResult ? skimNestedResult(line, opening) : IGNORED;
}
