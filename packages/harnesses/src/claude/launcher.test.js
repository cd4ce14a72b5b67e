import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { callsIn, justNow, launch, scratchUser, valueOf } from "../launching/launch.fixture.js";
import { claudeTranscript } from "./transcript.fixture.js";

const own = (record) => ({ session_id: "session-1", parent_tool_use_id: null, ...record });
const message = { id: "msg_1", model: "claude-sonnet-4-6", usage: { input_tokens: 20, output_tokens: 1 } };
const started = own({ type: "stream_event", event: { type: "message_start", message } });
const closed = own({
  type: "stream_event",
  event: { type: "message_delta", usage: { input_tokens: null, output_tokens: 70 } },
});
const result = (fields) => own({ type: "result", subtype: "success", is_error: false, result: "Done.", ...fields });

const edit = (id, path, isError) => [
  own({
    type: "assistant",
    message: { content: [{ type: "tool_use", id, name: "Edit", input: { file_path: path } }] },
  }),
  own({
    type: "user",
    message: { content: [{ type: "tool_result", tool_use_id: id, is_error: isError, content: "" }] },
  }),
];

function endingAfter(...records) {
  const launched = launch("claude");
  launched.print(...records);
  return launched.exit().ending;
}

it("reports a call once its response has ended, and one that was cut off at the finish", () => {
  const [whole, cut] = [launch("claude"), launch("claude")];

  expect(whole.print(started, own({ type: "assistant", message }))).toEqual([]);
  expect(callsIn(whole.print(closed))).toEqual([["session-1", undefined, { input: 20, output: 70 }]]);
  expect(whole.exit().usage).toEqual([]);
  cut.print(started);
  const { usage, ending } = cut.exit({ code: null, signal: "SIGKILL" });
  expect(callsIn(usage)).toEqual([["session-1", undefined, { input: 20, output: 1 }]]);
  expect(ending).toMatchObject({ kind: "failed", reason: "The agent was ended by SIGKILL." });
});

it("reports a subagent's prompt from the stream, and corrects its output from disk", () => {
  const user = scratchUser();
  const launched = user.launch("claude");
  const streamed = launched.print(own({ type: "assistant", parent_tool_use_id: "toolu_1", agent_id: "a1", message }));
  const parent = claudeTranscript({ start: justNow() }).prompt();
  const subagent = parent.subagent("a1").call({ id: "msg_1", tokens: { input: 20, output: 55 } });
  const files = [parent, subagent].map((transcript) => transcript.writeIn(join(user.home, ".claude")));

  expect(callsIn(streamed)).toEqual([["session-1:agent-a1", "session-1", { input: 20, output: 1 }]]);
  expect(callsIn(launched.poll())).toEqual([["session-1:agent-a1", "session-1", { input: 20, output: 55 }]]);
  expect(launched.exit()).toMatchObject({ usage: [], transcripts: files });
});

it.each([
  ["a denied edit", "failed", [...edit("a", "cart.js", true)]],
  ["a denied edit beside one that was made", "failed", [...edit("a", "cart.js", true), ...edit("b", "tax.js", false)]],
  ["a denied edit that was made later", "succeeded", [...edit("a", "cart.js", true), ...edit("b", "cart.js", false)]],
  ["a denied note elsewhere", "succeeded", [...edit("b", "cart.js", false), ...edit("a", "/notes/plan.md", true)]],
  ["a denied command", "succeeded", []],
])("ends after %s as %s", (_case, kind, records) => {
  const denied = own({ type: "system", subtype: "permission_denied", tool_use_id: "a" });
  const told = records.flatMap((record) => (record.message.content[0].is_error ? [denied, record] : record));

  expect(endingAfter(...told, result({ permission_denials: [{ tool_use_id: "a" }] })).kind).toBe(kind);
});

it.each([
  [{ is_error: true, api_error_status: 500, result: "API Error: secret" }, "failed"],
  [{ is_error: true, api_error_status: 400, terminal_reason: "prompt_too_long" }, "overflow"],
  [{ is_error: true, subtype: "error_during_execution" }, "failed"],
  [{ is_error: true, subtype: "error_max_turns" }, "failed"],
])("judges the result %o as %s, though the status is 0", (fields, kind) => {
  const ending = endingAfter(result(fields));

  expect(ending.kind).toBe(kind);
  expect(JSON.stringify(ending)).not.toContain("secret");
});

it("gives a usage limit's reset", () => {
  const limit = own({ type: "rate_limit_event", rate_limit_info: { status: "rejected", resetsAt: 1_900_000_000 } });

  expect(endingAfter(limit, result({ is_error: true, api_error_status: 429 }))).toMatchObject({
    kind: "limited",
    resetsAtMs: 1_900_000_000_000,
  });
});

it("gives instructions as a file, allowed tools in place of its own, and the user's arguments last", () => {
  const agent = { allowedTools: ["Bash(npm test)"], deniedTools: ["WebFetch"], args: ["--max-turns", "9"] };
  const launched = launch("claude", { agent, instructions: "Be brief.", brief: "/init" });

  expect(readFileSync(valueOf(launched, "--append-system-prompt-file"), "utf8")).toBe("Be brief.");
  expect(launched.command.join(" ")).toMatch(
    /--allowedTools Bash\(npm test\) --disallowedTools \w+ WebFetch --.* --max-turns 9$/,
  );
  expect(launched.input).toBe("Task:\n\n/init");
});
