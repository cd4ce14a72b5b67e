/** The Anthropic Messages API, as Claude Code and OpenCode use it. */
const blocksOf = ({ content }) => (typeof content === "string" ? [{ type: "text", text: content }] : content);

function read({ body, headers }) {
  const history = body.messages.flatMap((message) =>
    blocksOf(message).map((block) => ({
      asked: message.role === "user" && block.type === "text" ? block.text : undefined,
      result: block.type === "tool_result" ? JSON.stringify(block.content) : undefined,
    })),
  );
  const tools = (body.tools ?? []).map((tool) => tool.name);
  const key = headers["x-api-key"] ?? headers.authorization;
  const isOpenCode = headers["user-agent"]?.includes("opencode");
  return {
    model: body.model,
    effort: body.output_config?.effort,
    history,
    tools,
    key,
    isOpenCode,
    streams: body.stream,
  };
}

const CLAUDE_TOOLS = {
  write: ({ path, text }) => ["Write", { file_path: path, content: text }],
  run: ({ command }) => ["Bash", { command }],
  use: ({ name, input }) => [name, input],
  delegate: ({ brief }) => [
    "Agent",
    { description: "Help", prompt: brief, subagent_type: "general-purpose", run_in_background: false },
  ],
};
const OPENCODE_TOOLS = {
  write: ({ path, text }) => ["write", { filePath: path, content: text }],
  run: ({ command }) => ["bash", { command, description: "Run" }],
  delegate: ({ brief }) => ["task", { description: "Help", prompt: brief, subagent_type: "general" }],
};

function contentOf(turn, request, id) {
  if (!turn.tool)
    return [
      { type: "text", text: "" },
      { type: "text_delta", text: turn.say },
    ];
  const [name, input] = (request.isOpenCode ? OPENCODE_TOOLS : CLAUDE_TOOLS)[turn.tool](turn);
  return [
    { type: "tool_use", id: `toolu_${id}`, name, input: {} },
    { type: "input_json_delta", partial_json: JSON.stringify(input) },
  ];
}

function events(turn, request, { id, tokens, reasoningTokens }) {
  const [block, delta] = contentOf(turn, request, id);
  const usage = {
    input_tokens: tokens.input,
    cache_read_input_tokens: tokens.cacheRead,
    cache_creation_input_tokens: tokens.cacheWrite5m + tokens.cacheWrite1h,
    cache_creation: { ephemeral_5m_input_tokens: tokens.cacheWrite5m, ephemeral_1h_input_tokens: tokens.cacheWrite1h },
    output_tokens: 1,
  };
  const message = { id: `msg_${id}`, type: "message", role: "assistant", model: request.model, content: [], usage };
  return [
    { type: "message_start", message: { ...message, stop_reason: null, stop_sequence: null } },
    { type: "content_block_start", index: 0, content_block: block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    {
      type: "message_delta",
      delta: { stop_reason: turn.tool ? "tool_use" : "end_turn", stop_sequence: null },
      usage: { output_tokens: tokens.output, output_tokens_details: { thinking_tokens: reasoningTokens } },
    },
    { type: "message_stop" },
  ];
}

const ERRORS = {
  "bad-key": [401, "authentication_error", "invalid x-api-key"],
  "no-credit": [400, "invalid_request_error", "Your credit balance is too low to access the Anthropic API."],
  "unknown-model": [404, "not_found_error", "model: unknown"],
  overflow: [400, "invalid_request_error", "prompt is too long: 210000 tokens > 200000 maximum"],
  "rate-limit": [429, "rate_limit_error", "This request would exceed your organization's rate limit."],
  "usage-limit": [429, "rate_limit_error", "This request would exceed your account's rate limit."],
};

function refusal({ failure, resetsAtMs }) {
  const [status, type, message] = ERRORS[failure] ?? [failure, "api_error", "Internal server error"];
  const headers = failure === "usage-limit" && {
    "anthropic-ratelimit-unified-status": "rejected",
    "anthropic-ratelimit-unified-representative-claim": "five_hour",
    "anthropic-ratelimit-unified-reset": resetsAtMs / 1000,
  };
  return { status, headers, body: { type: "error", error: { type, message } } };
}

export const anthropic = { path: /\/messages$/, carries: ["cacheWrite5m", "cacheWrite1h"], read, events, refusal };
