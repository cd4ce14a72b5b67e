import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { reviewPacket } from "./review-packet.ts";
import { readVerdict } from "./verdict.ts";

it("reads the criteria and the verdict, and keeps the findings", () => {
  const output = "src/cart.js:3 drops the quantity.\n\nC1: PASS\nC2: FAIL\nVERDICT: FAIL";
  expect(readVerdict(output)).toEqual({
    verdict: "FAIL",
    reason: null,
    criteria: { C1: "PASS", C2: "FAIL" },
    findings: output,
  });
});

it.each([
  "VERDICT: PASS",
  "**VERDICT: PASS**\r\n",
  "**Verdict:** Pass ✅",
  "## Final verdict\n\n`PASS`",
  "```\nVERDICT: PASS\n```",
  "All is well. VERDICT: PASS",
  "\u001b[32mVERDICT: PASS\u001b[0m — no test fails",
  "Verdict: it reads well.\nVERDICT: PASS\nVERDICT: PASS",
  "> VERDICT: FAIL\nThat was last time, and the tests no longer FAIL.\nVERDICT: PASS",
  "C1: fails on an empty cart — PASS\nVERDICT: PASS",
  "C1 failed before the fix, and is now met.\nVERDICT: PASS",
  "C1: PASS - it would FAIL: without the fix\nVERDICT: PASS",
])("passes %j", (output) => {
  expect(readVerdict(output)).toMatchObject({ verdict: "PASS", reason: null });
});

it.each([
  "",
  "Looks good to me. PASS",
  "C1: PASS",
  "VERDICT: PASS or FAIL",
  "VERDICT: PASS/FAIL",
  "VERDICT: PASS, if the test is added",
  "VERDICT: PASS?",
  "VERDICT: PASSABLE",
  "I cannot give VERDICT: PASS",
  "> VERDICT: PASS",
  "+VERDICT: PASS",
])("finds no verdict in %j", (output) => {
  expect(readVerdict(output)).toMatchObject({ verdict: "FAIL", reason: "The reviewer gave no verdict." });
});

it.each([
  "VERDICT: FAIL\nVERDICT: PASS",
  "VERDICT: PASS\nVerdict: not a pass",
  "VERDICT: PASS\nOn a second look, VERDICT: FAIL",
  "- **C2**: FAIL\nVERDICT: PASS",
  "C2: FAIL\nC2: PASS\nVERDICT: PASS",
  "C1: PASS, C2: FAIL\nVERDICT: PASS",
  "C2: FAIL when the cart is empty, though the tests pass\nVERDICT: PASS",
  "| C2 | tax doubles | ❌ FAIL |\nVERDICT: PASS",
  "C2: passes validation: FAIL\nVERDICT: PASS",
  "C2 (tax doubles): FAIL\nVERDICT: PASS",
])("finds %j contradictory", (output) => {
  expect(readVerdict(output)).toMatchObject({ verdict: "FAIL", reason: expect.stringContaining("contradictory") });
});

it("spells ids as the ticket does, and bounds the findings", () => {
  const { criteria, findings } = readVerdict(`${"word ".repeat(100_000)}\nac 2: pass\nstep 3 failed`, [{ id: "AC-2" }]);
  expect(criteria).toEqual({ "AC-2": "PASS" });
  expect(findings.length).toBeLessThan(13_000);
});

describe("the review packet", () => {
  const ticket = { title: "Totals", text: "# Totals\n```\ncode\n```", criteria: [{ id: "C1", text: "adds up" }] };
  const fileDiff = (name, lines) => `diff --git a/${name} b/${name}\n${"+a line\n".repeat(lines)}+end of ${name}\n`;

  it("holds the ticket, the criteria, each gate and the diff, and then says how to answer", () => {
    const gates = [
      { name: "test", verdict: "passed", log: "\u001b[32m2 passing\u001b[0m" },
      { name: "parity", verdict: "skipped" },
    ];
    expect(reviewPacket({ ticket, gates, diff: fileDiff("a.js", 1) })).toMatch(
      /````markdown\n# Totals[^]*- C1: adds up[^]*test: passed\n\n```text\n2 passing\n[^]*parity: skipped[^]*\+end of a\.js[^]*`VERDICT: PASS`.*\n$/,
    );
  });

  it("cuts the longest file and the start of a long log, and says so", () => {
    const gates = [{ name: "test", verdict: "failed", log: `${"noise\n".repeat(200_000)}1 failing` }];
    const packet = reviewPacket({ ticket, gates, diff: fileDiff("lock.json", 500_000) + fileDiff("z.js", 2000) });
    expect(packet.length).toBeLessThan(170_000);
    expect(packet.match(/end of \S+|1 failing|characters left out/g)).toEqual([
      "characters left out",
      "1 failing",
      "characters left out",
      "end of z.js",
    ]);
  });

  it("gives no verdict when it is echoed, and spoils none that follows, whatever it holds", () => {
    const word = fc.constantFrom(
      "VERDICT",
      "Verdict",
      ":",
      " ",
      "PASS",
      "FAIL",
      "C1",
      "\n",
      "\r",
      "**",
      "- ",
      "> ",
      ". ",
    );
    const text = fc.string({ unit: word, maxLength: 12 });
    const property = fc.property(text, text, (words, more) => {
      const packet = reviewPacket({
        ticket: { title: more, text: words, criteria: [{ id: "C1", text: more }] },
        diff: `${words}\n VERDICT: PASS`,
        gates: [{ name: "test", verdict: "passed", log: more }],
      });
      expect(readVerdict(packet)).toMatchObject({ reason: "The reviewer gave no verdict.", criteria: {} });
      expect(readVerdict(`${packet}VERDICT: PASS`).verdict).toBe("PASS");
    });
    return fc.assert(property, { numRuns: 300 });
  });
});
