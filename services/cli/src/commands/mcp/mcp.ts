/** An MCP server on standard input and output. The host starts with the first call of a tool. */
import { finished } from "node:stream/promises";
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import * as Effect from "effect/Effect";
import * as FiberSet from "effect/FiberSet";
import * as Logger from "effect/Logger";
import { VERSION } from "../../build-id.ts";
import { Environment } from "../../home.ts";
import { warn } from "../../output/print.ts";
import type { Command } from "../../run-command.ts";
import { interrupted } from "../../signals.ts";
import { toolsFor } from "./tools.ts";

const INSTRUCTIONS =
  "Outturn forecasts what a task will cost and learns from each result. Call begin_attempt before a task and end_attempt after it, and budget_left to decide whether to go on or hand over.";

export const run: Command<object> = Effect.fnUntraced(
  function* () {
    const runTool = yield* FiberSet.makeRuntimePromise();
    const tools = toolsFor((yield* Environment).OUTTURN_ATTEMPT || undefined);
    const openServer = () => {
      const server = new McpServer({ name: "outturn", version: VERSION }, { instructions: INSTRUCTIONS });
      for (const register of tools) register(server, runTool);
      return server;
    };
    if (process.stdin.isTTY) warn("This speaks MCP to an agent. Add it with `claude mcp add outturn -- outturn mcp`.");
    yield* Effect.acquireRelease(
      Effect.sync(() => serveStdio(openServer, { onerror: ({ message }) => warn(message) })),
      (served) => Effect.promise(() => served.close()),
    );
    yield* Effect.raceFirst(Effect.ignore(Effect.tryPromise(() => finished(process.stdin))), interrupted);
  },
  Effect.scoped,
  Effect.provideService(Logger.LogToStderr, true),
);
