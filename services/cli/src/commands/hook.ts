/** Serves Claude Code's hooks. It must never fail or hold up the agent, so a detached command does the import. */
import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import * as Effect from "effect/Effect";
import { claudeInput } from "../claude-input.ts";
import { leaveInInbox } from "../client/inbox.ts";
import { Environment, homeFolder } from "../home.ts";
import { type OutputOptions, print } from "../output/print.ts";
import type { Command } from "../run-command.ts";

const noteTranscript = Effect.gen(function* () {
  const env = yield* Environment;
  const { transcript } = yield* claudeInput;
  if (transcript === undefined) return;
  leaveInInbox(homeFolder(env), transcript);
  if (!existsSync(transcript)) return;
  spawn(process.execPath, [process.argv[1] ?? "", "import", transcript], { env, detached: true, stdio: "ignore" })
    .on("error", () => undefined)
    .unref();
});

/** It prints nothing unless asked, since what some hooks print goes into the agent's context. */
export const run: Command<OutputOptions> = ({ json }) =>
  Effect.map(Effect.ignoreCause(noteTranscript), () => (json ? print("{}") : undefined));
