import { expect, it } from "vitest";
import { call, estimated, observed } from "../../../test/support/events.js";
import { ledgerOf } from "./ledger.fixture.js";
import { runRows } from "./runs.ts";

function activeOn(session, days, parent) {
  const calls = days.map((day) => call(`${session}-${day}`, { input: 1 }, { time: `2026-10-0${day}T05:00:00Z` }));
  return observed(session, calls, { parent });
}

it("pages sessions by family, and keeps those that were active in a range", () => {
  const ledger = ledgerOf([
    activeOn("long", [1, 6]),
    activeOn("helper", [2], "long"),
    activeOn("short", [4]),
    activeOn("orphan", [3], "gone"),
  ]);
  const ids = (query) => ledger.sessions(query).map(({ id }) => id);
  expect(ids({ limit: 1 })).toEqual(["long", "helper"]);
  expect(ids({ limit: 2, offset: 1 })).toEqual(["short", "orphan"]);
  expect(ids({ since: "2026-10-03", until: "2026-10-03" })).toEqual(["long", "orphan"]);
});

it("gives the latest runs, in the order that they began", () => {
  const { settled } = ledgerOf(["c/1", "a/1", "b/1", "a/2"].map((name) => estimated(name, { run: name[0] })));
  expect(runRows(settled, { limit: 2 }).map(({ run, attempts }) => [run, attempts])).toEqual([
    ["a", 2],
    ["b", 1],
  ]);
});
