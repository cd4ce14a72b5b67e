import { closeSync, cpSync, openSync, rmSync, statSync, writeFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { Bus, connectBus } from "@outturn/bus/bus";
import { encodeEvent } from "@outturn/bus/events";
import { append, logInfo } from "@outturn/bus/log";
import * as Effect from "effect/Effect";
import * as References from "effect/References";
import { expect, it, onTestFinished } from "vitest";
import { startNatsServer } from "../../../test/support/nats-server.js";
import { scratchFolder } from "../../../test/support/scratch-home.js";
import { runProjection } from "./projection.ts";

/** Lists the runs that have ended, and tells `applied` of each. */
const runsView = (version, applied) => ({
  name: "runs",
  version,
  tables: "CREATE TABLE runs (run TEXT NOT NULL);",
  open: (store) => ({
    apply({ event }) {
      applied.push(event.data.run);
      store.run(store.query.insertInto("runs").values({ run: event.data.run }));
    },
    runs: () => store.all(store.query.selectFrom("runs").selectAll()).map(({ run }) => run),
  }),
});

const onBus = (server, work) =>
  Effect.runPromise(
    connectBus({ url: server.url }, { name: "test", reconnect: false }).pipe(
      Effect.flatMap((bus) => Effect.provideService(Effect.andThen(logInfo, work), Bus, bus)),
      Effect.scoped,
      Effect.provideService(References.MinimumLogLevel, "Error"),
    ),
  );

function endRuns(server, runs, more = {}) {
  const body = (run) =>
    encodeEvent("test", { type: "outturn.run.ended.v1", data: { run, outcome: "failed", ...more } });
  return onBus(
    server,
    Effect.forEach(runs, (run) => append({ subject: "outturn.log.agent.ann.run", body: body(run) })),
  );
}

/** One life of the service: what its view holds, and what it had to apply. */
async function look(server, folder, { version = "1", asOf } = {}) {
  const applied = [];
  const reading = Effect.flatMap(runProjection(runsView(version, applied), { folder }), ({ read, readAsOf }) =>
    asOf === undefined ? read((view) => view.runs()) : readAsOf(asOf, (view) => view.runs()),
  );
  return { runs: await onBus(server, reading), applied };
}

async function viewOf(runs) {
  const [server, folder] = [await startNatsServer(onTestFinished), scratchFolder(onTestFinished)];
  await endRuns(server, runs);
  await look(server, folder);
  return { server, folder, file: join(folder, "runs.db") };
}

function overwriteLastPage(file) {
  const handle = openSync(file, "r+");
  writeSync(handle, Buffer.alloc(4096, 0xab), 0, 4096, statSync(file).size - 4096);
  closeSync(handle);
}

it("goes on from its checkpoint, and can show an earlier position", async () => {
  const { server, folder } = await viewOf(["a", "b"]);
  await endRuns(server, ["c"]);
  expect(await look(server, folder)).toEqual({ runs: ["a", "b", "c"], applied: ["c"] });
  expect((await look(server, folder, { asOf: 1 })).runs).toEqual(["a"]);
});

it.each([
  ["was deleted", (file) => rmSync(file), "1"],
  ["is no database", (file) => writeFileSync(file, "junk ".repeat(1000)), "1"],
  ["has a damaged table", overwriteLastPage, "1"],
  ["is of another version", () => undefined, "2"],
])("is built again when its file %s", async (_, spoil, version) => {
  const { server, folder, file } = await viewOf(["a", "b"]);
  spoil(file);
  expect(await look(server, folder, { version })).toEqual({ runs: ["a", "b"], applied: ["a", "b"] });
});

it.each([[[]], [["x"]], [["x", "y"]]])("forgets what the log lost, when %j took its place", async (later) => {
  const { server, folder } = await viewOf(["a"]);
  const backup = scratchFolder(onTestFinished);
  cpSync(server.store, backup, { recursive: true });
  await endRuns(server, ["lost"]);
  await look(server, folder);

  await server.kill();
  rmSync(server.store, { recursive: true });
  cpSync(backup, server.store, { recursive: true });
  await server.start();
  await endRuns(server, later);
  expect((await look(server, folder)).runs).toEqual(["a", ...later]);
});

it("reads a log that is larger than its buffer once and in order", async () => {
  const { server, folder } = await viewOf([]);
  const runs = Array.from({ length: 60 }, (_, index) => `run ${index}`);
  await endRuns(server, runs, { padding: "x".repeat(500_000) });
  expect(await look(server, folder)).toEqual({ runs, applied: runs });
});
