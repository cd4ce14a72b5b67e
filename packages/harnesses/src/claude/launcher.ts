import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { cliLaunch, option } from "../launching/cli-launch.ts";
import { agentEnv } from "../launching/environment.ts";
import type { LaunchSpec, Launcher } from "../launching/launcher.ts";
import { neverACommand } from "../launching/prompt.ts";
import { DENIED_IN_ISOLATION } from "../launching/tool-rules.ts";
import { EDIT_TOOLS } from "./edit-tools.ts";
import { ClaudeFollower, findTranscript } from "./follower.ts";
import { ClaudeStream } from "./stream.ts";

/** Without partial messages, the streamed count of output tokens is a placeholder. */
const HEADLESS = ["claude", "--print", "--output-format", "stream-json", "--verbose", "--include-partial-messages"];
/** `bypassPermissions` is refused as root, so what a programmer needs beyond edits is granted by name. */
const GRANTED = ["Bash", "WebFetch", "WebSearch"];
const SUBAGENT_TOOLS = ["Agent", "Task", "Workflow"];

function toolRules({ agent, readOnly, isolated }: LaunchSpec): string[] {
  const denied = [
    // Work in a worktree of the agent's own making would be lost.
    "EnterWorktree",
    ...(agent.deniedTools ?? []),
    ...(readOnly ? EDIT_TOOLS : []),
    ...(isolated ? [...SUBAGENT_TOOLS, ...DENIED_IN_ISOLATION.map((command) => `Bash(${command}:*)`)] : []),
  ];
  const allowed = agent.allowedTools ?? GRANTED;
  return [...(allowed.length > 0 ? ["--allowedTools", ...allowed] : []), "--disallowedTools", ...denied];
}

function instructionsFile({ instructions, scratch }: LaunchSpec): string | undefined {
  if (!instructions?.trim()) return undefined;
  const file = join(scratch, "instructions.md");
  writeFileSync(file, instructions);
  return file;
}

function claudeEnv(spec: LaunchSpec): NodeJS.ProcessEnv {
  // A run may be started from inside Claude Code, and some versions refuse to nest.
  const { CLAUDECODE: _nested, CLAUDE_CODE_ENTRYPOINT: _entry, ...env } = agentEnv(spec);
  // Without the watchdog, it gives up on an API key's long rate limit and does not say when that ends.
  return env.CLAUDE_CODE_MAX_RETRIES ? env : { CLAUDE_CODE_RETRY_WATCHDOG: "1", ...env };
}

export const claudeLauncher: Launcher = {
  program: () => "claude",
  install: "install it with `npm install -g @anthropic-ai/claude-code`",
  cheapModel: "haiku",
  launch(spec) {
    const { agent, resumeSession } = spec;
    const env = claudeEnv(spec);
    const command = [
      ...HEADLESS,
      ...toolRules(spec),
      ...option("--permission-mode", "acceptEdits"),
      ...option("--model", agent.model),
      ...option("--effort", agent.effort),
      ...option("--append-system-prompt-file", instructionsFile(spec)),
      ...option("--resume", resumeSession && findTranscript(env, resumeSession) && resumeSession),
      ...(agent.args ?? []),
    ];
    return cliLaunch(
      { command, env, input: neverACommand(spec.brief) },
      new ClaudeStream(spec),
      new ClaudeFollower(env),
    );
  },
};
