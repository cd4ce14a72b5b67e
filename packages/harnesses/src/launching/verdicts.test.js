import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { Retries } from "./retries.ts";
import { judgeApiError } from "./verdicts.ts";

beforeEach(() => void vi.useFakeTimers({ now: 0 }));
afterEach(() => void vi.useRealTimers());

it.each([
  [429, "slow down", "limited"],
  [429, "insufficient_quota", "fatal"],
  [429, "Quota exceeded for metric: requests, limit: 0", "fatal"],
  [429, "Quota exceeded for metric: requests, limit: 250", "limited"],
  [400, "API key not valid", "fatal"],
  [400, "prompt is too long: 9 tokens > 8 maximum", "overflow"],
  [529, "Overloaded", "failed"],
  [undefined, "socket hang up", "failed"],
])("judges %s %s as %s", (status, text, kind) => {
  expect(judgeApiError({ status, text }).kind).toBe(kind);
});

it.each([
  ["Please retry in 12.5s.", 12_500],
  ["Your quota will reset after 1h2m3s.", 3_723_000],
  ["Try again in 2 days 3 hours 5 minutes.", 183_900_000],
  ["Retrying after 800ms...", 800],
  ["Try again later.", undefined],
])("reads the reset in: %s", (text, resetsAtMs) => {
  expect(judgeApiError({ status: 429, text }).resetsAtMs).toBe(resetsAtMs);
});

it("lets a CLI renew its login once, and no more", () => {
  const retries = new Retries();
  retries.retrying({ status: 401, text: "" });
  retries.answered();
  retries.retrying({ status: 401, text: "" });
  expect(retries.verdict).toBeUndefined();
  retries.retrying({ status: 401, text: "" });
  expect(retries.verdict.kind).toBe("fatal");
});

it("leaves short limits to the CLI until they add up", () => {
  const retries = new Retries();
  retries.retrying({ status: 429, text: "", resetsAtMs: 20_000 });
  vi.advanceTimersByTime(20_000);
  expect(retries.verdict).toBeUndefined();
  retries.retrying({ status: 429, text: "", resetsAtMs: 40_000 });
  expect(retries.verdict).toMatchObject({ kind: "limited", resetsAtMs: 40_000 });
});

it("gives up on an outage after three minutes of retries, but never on silence alone", () => {
  const retries = new Retries(30_000);
  retries.retrying({ status: 529, text: "" });
  vi.advanceTimersByTime(181_000);
  expect(retries.verdict).toBeUndefined();
  retries.retrying({ status: 529, text: "" });
  expect(retries.verdict).toEqual({ kind: "failed", reason: "The model's API failed with status 529." });
});

it("takes silence after a limit for a long wait", () => {
  const retries = new Retries(30_000);
  retries.retrying({ status: 429, text: "" });
  vi.advanceTimersByTime(30_001);
  expect(retries.verdict.kind).toBe("limited");
});
