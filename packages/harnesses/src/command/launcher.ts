/** Any program as an agent: the brief on standard input, its summary on standard output, its verdict in the exit status. */
import { agentEnv } from "../launching/environment.ts";
import type { Launcher } from "../launching/launcher.ts";
import { instructedBrief } from "../launching/prompt.ts";
import { Summary } from "../launching/summary.ts";
import { judgeExit } from "../launching/verdicts.ts";

export const commandLauncher: Launcher = {
  program: (agent) => agent.command?.[0] ?? "",
  install: "correct `command` in outturn.yaml",
  ignores: ["allowedTools", "deniedTools"],
  launch(spec) {
    const summary = new Summary();
    return {
      command: [...(spec.agent.command ?? []), ...(spec.agent.args ?? [])],
      env: agentEnv(spec),
      input: instructedBrief(spec),
      line(text) {
        summary.add(`${text}\n`);
        return [];
      },
      finish: (exit) => ({ usage: [], ending: { ...judgeExit(exit), summary: summary.text }, transcripts: [] }),
    };
  },
};
