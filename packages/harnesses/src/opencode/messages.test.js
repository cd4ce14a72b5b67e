import { describe, expect, it } from "vitest";
import { imported, scratch, second } from "../imports.fixture.js";
import { opencodeTranscript } from "./transcript.fixture.js";

describe.each(["writeIn", "writeStorage"])("OpenCode's messages, by %s", (write) => {
  function importOf(...sessions) {
    const folder = scratch();
    for (const session of sessions) session[write](folder);
    return imported(folder);
  }

  it("add reasoning to output, take writes as five minutes, and are timed without their tools", () => {
    const tokens = { input: 11, cacheRead: 900, cacheWrite5m: 12_000, output: 101 };
    const session = opencodeTranscript({ effort: "high" }).prompt().call({ tokens, reasoning: 40 }).edit().compaction();
    const { calls, marks, ...rest } = importOf(session).sessions.ses_1;
    expect(calls[0]).toMatchObject({
      time: second(2),
      model: "claude-sonnet-4-6",
      tokens,
      reasoningTokens: 40,
      seconds: 1,
    });
    expect(marks).toEqual([
      { kind: "edit", time: second(3) },
      { kind: "compaction", time: second(5) },
    ]);
    expect(rest).toMatchObject({ directory: "/home/dev/shop", effort: "high", openedAt: second(0) });
  });

  it("are no call without tokens", () => {
    expect(importOf(opencodeTranscript().prompt().call({ tokens: {} })).calls).toEqual([]);
  });

  it("stay with the original when a fork copies them under new ids", () => {
    const original = opencodeTranscript({ session: "ses_z" })
      .prompt()
      .call({ tokens: { input: 1 } })
      .edit();
    const { tokens, sessions } = importOf(original, original.fork("ses_a").call({ tokens: { input: 1 } }));
    expect(tokens).toEqual({ ses_z: [{ input: 1 }], ses_a: [{ input: 1 }] });
    expect(sessions.ses_a.marks).toEqual([]);
  });

  it("keep apart subagents that start in the same millisecond", () => {
    const agents = [1, 2].map((input) =>
      opencodeTranscript({ session: `ses_${input}`, parent: "ses_0" }).call({ tokens: { input } }),
    );
    const { tokens, sessions } = importOf(...agents);
    expect(tokens).toEqual({ ses_1: [{ input: 1 }], ses_2: [{ input: 2 }] });
    expect(sessions.ses_2.parent).toBe("ses_0");
  });

  it("count each step of an early version's message", () => {
    const session = opencodeTranscript().call({ tokens: { input: 2 } });
    session.messages[0].parts.unshift({ type: "step-finish", tokens: { input: 1 } });
    expect(importOf(session).tokens).toEqual({ ses_1: [{ input: 1 }, { input: 2 }] });
  });
});

it("counts a message once when it is in both the database and the files that it was moved from", () => {
  const [session, folder] = [opencodeTranscript().prompt().call(), scratch()];
  session.writeStorage(folder);
  session.writeIn(folder);
  expect(imported(folder).tokens).toEqual({ ses_1: [{ input: 10, output: 5 }] });
});
