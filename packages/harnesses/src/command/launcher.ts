/** Any program as an agent: the brief on standard input, its summary on standard output, its verdict in the exit status. */
import { agentEnv } from "../launching/environment.ts";
import type { Ending, Exit, Launcher } from "../launching/launcher.ts";
import { Summary } from "../launching/summary.ts";

function judge({ code, signal }: Exit): Omit<Ending, "summary"> {
  if (code === 0) return { kind: "succeeded" };
  return {
    kind: "failed",
    reason: signal ? `The agent was ended by ${signal}.` : `The agent exited with status ${code}.`,
  };
}

export const commandLauncher: Launcher = {
  program: (agent) => agent.command?.[0] ?? "",
  install: "Correct `command` in outturn.yaml.",
  launch(spec) {
    const { agent, brief, instructions } = spec;
    const summary = new Summary();
    return {
      command: [...(agent.command ?? []), ...(agent.args ?? [])],
      env: agentEnv(spec),
      input: instructions ? `${instructions.trimEnd()}\n\n${brief}` : brief,
      line(text) {
        summary.add(`${text}\n`);
        return [];
      },
      finish: (exit) => ({ usage: [], ending: { ...judge(exit), summary: summary.text }, transcripts: [] }),
    };
  },
};
