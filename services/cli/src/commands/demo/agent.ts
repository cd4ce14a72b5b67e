/** The demonstration's `command` agent. It copies prepared code, and publishes made-up calls as if a model had written it. */
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { crc32 } from "node:zlib";
import { solutionOf, TICKET_NAMES } from "./shop.ts";

const TURN_MS = 25;
const FIRST_CONTEXT = 19_000;
const GROWTH_PER_TURN = 2600;

const { OUTTURN_ATTEMPT: attempt = "", OUTTURN_ROLE: role, OUTTURN_FILES: files = "[]" } = process.env;
const own = JSON.parse(files) as string[];

/** Programmers need far more context than the uncalibrated estimate expects. */
const turns = (role === "programmer" ? 23 : 10) + (crc32(own.join()) % 5);

const calls = Array.from({ length: turns }, (_, turn) => ({
  id: String(turn),
  time: new Date(Date.now() + turn * TURN_MS).toISOString(),
  seconds: (TURN_MS * 0.8) / 1000,
  model: "claude-sonnet-4-6",
  tokens: {
    input: 4,
    cacheRead: turn === 0 ? 0 : FIRST_CONTEXT + (turn - 1) * GROWTH_PER_TURN,
    cacheWrite5m: turn === 0 ? FIRST_CONTEXT : GROWTH_PER_TURN,
    output: 150 + ((turn * 263) % 700),
  },
}));
await sleep(turns * TURN_MS);
execFileSync(process.execPath, [fileURLToPath(new URL("outturn.js", import.meta.url)), "publish"], {
  input: JSON.stringify({
    type: "outturn.usage.observed.v1",
    data: { harness: "demo", session: attempt, attempt, calls },
  }),
});

for (const [path, text] of TICKET_NAMES.flatMap((ticket) => Object.entries(solutionOf(ticket)))) {
  if (!own.includes(path) || existsSync(path)) continue;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}
console.log(role === "reviewer" ? "VERDICT: PASS" : `Wrote ${own.join(", ")}.`);
