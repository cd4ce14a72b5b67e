/** One of each record that the agent CLIs print, and of what they say on standard error. */

const usage = { input_tokens: 20, output_tokens: 1, cache_creation: { ephemeral_1h_input_tokens: 4 } };
const edit = { type: "tool_use", id: "e", name: "Edit", input: { file_path: "cart.js" } };
const message = { id: "msg_1", model: "claude-sonnet-4-6", usage, content: [edit, { type: "text", text: "Done." }] };
const item = (fields) => ({ type: "item.completed", item: fields });

export const STREAMS = {
  claude: {
    records: [
      { type: "stream_event", event: { type: "message_start", message } },
      { type: "stream_event", event: { type: "message_delta", usage } },
      { type: "assistant", message, error: "rate_limit" },
      { type: "assistant", parent_tool_use_id: "t", agent_id: "a1", message: { ...message, id: "msg_2" } },
      { type: "user", message: { content: [{ tool_use_id: "e", is_error: true, content: "No such tool available" }] } },
      { type: "user", message: { content: [{ tool_use_id: "e", content: "" }] } },
      { type: "rate_limit_event", rate_limit_info: { status: "rejected", resetsAt: 1_900_000_000 } },
      { type: "system", subtype: "api_retry", attempt: 1, error_status: 429, error: "busy", retry_delay_ms: 60_000 },
      { type: "result", subtype: "success", result: "Done.", permission_denials: [{ tool_use_id: "e" }] },
      { type: "result", subtype: "success", is_error: true, api_error_status: 429, api_error: "a", result: "Wait." },
      { type: "result", subtype: "error_during_execution", errors: ["No."] },
    ].map((record) => ({ session_id: "session-1", ...record })),
    errors: "Invalid API key",
  },
  codex: {
    records: [
      { type: "thread.started", thread_id: "thread-1" },
      item({ type: "agent_message", text: "Done." }),
      item({ type: "file_change", status: "completed", changes: [{ path: "cart.js" }] }),
      item({ type: "command_execution", exit_code: 1, aggregated_output: "bwrap: no permission" }),
      { type: "error", message: "Reconnecting (status: 429)" },
      { type: "turn.failed", error: { message: "You've hit your usage limit. Try again at Jan 7th, 2027 3:05 PM." } },
      { type: "turn.failed", error: { message: "You've hit your usage limit. Try again in 2 days 3 hours." } },
      { type: "turn.completed" },
    ],
    errors: "ERROR patch rejected",
  },
  gemini: {
    records: [
      { type: "init", session_id: "chat-1" },
      { type: "message", role: "assistant", content: "Done." },
      { type: "tool_use", tool_name: "replace", tool_id: "e", parameters: { file_path: "cart.js" } },
      { type: "tool_result", tool_id: "e", status: "error", error: { type: "policy_violation" } },
      { type: "tool_result", tool_id: "e", status: "success" },
      { type: "error", message: "Loop detected" },
      { type: "result", status: "error", error: { type: "Error", message: "Quota exceeded. Please retry in 42.5s" } },
      { type: "result", status: "success" },
    ],
    errors: "Attempt 1 failed with status 429. Retrying after 60000ms\n  status: 429",
  },
  opencode: {
    records: [
      { type: "step_start" },
      { type: "text", part: { text: "Done." } },
      { type: "tool_use", part: { tool: "edit", state: { status: "completed", input: { filePath: "cart.js" } } } },
      { type: "tool_use", part: { tool: "invalid", state: { input: { tool: "edit", error: "unavailable tool" } } } },
      {
        type: "error",
        error: {
          name: "APIError",
          data: { statusCode: 429, message: "Wait.", responseHeaders: { "retry-after": "60" } },
        },
      },
      { type: "step_finish", part: { reason: "stop" } },
    ].map((record) => ({ sessionID: "ses_1", ...record })),
    errors: 'timestamp=1 message="stream error" mode=primary error.error="Rate \\"limit\\""',
  },
};
