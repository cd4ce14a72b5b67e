import { expect, it } from "vitest";
import { install } from "./claude-settings.ts";

it("keeps a user's own status line unless asked to replace it", () => {
  const before = { statusLine: { type: "command", command: "my-line", padding: 1 } };
  expect(install(before, "outturn", false)).toMatchObject({ settings: before, keptOwnStatusLine: true });
  expect(install(before, "outturn", true).settings.statusLine).toEqual({
    type: "command",
    command: "outturn statusline",
    padding: 1,
  });
});

it("points its own entries at an installation that has moved, and adds no second one", () => {
  const { settings } = install({}, "node '/old place/outturn.js'", false);
  expect(install(settings, "outturn", false).settings).toEqual(install({}, "outturn", false).settings);
});

it.each([
  [[], "it does not hold a JSON object"],
  [{ hooks: [] }, "hooks is not an object"],
  [{ hooks: { Stop: {} } }, "hooks.Stop is not a list"],
])("refuses %j", (before, message) => {
  expect(() => install(before, "outturn", false)).toThrow(message);
});
