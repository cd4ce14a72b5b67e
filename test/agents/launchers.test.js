import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readTranscript } from "@outturn/harnesses/read-transcript";
import { describe, expect, it, onTestFinished } from "vitest";
import { delegate, fail, run, say, write } from "../stand-in/script.js";
import { sumTokens } from "../stand-in/server.js";
import { CLIS } from "./clis.js";
import { realAgent } from "./launch.fixture.js";

const BRIEF = "Add the cart.";
const SHELL = { claude: "Bash", opencode: "bash", gemini: "run_shell_command" };

/** The last report of each call, with its session, in the order of their ids. */
function callsIn(sessions) {
  const calls = sessions.flatMap(({ session, id = session, parent, calls: own }) =>
    own.map((call) => [call.id, { id: call.id, session: id, parent, model: call.model, tokens: call.tokens }]),
  );
  return [...new Map(calls).values()].toSorted((a, b) => a.id.localeCompare(b.id));
}

const imported = (files) => files.flatMap((file) => [...readTranscript(file)].flatMap((batch) => batch.sessions));
const resultsOf = (request) => request.history.flatMap(({ result }) => result ?? []);

describe.each(Object.keys(CLIS))("%s", (harness) => {
  const agentWith = (turns, ...others) => realAgent(onTestFinished, harness, [{ when: BRIEF, turns }, ...others]);

  it("edits and runs commands unattended, from a brief that reaches the model as it was written", async () => {
    const brief = `/clear --help "$(touch made-by-a-shell)" @shop/cart\n${BRIEF}`;
    const turns = [write("cart.txt", "3 items\n"), run("echo $(cat cart.txt) > receipt.txt"), say("Both are there.")];
    const { api, launch } = await agentWith(turns);
    const { ending, changes, directory } = await launch(brief, { agent: { effort: "low" } });

    expect(ending).toEqual({ kind: "succeeded", summary: "Both are there.", session: expect.any(String) });
    expect(changes).toEqual(["?? cart.txt", "?? receipt.txt"]);
    expect(readFileSync(join(directory, "receipt.txt"), "utf8")).toBe("3 items\n");
    expect(api.requests[0].history.some(({ asked }) => asked?.includes(brief))).toBe(true);
    const arm = [CLIS[harness].model.split("/").at(-1), harness === "gemini" ? undefined : "low"];
    expect(api.requests.map(({ model, effort }) => [model, effort])).toEqual([arm, arm, arm]);
  });

  it("reports its own and its subagent's calls while it runs, as the reader gives them", async () => {
    const { api, launch } = await agentWith(
      [delegate("Count the items."), run("until [ -e counted ]; do sleep 0.1; done"), say("Three.", { delayMs: 2000 })],
      { when: "Count the items.", turns: [run("touch counted"), say("Three.")] },
    );
    // Only Codex's newer models have subagents.
    const { live, usage, transcripts, ending } = await launch(
      BRIEF,
      harness === "codex" ? { agent: { model: undefined } } : {},
    );

    const calls = callsIn(usage);
    expect(calls).toEqual(callsIn(imported(transcripts)));
    expect(sumTokens(calls)).toEqual(sumTokens(api.served));
    expect(callsIn(live).filter(({ parent }) => parent === ending.session)).toHaveLength(2);
    expect(calls).toHaveLength(5);
  });

  it("follows the user's instructions, and as a reviewer can look but not edit", async () => {
    const { api, launch } = await agentWith([write("cart.txt", "x\n"), run("git log --oneline"), say("VERDICT: PASS")]);
    const { ending, changes } = await launch(BRIEF, { readOnly: true, instructions: "Judge by the criteria alone." });

    expect([ending.kind, ending.summary, changes]).toEqual(["succeeded", "VERDICT: PASS", []]);
    expect(JSON.stringify(api.requests[0].body)).toContain("Judge by the criteria alone.");
    expect(resultsOf(api.requests.at(-1))[1]).toContain("Start");
  });

  it("in isolation can edit, but can neither write to git nor start a subagent", async () => {
    const { launch, api } = await agentWith([
      write("cart.txt", "x\n"),
      run("git add cart.txt"),
      delegate("Count the items."),
    ]);
    const agent = harness === "codex" ? { model: undefined } : {};
    const { ending, changes } = await launch(BRIEF, { isolated: true, agent });

    expect([ending.kind, changes]).toEqual(["succeeded", ["?? cart.txt"]]);
    expect(api.served).toHaveLength(4);
  });

  it.runIf(SHELL[harness])("runs only the commands that allowedTools names", async () => {
    const { launch } = await agentWith([
      run("git init -q allowed"),
      run("git clone -q . other"),
      write("cart.txt", "x\n"),
    ]);
    const { changes } = await launch(BRIEF, { agent: { allowedTools: [`${SHELL[harness]}(git init:*)`] } });

    expect(changes).toEqual(["?? allowed/", "?? cart.txt"]);
  });

  it("resumes a session, and reports only the new calls", async () => {
    const { api, launch } = await agentWith([say("VERDICT: FAIL")], {
      when: "Look again.",
      turns: [say("VERDICT: PASS")],
    });
    const first = await launch(BRIEF);
    const second = await launch("Look again.", { resumeSession: first.ending.session, directory: first.directory });

    expect(second.ending).toEqual({ kind: "succeeded", summary: "VERDICT: PASS", session: first.ending.session });
    expect(api.requests.at(-1).history.some(({ asked }) => asked?.includes(BRIEF))).toBe(true);
    expect(sumTokens(callsIn(second.usage))).toEqual(sumTokens(api.served.slice(1)));
  });

  it.each([
    ["no-credit", /no credit/],
    ["unknown-model", /model is unknown/],
  ])("ends as fatal on %s", async (failure, reason) => {
    const { launch } = await agentWith([fail(failure)]);

    expect((await launch(BRIEF)).ending).toMatchObject({ kind: "fatal", reason: expect.stringMatching(reason) });
  });
});
