import { cliLaunch, hasOption, option } from "../launching/cli-launch.ts";
import { agentEnv } from "../launching/environment.ts";
import type { LaunchSpec, Launcher } from "../launching/launcher.ts";
import { instructedBrief } from "../launching/prompt.ts";
import { DENIED_IN_ISOLATION, parseToolRule } from "../launching/tool-rules.ts";
import { isObject, objectOf } from "../reading/fields.ts";
import { parseRecord } from "../reading/records.ts";
import { OpencodeFollower } from "./follower.ts";
import { OpencodeStream } from "./stream.ts";

/** Retries are told only in the log. */
const HEADLESS = ["opencode", "run", "--format", "json", "--auto", "--print-logs", "--log-level", "ERROR"];
/** What `allowedTools` takes the place of. */
const GRANTED = ["bash", "webfetch", "websearch"];

/** The last rule that matches wins, so denials come last. */
function permissions({ agent, readOnly, isolated, env }: LaunchSpec): string {
  const rules = new Map(Object.entries(parseRecord(env.OPENCODE_PERMISSION ?? "") ?? {}));
  const add = (text: string, action: "allow" | "deny") => {
    const { tool: name, prefix } = parseToolRule(text);
    const tool = /^(?:write|patch|apply_patch)$/i.test(name) ? "edit" : name.toLowerCase();
    const before = rules.get(tool);
    const patterns = isObject(before) || before === undefined ? objectOf(before) : { "*": before };
    rules.set(tool, prefix === undefined ? action : { ...patterns, [`${prefix} *`]: action });
  };
  for (const tool of agent.allowedTools ? GRANTED : []) add(tool, "deny");
  for (const rule of agent.allowedTools ?? []) add(rule, "allow");
  for (const rule of agent.deniedTools ?? []) add(rule, "deny");
  if (readOnly) add("edit", "deny");
  if (isolated)
    for (const rule of ["task", ...DENIED_IN_ISOLATION.map((command) => `bash(${command})`)]) add(rule, "deny");
  return JSON.stringify(Object.fromEntries(rules));
}

export const opencodeLauncher: Launcher = {
  program: () => "opencode",
  install: "install it with `npm install -g opencode-ai`",
  launch(spec) {
    const { agent, resumeSession } = spec;
    const args = agent.args ?? [];
    const env = { ...agentEnv(spec), OPENCODE_PERMISSION: permissions(spec) };
    const follower = new OpencodeFollower(env);
    const canResume = resumeSession !== undefined && follower.directoryOf(resumeSession) === spec.directory;
    const command = [
      ...HEADLESS,
      // Otherwise a model is asked for a title, in a call that is recorded nowhere.
      ...option("--title", hasOption(args, "--title") ? undefined : "Outturn"),
      ...option("--model", hasOption(args, "--model", "-m") ? undefined : agent.model),
      ...option("--variant", hasOption(args, "--variant") ? undefined : agent.effort),
      ...option("--session", canResume ? resumeSession : undefined),
      ...args,
    ];
    return cliLaunch({ command, env, input: instructedBrief(spec) }, new OpencodeStream(spec), follower);
  },
};
