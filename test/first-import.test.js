import { expect, it, onTestFinished } from "vitest";
import { Corpus } from "./bench/tools/corpus.js";
import { call, observed } from "./support/events.js";
import { scratchFolder, scratchHome } from "./support/scratch-home.js";

it("counts each call once where threads read ahead of a new host, and keeps every file's cursor", async () => {
  const home = scratchHome(onTestFinished);
  const corpus = new Corpus({ folder: () => scratchFolder(onTestFinished), signal: new AbortController().signal });
  await corpus.addTranscript(8e6);
  await corpus.growTo(12e6);

  const { files } = await home.json(["import", corpus.folder]);
  expect((await home.json(["cost"])).total).toMatchObject(corpus.total);
  expect(await home.json(["import", corpus.folder])).toMatchObject({ files, changedFiles: 0, bytes: 0 });
});

it("merges repeats within a long list of calls and across lists", async () => {
  const home = scratchHome(onTestFinished);
  const calls = Array.from({ length: 600 }, (_, number) => call(`call ${number % 500}`, { output: number + 1 }));
  await home.publish([
    observed("one", [call("call 0", { output: 1 }), ...calls]),
    observed("two", calls.slice(0, 300)),
  ]);

  // Calls 0 to 99 rise from 1..100 to 501..600, and the others keep 101..500.
  expect((await home.json(["cost"])).total).toMatchObject({ calls: 500, tokens: { output: (500 * (101 + 600)) / 2 } });
});
