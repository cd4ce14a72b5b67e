import { LIMITS, SIZES } from "@outturn/contracts/limits";
import { expect, it, onTestFinished } from "vitest";
import { withinLimits } from "./within-limits.ts";

it("stops a pattern that would never finish, and reads the next file", () => {
  const { readSeconds } = LIMITS;
  onTestFinished(() => void Object.assign(LIMITS, { readSeconds }));
  Object.assign(LIMITS, { readSeconds: 0.05 });
  expect(() => withinLimits("a.md", 1, SIZES.plan, () => /^(?:a+)+$/.test(`${"a".repeat(99)}!`))).toThrow(
    /^a\.md takes more than 0\.05 seconds to read, the limit for a plan\./,
  );
  Object.assign(LIMITS, { readSeconds });
  expect(withinLimits("a.md", 1, SIZES.plan, () => "read")).toBe("read");
});

it("does not hold against a file the time in which other work had the processor", () => {
  const { readSeconds } = LIMITS;
  onTestFinished(() => void Object.assign(LIMITS, { readSeconds }));
  Object.assign(LIMITS, { readSeconds: 0.5 });
  let tries = 0;
  const read = () => (tries++ === 0 ? Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0) : "read");
  expect(withinLimits("a.md", 1, SIZES.plan, read)).toBe("read");
});
