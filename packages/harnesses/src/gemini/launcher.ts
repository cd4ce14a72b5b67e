import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { cliLaunch, hasOption, option } from "../launching/cli-launch.ts";
import { agentEnv } from "../launching/environment.ts";
import type { LaunchSpec, Launcher } from "../launching/launcher.ts";
import { instructedBrief, neverACommand } from "../launching/prompt.ts";
import { transcriptFolders } from "../launching/tails.ts";
import { DENIED_IN_ISOLATION, parseToolRule } from "../launching/tool-rules.ts";
import { GeminiFollower } from "./follower.ts";
import { EDIT_TOOLS } from "./records.ts";
import { GeminiStream } from "./stream.ts";

const HEADLESS = ["gemini", "--skip-trust", "--output-format", "stream-json"];
/** Among the user's own policies, ours allow last and deny first. */
const PRIORITY = { allow: 0, deny: 999 };

function policyRule(text: string, decision: "allow" | "deny"): string {
  const { tool: toolName, prefix: commandPrefix } = parseToolRule(text);
  const fields = Object.entries({ toolName, commandPrefix, decision, priority: PRIORITY[decision] });
  return [
    "[[rule]]",
    ...fields.flatMap(([key, value]) => (value === undefined ? [] : `${key} = ${JSON.stringify(value)}`)),
  ].join("\n");
}

/** `--policy` replaces the user's folder of policies, so that is named too. */
function policies({ agent, readOnly, isolated, scratch, env }: LaunchSpec): string[] {
  const denied = [
    ...(agent.deniedTools ?? []),
    ...(readOnly ? EDIT_TOOLS : []),
    ...(isolated ? ["invoke_agent", ...DENIED_IN_ISOLATION.map((command) => `run_shell_command(${command})`)] : []),
  ];
  const rules = [
    ...(agent.allowedTools ?? []).map((rule) => policyRule(rule, "allow")),
    ...denied.map((rule) => policyRule(rule, "deny")),
  ];
  if (rules.length === 0) return [];
  const file = join(scratch, "policy.toml");
  writeFileSync(file, `${rules.join("\n\n")}\n`);
  const own = transcriptFolders("gemini", env).map((chats) => join(dirname(chats), "policies"));
  return [file, ...own].flatMap((path) => ["--policy", path]);
}

export const geminiLauncher: Launcher = {
  program: () => "gemini",
  install: "install it with `npm install -g @google/gemini-cli`",
  ignores: ["effort"],
  cheapModel: "flash",
  launch(spec) {
    const { agent, resumeSession } = spec;
    const args = agent.args ?? [];
    const env = agentEnv(spec);
    const follower = new GeminiFollower(env, spec.directory);
    const mode = agent.allowedTools ? "auto_edit" : "yolo";
    const command = [
      ...HEADLESS,
      ...policies(spec),
      ...option("--approval-mode", hasOption(args, "--approval-mode", "--yolo", "-y") ? undefined : mode),
      ...option("--model", hasOption(args, "--model", "-m") ? undefined : agent.model),
      ...option("--resume", resumeSession && follower.has(resumeSession) ? resumeSession : undefined),
      ...args,
    ];
    return cliLaunch({ command, env, input: neverACommand(instructedBrief(spec)) }, new GeminiStream(spec), follower);
  },
};
