import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { createClient } from "@outturn/client/client";
import { expect, it, onTestFinished } from "vitest";
import { delegate, say, use } from "../stand-in/script.js";
import { startStandIn, sumTokens } from "../stand-in/server.js";
import { BIN, scratchHome } from "../support/scratch-home.js";
import { CLIS, cliEnv } from "./clis.js";

/** Claude Code in a home, with the stand-in for its model. */
function claudeIn(home, api, more = {}) {
  const env = { ...home.env, ...cliEnv("claude", home.env.HOME, api.url), ...more };
  return (...args) => {
    const running = promisify(execFile)("claude", args, { cwd: home.dir, env });
    running.child.stdin.end();
    return running;
  };
}

it("counts Claude Code's telemetry as what was served, and the same once its transcripts are imported", async () => {
  const api = await startStandIn(onTestFinished, [
    { when: "Main task", turns: [delegate("Side task"), say("Done.")] },
    { when: "Side task", turns: [say("Helped.")] },
  ]);
  const home = scratchHome(onTestFinished);
  const { url, token } = await home.json(["console"]);
  const claude = claudeIn(home, api, {
    CLAUDE_CODE_ENABLE_TELEMETRY: "1",
    OTEL_LOGS_EXPORTER: "otlp",
    OTEL_EXPORTER_OTLP_PROTOCOL: "http/protobuf",
    OTEL_EXPORTER_OTLP_ENDPOINT: url,
    OTEL_EXPORTER_OTLP_HEADERS: `Authorization=Bearer%20${token}`,
  });
  await claude("-p", "Main task", "--model", CLIS.claude.model);

  const client = createClient({ url, token });
  const served = { calls: 3, tokens: sumTokens(api.served) };
  const sessions = async () => (await client.sessions()).rows.map(({ id, calls }) => [id, calls]);
  expect((await client.cost()).total).toMatchObject(served);
  const fromTelemetry = await sessions();

  expect(await home.json(["import", join(home.env.HOME, ".claude", "projects")])).toMatchObject({ changedFiles: 2 });
  expect((await client.cost()).total).toMatchObject(served);
  expect(await sessions()).toEqual(fromTelemetry);
});

it("gives an attempt the calls that Claude Code makes between the MCP tools", async () => {
  const attempt = "by-mcp";
  const api = await startStandIn(onTestFinished, [
    {
      when: "Main task",
      turns: [
        use("mcp__outturn__begin_attempt", { attempt }, { tokens: { input: 10_000, output: 1 } }),
        use("mcp__outturn__budget_left", {}, { tokens: { input: 20_000, output: 1 } }),
        use("mcp__outturn__end_attempt", { attempt }, { tokens: { input: 30_000, output: 1 } }),
        say("Done.", { tokens: { input: 90_000, output: 1 } }),
      ],
    },
  ]);
  const home = scratchHome(onTestFinished);
  const claude = claudeIn(home, api);
  await claude("mcp", "add", "outturn", "--", process.execPath, BIN, "mcp");
  await claude("-p", "Main task", "--model", CLIS.claude.model, "--allowedTools", "mcp__outturn");

  const results = api.requests.at(-1).history.flatMap(({ result }) => result ?? []);
  expect(results[1]).toContain("contextTokens");
  expect((await home.json(["ledger"])).rows).toMatchObject([
    { attempt, outcome: "succeeded", actual: { turns: 2, peakContextTokens: 30_000 } },
  ]);
});
