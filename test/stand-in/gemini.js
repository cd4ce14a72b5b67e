/** The Gemini API, as Gemini CLI uses it. */
function read({ body, headers, path }) {
  const history = body.contents.flatMap(({ role, parts }) =>
    parts.map((part) => ({
      asked: role === "user" ? part.text : undefined,
      result: part.functionResponse && JSON.stringify(part.functionResponse.response),
    })),
  );
  return {
    model: /models\/([^:]+)/.exec(path)[1],
    effort: body.generationConfig?.thinkingConfig?.thinkingLevel?.toLowerCase(),
    history,
    tools: (body.tools ?? []).flatMap((tool) => tool.functionDeclarations ?? []).map((tool) => tool.name),
    key: headers["x-goog-api-key"],
    streams: path.includes("stream"),
  };
}

const TOOLS = {
  write: ({ path, text }) => ({ name: "write_file", args: { file_path: path, content: text } }),
  // The CLI ends a session that makes the same call five times, so each is described differently.
  run: ({ command }, id) => ({ name: "run_shell_command", args: { command, description: id } }),
  delegate: ({ brief }) => ({ name: "invoke_agent", args: { agent_name: "generalist", prompt: brief } }),
};

function partOf(turn, request, id) {
  if (turn.tool) return { functionCall: TOOLS[turn.tool](turn, id) };
  const isSubagent = request.tools.includes("complete_task");
  return isSubagent
    ? { functionCall: { name: "complete_task", args: { result: { response: turn.say } } } }
    : { text: turn.say };
}

function events(turn, request, { id, tokens, reasoningTokens }) {
  const prompt = tokens.input + tokens.cacheRead;
  const usageMetadata = {
    promptTokenCount: prompt,
    cachedContentTokenCount: tokens.cacheRead,
    candidatesTokenCount: tokens.output - reasoningTokens,
    thoughtsTokenCount: reasoningTokens,
    totalTokenCount: prompt + tokens.output,
  };
  const candidate = { content: { role: "model", parts: [partOf(turn, request, id)] }, finishReason: "STOP" };
  return [{ candidates: [candidate], usageMetadata, modelVersion: request.model, responseId: id }];
}

const ERRORS = {
  "bad-key": [400, "INVALID_ARGUMENT", "API key not valid. Please pass a valid API key."],
  "no-credit": [429, "RESOURCE_EXHAUSTED", "Your project has exceeded its monthly spending cap."],
  "unknown-model": [404, "NOT_FOUND", "models/unknown is not found for API version v1beta."],
  overflow: [400, "INVALID_ARGUMENT", "The input token count exceeds the maximum number of tokens allowed (1048576)."],
  "rate-limit": [429, "RESOURCE_EXHAUSTED", "Resource has been exhausted."],
  "usage-limit": [429, "RESOURCE_EXHAUSTED", "You exceeded your current quota."],
};

function refusal({ failure, resetsAtMs }) {
  const [code, status, message] = ERRORS[failure] ?? [failure, "INTERNAL", "An internal error has occurred."];
  const wait = resetsAtMs ? ` Please retry in ${(resetsAtMs - Date.now()) / 1000}s.` : "";
  return { status: code, body: { error: { code, status, message: message + wait } } };
}

export const gemini = { path: /:(?:streamG|g)enerateContent$/, carries: [], read, events, refusal };
