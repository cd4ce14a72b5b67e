import { describe, expect, it } from "vitest";
import { readFields } from "./read-fields.ts";

const GRADES = { size: "medium", complexity: "low", uncertainty: "knowable" };
const each = (line) => [line("Size", "Medium"), line("Complexity", "Low"), line("Uncertainty", "Knowable")].join("\n");

describe("the graded fields", () => {
  it.each([
    ["plain lines", each((name, value) => `${name}: ${value}`)],
    ["any letter case", each((name, value) => `${name.toUpperCase()} :  ${value.toLowerCase()} `)],
    ["a bold name", each((name, value) => `**${name}:** ${value}  `)],
    ["a bold name before its colon", each((name, value) => `__${name}__: *${value}*`)],
    ["a bold name with no colon", each((name, value) => `**${name}** ${value}`)],
    ["a list", each((name, value) => `* **${name}**: \`${value}\`.`)],
    ["a numbered list in a quote", each((name, value) => `> 1. ${name} - ${value}`)],
    ["a remark", each((name, value) => `${name}: ${value} (we think, for now)`)],
    ["a reason", each((name, value) => `${name}: ${value}, since the API is there`)],
    ["a wide colon and an emoji", each((name, value) => `📏 ${name}：\u00a0${value}<br>`)],
    ["front matter", `---\n${each((name, value) => `${name.toLowerCase()}: "${value}" # a guess`)}\n---\n# Title`],
    ["nested front matter", `---\ntriage:\n${each((name, value) => `    ${name}: ${value}`)}\n---`],
    ["an issue form", each((name, value) => `### ${name}\n\n${value}\n`)],
    ["a form's boxes", each((name, value) => `### ${name}\n\n- [ ] Large\n- [X] ${value}\n`)],
    ["headings", each((name, value) => `## ${name}: ${value}`)],
    ["one line", "**Size:** Medium | **Complexity:** Low, Uncertainty: Knowable"],
    ["a table's rows", `| Field | Value |\n|---|---|\n${each((name, value) => `| **${name}** | ${value} |`)}`],
    ["a table's columns", "| Size | Complexity | Uncertainty |\n|:--|--|--|\n| Medium | Low | Knowable |"],
    ["labels in front matter", "---\nlabels: [size/medium, 'complexity: low', uncertainty-knowable]\n---"],
    ["the same value twice", `size: medium\n${each((name, value) => `${name}: ${value}`)}`],
  ])("are read from %s", (_, text) => {
    expect(readFields(text)).toMatchObject({ declared: true, grades: GRADES, faults: [] });
  });

  it("are read from labels", () => {
    const fields = readFields("Flags: none", [
      "bug",
      "Size: Medium",
      "complexity/low",
      "uncertainty::knowable",
      "host-run",
    ]);
    expect(fields).toMatchObject({ grades: GRADES, hostRun: true, faults: [] });
  });

  it.each([
    "```yaml\nSize: Large\n```",
    "~~~\n```\nSize: Large\n~~~",
    "<!--\nSize: Large\n-->",
    "Text\n\n    width: 3\n    size: 10",
    "The size: it matters, and so does complexity.",
    "Status: draft\nLabels: bug",
    "| Size | Status |\n|--|--|\n| 1 kB | ok |\n| 2 kB | slow |",
  ])("are not found in %j", (text) => {
    expect(readFields(text)).toMatchObject({ declared: false, grades: {}, faults: [] });
  });

  it("passes over a sentence that starts like a field that is also given", () => {
    const fields = readFields("Size: Small\n\n- Size: an upload must stay under 10 MB");
    expect(fields).toMatchObject({ grades: { size: "small" }, faults: [] });
  });

  it.each(["Huge", "Small or Large", "Smallish"])("names the allowed values in place of %s", (written) => {
    const { grades, faults } = readFields(`Size: ${written}`);
    const message = "Size has an unknown value. Make it Small, Medium or Large.";
    expect({ grades, faults }).toEqual({
      grades: {},
      faults: [{ rule: "unknown-value", field: "size", message, written }],
    });
  });

  it.each([
    ["Size: Small\nsize: large", []],
    ["Size: Small, Large", []],
    ["Size: Small", ["size/large"]],
  ])("names both values in %j with labels %j", (text, labels) => {
    const { grades, faults } = readFields(text, labels);
    expect(grades).toEqual({});
    expect(faults).toMatchObject([{ rule: "two-values", message: expect.stringContaining("both Small and Large") }]);
  });
});

describe("blockers", () => {
  it.each([
    ["Blocked by: none", []],
    ["Blocked-by: None (was #4)", []],
    ["### Blocked by\n\n_No response_\n\n### Size\n\nSmall", []],
    ["---\nblocked_by: []\n---", []],
    ["Blocked-by:\nFlags: none", []],
    ["**Blocked by:** #12, #13 and shop/cart#2.", ["#12", "#13", "shop/cart#2"]],
    ["Blocked by #12 (see #3), which adds the new table", ["#12"]],
    ["---\nblockedBy: #12\n---", ["#12"]],
    ['---\nblocked-by: [a.md, "sub/my_b.md"]\n---', ["a.md", "sub/my_b.md"]],
    ["---\nblocked-by:\n  - a.md\n  - b\nsize: small\n---", ["a.md", "b"]],
    ["Blocked-by: [the schema](./01-schema.md) `02-seed.md`", ["./01-schema.md", "02-seed.md"]],
    ["Blocked-by: 02 seed data.md", ["02 seed data.md"]],
    ["Blocked-by: https://git.example/shop/cart/issues/3.", ["https://git.example/shop/cart/issues/3"]],
    ["Blocked-by: word from the lawyers", ["word from the lawyers"]],
  ])("in %j are %j", (text, blockers) => {
    expect(readFields(text)).toMatchObject({ blockers, faults: [] });
  });

  it("may not be both none and some", () => {
    expect(readFields("Blocked-by: none\nBlocked by: #3").faults).toMatchObject([{ rule: "two-values" }]);
  });
});

it.each([
  ["Flags: none", false, []],
  ["flags: Host Run, security", true, ["security"]],
  ["### Flags\n\n- [ ] host-run", false, []],
  ["---\nflags: [host_run]\n---", true, []],
])("reads the flags of %j", (text, hostRun, otherFlags) => {
  expect(readFields(text)).toMatchObject({ hostRun, otherFlags });
});

it.each([
  ["**Status:** Done", true],
  ["---\nstatus: done\n---", true],
  ["Status: not done", false],
  ["```\nStatus: done\n```", false],
])("says whether %j is done", (text, done) => {
  expect(readFields(text).done).toBe(done);
});
