/**
 * Invents a Claude Code conversation in the proportions of real ones: a line averages 3.7 kB, 45% of lines carry usage
 * and hold a quarter of the bytes, a call spans two lines, and a gigabyte holds 60,000 calls.
 */
import { randomBytes, randomUUID } from "node:crypto";

const MODELS = ["claude-opus-4-6", "claude-opus-4-6", "claude-sonnet-4-6", "claude-haiku-4-5-20251001"];
const TOOLS = ["Read", "Read", "Bash", "Bash", "Grep", "Edit"];
const WORDS = 'const total = items.map((item) => item.price); return "usage" of the cart if (err) { } // 12'.split(" ");
const COMPACT_AT_TOKENS = 160_000;

/** Seeded, so that every run has files of the same sizes. */
let seed = 1;
export const random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
const oneOf = (values) => values[Math.floor(random() * values.length)];

/** Log-normal, as sizes in transcripts are: most are small, and a few are very large. */
export function sizeAround(mean, spread) {
  const normal = Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random());
  return Math.ceil(mean * Math.exp(spread * normal - (spread * spread) / 2));
}

const SOURCE = Array.from({ length: 100_000 }, () => oneOf(WORDS) + (random() < 0.12 ? "\n\t" : " ")).join("");

function text(meanChars) {
  const from = Math.floor((random() * SOURCE.length) / 2);
  return SOURCE.slice(from, from + sizeAround(meanChars, 1.3));
}

const idOf = (kind) => `${kind}_01${randomBytes(16).toString("base64url")}`;

export class Conversation {
  sessionId = randomUUID();
  calls = 0;
  outputTokens = 0;
  #model = oneOf(MODELS);
  #contextTokens = 20_000;
  #lastUuid = null;
  #timeMs;
  #cwd;

  constructor(project, startMs) {
    this.#cwd = `/home/dev/work/${project}`;
    this.#timeMs = startMs;
  }

  /** One call's lines, with the tools' progress and results after them. One call in ten is a subagent's. */
  turn() {
    const nested = this.calls > 0 && random() < 0.1;
    const tools = Array.from({ length: random() < 0.22 ? 2 : 1 }, () => idOf("toolu"));
    const blocks = tools.map((id) => ({ type: "tool_use", id, name: oneOf(TOOLS), input: { text: text(950) } }));
    const lines = this.#response(random() < 0.9 ? [{ type: "text", text: text(950) }, ...blocks] : blocks, nested);
    for (const tool of tools) {
      if (random() < 0.9) lines.push(this.#progress({ type: "bash_progress", output: text(300) }, tool));
      lines.push(this.result(tool, (random() < 0.2 ? "1→" : "") + text(4300), nested));
    }
    if (random() < 0.25) lines.push(this.#line({ type: "system", subtype: "turn_duration", content: text(200) }));
    return lines.join("");
  }

  /** Claude Code writes a tool's output twice. */
  result(tool, output, nested = false) {
    const message = { role: "user", content: [{ tool_use_id: tool, type: "tool_result", content: output }] };
    const toolUseResult = { stdout: output, stderr: "" };
    return nested
      ? this.#nested({ type: "user", message, toolUseResult })
      : this.#line({ type: "user", message }, { toolUseResult });
  }

  #response(blocks, nested) {
    const [id, requestId, written, output] = [idOf("msg"), idOf("req"), sizeAround(1500, 1), sizeAround(300, 1)];
    const usage = {
      input_tokens: 3,
      cache_creation_input_tokens: written,
      cache_read_input_tokens: this.#contextTokens,
      cache_creation: { ephemeral_5m_input_tokens: written, ephemeral_1h_input_tokens: 0 },
      output_tokens: output,
      service_tier: "standard",
    };
    this.calls++;
    this.outputTokens += output;
    this.#contextTokens = this.#contextTokens > COMPACT_AT_TOKENS ? 30_000 : this.#contextTokens + written;
    return blocks.map((block) => {
      const body = { content: [block], stop_reason: null, stop_sequence: null, usage };
      const message = { model: this.#model, id, type: "message", role: "assistant", ...body };
      return nested
        ? this.#nested({ type: "assistant", timestamp: this.#tick(), message, requestId, uuid: randomUUID() })
        : this.#line({ message, requestId, type: "assistant" });
    });
  }

  #nested(message) {
    const agentId = `a${this.sessionId.slice(0, 4)}${this.calls >> 7}`;
    return this.#progress({ message, type: "agent_progress", prompt: "Find the cart's tests.", agentId }, "agent_msg");
  }

  #progress(data, toolUseID) {
    return this.#line({ type: "progress", data, toolUseID, parentToolUseID: toolUseID });
  }

  #tick() {
    return new Date((this.#timeMs += sizeAround(6000, 1.5))).toISOString();
  }

  #line(fields, after) {
    const { sessionId } = this;
    const where = { cwd: this.#cwd, sessionId, version: "2.1.31", gitBranch: "main", slug: "quiet-orbiting-heron" };
    const head = { parentUuid: this.#lastUuid, isSidechain: false, userType: "external", ...where };
    const uuid = (this.#lastUuid = randomUUID());
    return `${JSON.stringify({ ...head, ...fields, uuid, timestamp: this.#tick(), ...after })}\n`;
  }
}
