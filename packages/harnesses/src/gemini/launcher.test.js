import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { callsIn, justNow, launch, scratchUser, valueOf } from "../launching/launch.fixture.js";
import { geminiTranscript } from "./transcript.fixture.js";

const INIT = { type: "init", session_id: "chat-1" };
const SUCCESS = { type: "result", status: "success" };
const said = (content) => ({ type: "message", role: "assistant", content });

it("follows its chat and its subagent's, in its worktree's project", () => {
  const { home, directory, ...user } = scratchUser();
  const launched = user.launch("gemini");
  const save = (options, output) =>
    geminiTranscript({ directory, start: justNow(), ...options })
      .call({ tokens: { output } })
      .writeIn(join(home, ".gemini"));
  launched.print(INIT);
  save({ directory: "/home/dev/other" }, 9);
  const files = [save({}, 1), save({ session: "chat-2", parent: "chat-1" }, 2)];

  expect(callsIn(launched.poll())).toEqual([
    ["chat-1", undefined, { output: 1 }],
    ["chat-2", "chat-1", { output: 2 }],
  ]);
  expect(launched.exit()).toMatchObject({ usage: [], transcripts: files });
});

it("takes what it said after its last tool for its summary", () => {
  const launched = launch("gemini");
  launched.print(
    INIT,
    said("Looking."),
    { type: "tool_use", tool_name: "glob" },
    said("VERDICT"),
    said(": PASS"),
    SUCCESS,
  );

  expect(launched.exit().ending).toEqual({ kind: "succeeded", summary: "VERDICT: PASS", session: "chat-1" });
});

it("fails an agent that the CLI halted for a loop, which it calls a success", () => {
  const launched = launch("gemini");
  launched.print(INIT, { type: "error", severity: "warning", message: "Loop detected, stopping execution" }, SUCCESS);

  expect(launched.exit().ending.kind).toBe("failed");
});

it("is stuck once it announces a long wait", () => {
  const launched = launch("gemini");
  launched.errorLine("Attempt 1 failed: Busy. Retrying after 5000ms...");
  expect(launched.isStuck()).toBe(false);
  launched.errorLine("Attempt 2 failed: Busy. Retrying after 60000ms...");
  expect(launched.isStuck()).toBe(true);
  expect(launched.exit({ code: null, signal: "SIGTERM" }).ending.kind).toBe("limited");
});

it("writes tool rules as a policy, beside the user's own", () => {
  const user = scratchUser();
  const launched = user.launch("gemini", { agent: { deniedTools: ['run_shell_command(echo "a":*)'] } });

  expect(readFileSync(valueOf(launched, "--policy"), "utf8")).toBe(
    '[[rule]]\ntoolName = "run_shell_command"\ncommandPrefix = "echo \\"a\\""\ndecision = "deny"\npriority = 999\n',
  );
  expect(launched.command).toContain(join(user.home, ".gemini", "policies"));
});
