import * as fc from "fast-check";
import { expect, it } from "vitest";
import { call, observed } from "../../../../test/support/events.js";
import { ledgerOf } from "../ledger.fixture.js";
import { currentBlock } from "./report.ts";

const START_MS = Date.parse("2026-10-03T00:00:00Z");
const moment = fc.nat(40 * 12).map((fiveMinutes) => START_MS + fiveMinutes * 300_000);
const calls = fc.array(fc.record({ timeMs: moment, harness: fc.constantFrom("claude", "codex") }), { maxLength: 25 });

it("finds from recent spend alone the block that the whole history gives", () => {
  const holds = (made, moments) => {
    const ledger = ledgerOf(
      made.map(({ timeMs, harness }, index) =>
        observed("one", [call(`c${index}`, { output: 1 }, { time: new Date(timeMs).toISOString() })], { harness }),
      ),
    );
    const { rows } = ledger.cost({ by: "block", harness: "claude" });
    for (const nowMs of moments) {
      const expected = rows.find(({ key, endsAt }) => Date.parse(key) <= nowMs && nowMs < Date.parse(endsAt));
      expect(currentBlock(ledger.settled, "claude", nowMs)).toEqual(expected);
    }
  };
  fc.assert(fc.property(calls, fc.array(moment, { minLength: 10, maxLength: 10 }), holds), { numRuns: 30 });
});
