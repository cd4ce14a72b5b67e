import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { scratchHome } from "../support/scratch-home.js";
import { surfaceOf } from "./surface.fixture.js";

const frozen = (name) => readFileSync(join(import.meta.dirname, name), "utf8");

it("still has every command, flag, route, export and event type that was released", async () => {
  const present = new Set(await surfaceOf(scratchHome(onTestFinished)));
  const released = frozen("surface.txt").trimEnd().split("\n");
  expect(released.filter((line) => !present.has(line))).toEqual([]);
});

it("opens a released log whole, and gives its answers", async () => {
  const outturn = scratchHome(onTestFinished);
  await outturn.json(["restore", join(import.meta.dirname, "log.jsonl")]);
  expect(await outturn.json(["replay"])).toMatchObject({ setAside: 0 });
  for (const [command, answer] of Object.entries(JSON.parse(frozen("answers.json"))))
    expect(await outturn.json(command.split(" "))).toMatchObject(answer);
});
