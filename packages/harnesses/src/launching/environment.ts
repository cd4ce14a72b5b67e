import type { LaunchSpec } from "./launcher.ts";

/** The keys that a harness would bill by the token, and the switches that send it to a cloud account. */
const METERED = new Set([
  "ANTHROPIC_API_KEY",
  "ANTHROPIC_AUTH_TOKEN",
  "ANTHROPIC_FOUNDRY_API_KEY",
  "AWS_BEARER_TOKEN_BEDROCK",
  "AZURE_API_KEY",
  "AZURE_OPENAI_API_KEY",
  "CLAUDE_CODE_USE_BEDROCK",
  "CLAUDE_CODE_USE_FOUNDRY",
  "CLAUDE_CODE_USE_VERTEX",
  "CODEX_API_KEY",
  "DEEPSEEK_API_KEY",
  "GEMINI_API_KEY",
  "GOOGLE_API_KEY",
  "GOOGLE_GENAI_USE_VERTEXAI",
  "GOOGLE_GENERATIVE_AI_API_KEY",
  "GROQ_API_KEY",
  "MISTRAL_API_KEY",
  "OPENAI_API_KEY",
  "OPENCODE_API_KEY",
  "OPENROUTER_API_KEY",
  "XAI_API_KEY",
]);

/** Some CLIs take their project from `PWD` and not from the working directory. */
export function agentEnv({ env, subscription, directory }: LaunchSpec): NodeJS.ProcessEnv {
  const kept = Object.entries(env).filter(([name]) => !(subscription && METERED.has(name)));
  return { ...Object.fromEntries(kept), PWD: directory };
}
