import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { Imports, imported, scratch, second } from "../imports.fixture.js";
import { geminiTranscript } from "./transcript.fixture.js";

const tokens = { input: 312, cacheRead: 8960, output: 202 };
const chat = () => geminiTranscript().prompt().call({ id: "m1", tokens, reasoning: 60 }).edit().call({ id: "m2" });

describe("a Gemini CLI chat", () => {
  it("counts a repeated message once, with the cache out of its input and thoughts in its output", () => {
    const { calls, sessions } = imported(chat().writeIn(scratch()));
    expect(calls).toMatchObject([
      { id: "m1", time: second(2), model: "gemini-2.5-pro", tokens, reasoningTokens: 60, seconds: 1 },
      { id: "m2", tokens: { input: 10, output: 5 }, seconds: 1 },
    ]);
    expect(sessions["chat-1"]).toMatchObject({
      directory: "/home/dev/shop",
      marks: [{ kind: "edit", time: second(2) }],
    });
  });

  it("is read from the older whole file, and counts once beside the copy that resuming makes", () => {
    const folder = scratch();
    chat().writeWhole(join(folder, "tmp/shop/chats/session-chat-1.json"));
    const imports = imported(folder);
    expect(imports.tokens).toEqual({ "chat-1": [tokens, { input: 10, output: 5 }] });
    chat().writeIn(folder);
    imports.read(folder);
    expect(imports.calls).toHaveLength(2);
  });

  it("is read again once a half-written whole file is complete", () => {
    const file = chat().writeWhole(join(scratch(), "chat.json"));
    const [whole, imports] = [readFileSync(file), new Imports()];
    writeFileSync(file, whole.subarray(0, 300));
    expect(imports.read(file)).toMatchObject([{ harness: "gemini", damagedLines: 1, sessions: [] }]);
    writeFileSync(file, whole);
    expect(imports.read(file)).toMatchObject([{ from: 0, sessions: [{ calls: [{ id: "m1" }, { id: "m2" }] }] }]);
  });

  it("puts a subagent under the parent that its folder names", () => {
    const file = geminiTranscript({ session: "agent", parent: "chat-1" }).call().writeIn(scratch());
    expect(imported(file).sessions.agent).toMatchObject({ parent: "chat-1", directory: "/home/dev/shop" });
  });

  it("marks the summary that a compaction leaves", () => {
    const file = geminiTranscript().prompt().compaction().writeIn(scratch());
    expect(imported(file).marks).toMatchObject([{ kind: "compaction", time: second(2) }]);
  });
});
