import { appendFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { attemptToken, markerText } from "@outturn/contracts/markers";
import { describe, expect, it } from "vitest";
import { claudeTranscript } from "../claude/transcript.fixture.js";
import { codexTranscript } from "../codex/transcript.fixture.js";
import { geminiTranscript } from "../gemini/transcript.fixture.js";
import { imported, scratch, second } from "../imports.fixture.js";
import { opencodeTranscript } from "../opencode/transcript.fixture.js";
import { PASS_BYTES } from "./passes.ts";

const [BEGIN, END, token] = [markerText("begin", "cart/1"), markerText("end", "cart/1"), attemptToken("cart/1")];
const kindsOf = ({ marks }) => marks.map(({ kind }) => kind);
const edit = (transcript) => (transcript.edit ? transcript.call().edit() : transcript.call({ tool: "Edit" }));

describe.each([
  ["Claude Code", claudeTranscript],
  ["Codex", codexTranscript],
  ["OpenCode", opencodeTranscript],
  ["Gemini CLI", geminiTranscript],
])("marks in %s", (_, start) => {
  it("are the markers, the first edit, and the first edit after a begin", () => {
    const transcript = edit(edit(start().prompt()));
    edit(edit(transcript.call().toolResult(`Recorded.\n${BEGIN}\n`)));
    edit(transcript.call().toolResult(END));
    const imports = imported(transcript.writeIn(scratch()));
    expect(kindsOf(imports)).toEqual(["edit", "begin", "edit", "end"]);
    expect(imports.marks.map((mark) => mark.token)).toEqual([undefined, token, undefined, token]);
  });

  it("leave out a marker that the user or the model wrote", () => {
    expect(imported(start().prompt(BEGIN).call({ text: BEGIN }).writeIn(scratch())).marks).toEqual([]);
  });

  it("include a marker on a line longer than a pass", () => {
    const output = `${"x".repeat(PASS_BYTES * 1.5)}${BEGIN}${"x".repeat(PASS_BYTES)}`;
    const imports = imported(start().prompt().call().toolResult(output).call().writeIn(scratch()));
    expect([kindsOf(imports), imports.calls.length]).toEqual([["begin"], 2]);
  });

  it("bring none of the transcript's words into the log", () => {
    const transcript = start().prompt("SECRET").call({ text: "SECRET" }).toolResult(`SECRET ${BEGIN}`);
    expect(JSON.stringify(imported(transcript.writeIn(scratch())).batches)).not.toContain("SECRET");
  });
});

describe("a marker", () => {
  it("is found 3,306,740 bytes into a file of 6,995,235", () => {
    const transcript = claudeTranscript().prompt();
    const fill = (count) => Array.from({ length: count }, () => transcript.call().toolResult("x".repeat(30_000)));
    const pad = (record, bytes) => (record.message.content[0].content += "x".repeat(bytes));
    fill(100);
    const before = transcript.records.at(-1);
    transcript.toolResult(BEGIN);
    pad(before, 3_306_740 - transcript.text.indexOf(BEGIN));
    fill(100);
    pad(transcript.records.at(-1), 6_995_235 - transcript.text.length);
    const file = transcript.writeIn(scratch());
    expect([transcript.text.indexOf(BEGIN), statSync(file).size]).toEqual([3_306_740, 6_995_235]);
    const order = transcript.text.lastIndexOf("\n", 3_306_740) + 1;
    expect(imported(file).marks).toEqual([{ kind: "begin", token, time: second(201), order }]);
  });

  it("is found once its second half is written", () => {
    const { text } = claudeTranscript().prompt().toolResult(BEGIN);
    const [file, middle] = [join(scratch(), "a.jsonl"), text.indexOf(BEGIN) + 12];
    writeFileSync(file, text.slice(0, middle));
    const imports = imported(file);
    expect(imports.marks).toEqual([]);
    appendFileSync(file, text.slice(middle));
    imports.read(file);
    expect([kindsOf(imports), imports.damagedLines]).toEqual([["begin"], 0]);
  });

  it("belongs to the subagent whose tool printed it", () => {
    const main = claudeTranscript().prompt();
    const { sessions } = imported(main.progress(main.subagent("a1").toolResult(BEGIN)).writeIn(scratch()));
    expect(Object.values(sessions).map(kindsOf)).toEqual([[], ["begin"]]);
  });

  it("is dropped after a file's thousandth, however many readings that took", () => {
    const transcript = claudeTranscript().prompt();
    const file = transcript.writeIn(scratch());
    const imports = imported(file);
    for (const round of [1, 2, 3]) {
      const markers = Array.from({ length: 400 }, (_, index) => markerText("begin", `${round}/${index}`));
      imports.read(transcript.toolResult(markers.join("\n")).call().append(file));
    }
    expect([imports.marks.length, imports.calls.length]).toEqual([1000, 3]);
  });
});
