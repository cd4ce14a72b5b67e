import { expect, it, onTestFinished } from "vitest";
import { startGitHub, TOKEN } from "../../packages/trackers/src/github.fixture.js";
import { scratchProject } from "../support/scratch-project.js";
import { bodyOf, brief, logOf, untilJudged, verdictsOn } from "../support/tickets.js";

const writesAmong = (requests) => requests.filter((request) => !request.startsWith("GET"));

it("judges a repository's issues, writes back only when asked, and keeps its verdicts when the tracker fails", async () => {
  const github = await startGitHub(onTestFinished);
  const project = scratchProject(onTestFinished, {
    config: { tracker: github.tracker },
    env: { OUTTURN_TRACKER_POLL_SECONDS: "1" },
  });
  const env = { GITHUB_TOKEN: TOKEN };
  const schema = github.open("Add the zanzibar table", bodyOf({ Size: "" }, "`$(touch hacked)`"), {
    labels: [{ name: "size/large" }],
  });
  const totals = github.open("Totals respect quantity", bodyOf({ "Blocked by": "#1" }).replaceAll("\n", "\r\n"));
  github.open("Print receipts", bodyOf({ "Blocked by": "#99" }, "paper comes out"));

  // The host starts without the token.
  await project.json(["cost"]);
  expect(brief(await project.json(["triage"], { status: 1, env }))).toEqual([
    "shop/cart#1 needs-decision size",
    "shop/cart#2 blocked blocked-by",
    "shop/cart#3 needs-decision unknown-blocker",
  ]);
  schema.state = "closed";
  await untilJudged(project, "/issues/2", "agent-ready");
  expect(await verdictsOn(project, "/issues/1")).toEqual(["needs-decision", "closed"]);
  expect(writesAmong(github.take())).toEqual([]);

  expect((await project.json(["triage", "#2", "--write"], { env })).written).toEqual(["shop/cart#2"]);
  expect([totals.labels.map(({ name }) => name), github.comments.length]).toEqual([["triage: agent-ready"], 1]);
  github.take();
  expect((await project.json(["triage", "#2", "--write"], { env })).written).toEqual([]);
  await project.json(["replay"]);
  expect(writesAmong(github.take())).toEqual([]);

  const refused = await project.run(["triage", "#2"], { env: { GITHUB_TOKEN: "made-up-wrong-token" } });
  expect(refused).toMatchObject({ status: 3, stdout: "", stderr: expect.stringContaining("refused the token") });
  await github.stop();
  expect(await project.run(["triage"], { env })).toMatchObject({
    status: 3,
    stderr: expect.stringContaining("Cannot reach"),
  });
  expect(await verdictsOn(project, "/issues/2")).toEqual(["blocked", "agent-ready"]);
  expect(JSON.stringify(await logOf(project)) + refused.stderr).not.toMatch(/made-up|zanzibar|hacked/);
});
