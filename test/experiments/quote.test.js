import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { scratchHistory, shell, SOLVES } from "../support/scratch-history.js";

const ONE_ARM = [shell("solver", SOLVES)];

it("quotes the write-up's sweep as 80 runs and 105.2 million tokens, and starts nothing", async () => {
  const project = scratchHistory(onTestFinished, 5);
  const arm = (name, model, effort, expectedTokens, more) => ({
    name,
    harness: "claude",
    model,
    effort,
    expectedTokens,
    ...more,
  });
  const file = project.experiment({
    changes: project.commits,
    implementers: [
      arm("opus-medium", "opus", "medium", 6_300_000),
      arm("sonnet", "sonnet", "medium", 2_300_000),
      arm("opus-high", "opus", "high", 7_300_000, { changes: 2 }),
    ],
    verifiers: [arm("medium", "opus", "medium", 700_000), arm("high", "opus", "high", 700_000)],
    repeats: 2,
  });

  const quote = await project.json(["experiment", file, "--dry-run"]);

  expect(quote).toMatchObject({
    runs: { implementer: 12, verifier: 68, total: 80 },
    expectedTokens: 105_200_000,
    overBudget: true,
  });
  expect(await project.json(["experiment", file, "--dry-run"])).toEqual(quote);
  expect(quote.total.costUsd.p80).toBeGreaterThan(quote.total.costUsd.p50);
  expect((await project.run(["experiment", file, "--dry-run"])).stdout).toContain("80 runs and 105.2 million tokens");
  expect((await project.json(["ledger"])).rows).toEqual([]);
});

it("selects the newest changes that match and have tests, says why not others, and drafts their briefs", async () => {
  const project = scratchHistory(onTestFinished, 2);
  project.git("switch", "--quiet", "--create", "topic");
  project.addChange(3);
  project.git("switch", "--quiet", "main");
  project.write("README.md", "Answers.\n");
  project.commit("Document the answers");
  const base = project.git("rev-parse", "HEAD");
  project.git(
    "merge",
    "--quiet",
    "--no-ff",
    "--message",
    "Merge pull request #3 from dev/topic\n\nA third answer\n\nReviewed-by: Dev",
    "topic",
  );
  project.write("notes.md", "");
  project.commit("Tidy up");
  const file = project.experiment({ select: { newest: 2, matching: "ANSWER" }, implementers: ONE_ARM });

  const { changes, passedOver } = await project.json(["experiment", file, "--dry-run"]);

  expect(changes).toMatchObject([
    { base, brief: "A third answer\n\nAdd answer 3", briefSource: "reconstructed", files: ["src/3.txt"] },
    { commit: project.commits[1], base: project.commits[0], criteria: [{ id: "C1", text: "Add answer 2" }] },
  ]);
  expect(passedOver.map(({ subject, reason }) => `${subject}: ${reason}`)).toEqual([
    'Tidy up: does not match "ANSWER"',
    "Document the answers: has no tests: it adds or changes no test file",
  ]);

  const drafts = join(project.dir, "drafts.yaml");
  await project.json(["experiment", file, "--drafts", drafts]);
  project.write(
    "../drafts.yaml",
    readFileSync(drafts, "utf8").replace("C1: Add answer 2", "C1: holds 2\n      - is one line"),
  );
  expect((await project.json(["experiment", drafts, "--dry-run"])).changes[1]).toMatchObject({
    briefSource: "stated",
    criteria: [
      { id: "C1", text: "holds 2" },
      { id: "C2", text: "is one line" },
    ],
  });
});

it("reports what is wrong before anything is spent", async () => {
  const project = scratchHistory(onTestFinished, 1);
  const [first] = project.git("rev-list", "--max-parents=0", "HEAD").split("\n");
  const broken = project.addChange(2, "wrong");
  project.write("README.md", "");
  project.commit("Document");
  const refusal = async (changes, implementers = ONE_ARM) => {
    const { status, stderr } = await project.run(["experiment", project.experiment({ changes, implementers })]);
    return `${status} ${stderr.trim().split("\n").at(-1)}`;
  };

  expect(await refusal(["0123abc"])).toMatch(/^2 The commit 0123abc is not in/);
  expect(await refusal([first])).toMatch(/^2 .* has no parent/);
  expect(await refusal(["HEAD"])).toMatch(/^2 .* has no tests/);
  expect(await refusal(project.commits, [...ONE_ARM, ...ONE_ARM])).toMatch(/^2 .*two implementers are named "solver"/);
  expect(await refusal([...project.commits, broken])).toMatch(
    /^2 The reference \w+ fails 1 of the tests that it added.*Nothing was spent/,
  );
  project.write(".git/shallow", `${project.commits[0]}\n`);
  expect(await refusal(project.commits)).toMatch(/^2 .* is a shallow clone/);
  expect(project.starts()).toEqual([]);
});
