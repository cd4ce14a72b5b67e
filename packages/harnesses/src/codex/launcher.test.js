import { join } from "node:path";
import { afterEach, expect, it, vi } from "vitest";
import { callsIn, justNow, launch, scratchUser } from "../launching/launch.fixture.js";
import { codexTranscript } from "./transcript.fixture.js";

const STARTED = { type: "thread.started", thread_id: "thread-1" };
const COMPLETED = { type: "turn.completed" };
const item = (fields) => ({ type: "item.completed", item: fields });

function endingAfter(records, options) {
  const launched = launch("codex", options);
  launched.print(STARTED, ...records);
  return launched.exit().ending;
}

afterEach(() => void vi.useRealTimers());

it("follows its own rollout and its subagents', and not those of an agent beside it", () => {
  const user = scratchUser();
  const launched = user.launch("codex");
  const save = (options, output) =>
    codexTranscript({ ...options, start: justNow() })
      .prompt()
      .call({ tokens: { output } })
      .writeIn(join(user.home, ".codex"));
  const files = [save({ session: "thread-1" }, 1), save({ session: "thread-2", parent: "thread-1" }, 2)];
  save({ session: "thread-3" }, 3);

  expect(callsIn(launched.print(STARTED))).toEqual([
    ["thread-1", undefined, { output: 1 }],
    ["thread-2", "thread-1", { output: 2 }],
  ]);
  expect(launched.poll()).toEqual([]);
  files.push(save({ session: "thread-4", parent: "thread-2" }, 4));
  const { usage, transcripts } = launched.exit({ code: null, signal: "SIGKILL" });
  expect([callsIn(usage), transcripts]).toEqual([[["thread-4", "thread-2", { output: 4 }]], files]);
});

it("leaves a resumed session's earlier calls out, however old its rollout is", () => {
  const user = scratchUser();
  const transcript = codexTranscript()
    .prompt()
    .call({ tokens: { output: 1 } });
  const file = transcript.writeIn(join(user.home, ".codex"));
  const launched = user.launch("codex", { resumeSession: "thread-1" });
  transcript
    .wait((Date.now() - transcript.nowMs) / 1000)
    .prompt()
    .call({ tokens: { output: 2 } })
    .append(file);

  expect(launched.command.slice(-3)).toEqual(["resume", "thread-1", "-"]);
  expect(callsIn(launched.print(STARTED))).toEqual([["thread-1", undefined, { output: 2 }]]);
});

it.each([
  ["Try again at 11:30 PM.", "Asia/Tokyo", "2027-01-05T14:31:00Z"],
  ["Try again at Jan 8th, 2027 9:05 AM.", "America/New_York", "2027-01-08T14:06:00Z"],
])("reads %s on the agent's clock in %s", (words, TZ, reset) => {
  vi.useFakeTimers({ now: Date.parse("2027-01-05T12:00:00.400Z") });
  const failure = { type: "turn.failed", error: { message: `You've hit your usage limit. ${words}` } };

  expect(endingAfter([failure], { env: { TZ } })).toMatchObject({ kind: "limited", resetsAtMs: Date.parse(reset) });
});

it("fails where a patch was refused, and is fatal where its sandbox ran no command", () => {
  const refused = item({ type: "file_change", status: "failed", changes: [{ path: "cart.js" }] });
  const unrun = item({ type: "command_execution", exit_code: 1, aggregated_output: "bwrap: no permission\n" });
  const ran = item({ type: "command_execution", exit_code: 0 });

  expect(endingAfter([refused, COMPLETED]).kind).toBe("failed");
  expect(endingAfter([unrun, COMPLETED])).toMatchObject({ kind: "fatal", reason: expect.stringContaining("sandbox") });
  expect(endingAfter([ran, unrun, COMPLETED]).kind).toBe("succeeded");
});

it("lets the user's sandbox replace its own, since Codex refuses two", () => {
  const { command } = launch("codex", { agent: { args: ["--sandbox=danger-full-access"] } });

  expect(command.filter((arg) => arg.startsWith("--sandbox"))).toEqual(["--sandbox=danger-full-access"]);
});

it("keeps the scope of an old version's ids, without which an import would count them again", () => {
  const user = scratchUser();
  const launched = user.launch("codex");
  codexTranscript({ old: true, start: justNow() }).prompt().call().writeIn(join(user.home, ".codex"));

  expect(launched.print(STARTED)).toMatchObject([{ calls: [{ id: "total:10:0:0:5:0", familyScoped: true }] }]);
});
